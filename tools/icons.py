"""Draws the home screen's icons from web/icon.svg, in Chromium: python -m tools.icons"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

WEB = Path(__file__).parents[1] / "server/soliracer_server/web"
FELT = "#12463c"
# A size, and how much of it the art takes on a full square, which the phone cuts to its own shape.
ICONS = {"180": (180, 0.9), "192": (192, None), "512": (512, None), "512-maskable": (512, 0.76)}


def main() -> None:
    art = (WEB / "icon.svg").read_text()
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()
        for name, (size, share) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            style = f"margin: 0; background: {FELT if share else 'none'}"
            page.set_content(f'<body style="{style}"><div style="scale: {share or 1}">{art}</div>')
            page.add_style_tag(content="svg { display: block }")
            page.screenshot(path=WEB / "icons" / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
