"""What the build cannot lower for the oldest browsers in docs/playing.md."""

import re
import shutil
import subprocess
from pathlib import Path

from tests.support.needs import need

WEB = Path(__file__).parents[2] / "server/soliracer_server/web"


def styles():
    return (WEB / "built/css/main.css").read_text("utf-8")


def test_no_colour_needs_light_dark():
    assert styles().count("light-dark(") == 0


def test_no_rule_is_lost_for_a_neighbour_with_has():
    """A browser drops the whole list for one selector that it does not know."""
    for selectors in re.findall(r"([^{}]*:has\([^{}]*)\{", styles()):
        flat = selectors.replace(":has(", "HAS(")
        while "(" in flat:
            flat = re.sub(r"\(([^()]*)\)", lambda it: it[1].replace(",", " "), flat)
        assert all("HAS" in it for it in flat.split(",")), selectors


def test_what_an_old_browser_lacks_is_filled_in():
    script = f"""
        import {{ deepEqual }} from "node:assert/strict";
        const results = (it) => [it.with(-1, 9), it.toSpliced(1, 1), it.toReversed()];
        const [cards, expected] = [Object.freeze([1, 2, 3]), results([1, 2, 3])];
        for (const name of ["with", "toSpliced", "toReversed"]) delete Array.prototype[name];
        globalThis.Element = class extends Map {{
          getAttribute = (name) => this.get(name) ?? null;
          setAttribute = this.set;
          removeAttribute = this.delete;
        }};
        await import("{(WEB / "js/old-browsers.js").as_uri()}");
        deepEqual(results(cards), expected);

        const button = Object.assign(new Element(), {{ ariaBusy: "true", ariaLabel: "Deal" }});
        button.removeAttribute("aria-busy");
        deepEqual([button.ariaBusy, ...button], [null, ["aria-label", "Deal"]]);
        button.ariaLabel = null;
        deepEqual(button.size, 0);

        // With no `userActivation`, as before Safari 16.4.
        Object.defineProperty(globalThis, "navigator", {{ value: {{ languages: ["en"] }} }});
        globalThis.addEventListener = globalThis.matchMedia = () => new EventTarget();
        const {{ preferences }} = await import("{(WEB / "js/ui/preferences.js").as_uri()}");
        const {{ cue }} = await import("{(WEB / "js/comfort/cues.js").as_uri()}");
        preferences.sounds = false;
        cue("score");
    """
    node = need(shutil.which("node"), "Node.js")
    subprocess.run([node, "--input-type=module", "--eval", script], check=True)
