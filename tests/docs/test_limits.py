import re
from importlib import import_module

from soliracer_server.core.limits import Rate
from tests.support.manual import ROOT

ROW = re.compile(r"^\|[^|]+\|([^|]+)\|[^|]+\| `([A-Z_]+)` \|$", re.MULTILINE)


def test_the_manual_states_every_limit_of_every_feature_with_its_value():
    pages = (path.read_text(encoding="utf-8") for path in (ROOT / "docs").rglob("*.md"))
    stated = [
        (name, [float(number.replace(",", "")) for number in re.findall(r"\d[\d,.]*", value)])
        for text in pages
        for value, name in ROW.findall(text)
    ]
    kept = [
        (name, [value.burst, value.per_s] if isinstance(value, Rate) else [value])
        for path in (ROOT / "server/soliracer_server").glob("*/limits.py")
        for name, value in vars(
            import_module(f"soliracer_server.{path.parent.name}.limits")
        ).items()
        if name.isupper()
    ]
    assert sorted(stated) == sorted(kept)
