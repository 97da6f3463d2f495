"""The page's modules as one file, since a browser fetches only six at a time over HTTP/1.1.

Each becomes a function that returns its exports. That holds for the plain imports and exports
that the page keeps to, and anything else is refused here, where a test finds it.
"""

import posixpath
import re
from collections.abc import Mapping

_IMPORT = re.compile(
    r'^import (?:(?P<names>\{[^}]*\}|\* as \w+) from )?"(?P<path>\.[^"]+)";$', re.MULTILINE
)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)
_OTHER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def bundle(files: Mapping[str, bytes], entry: str) -> bytes:
    """`entry` and all that it imports, in the order in which a browser would run them."""
    done: dict[str, str] = {}

    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise ValueError(f"These modules import each other: {', '.join(importers)}")

        def bind(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found["path"]))
            if other not in done:
                add(other, (*importers, name))
            names = found["names"] and found["names"].removeprefix("* as ").replace(" as ", ": ")
            return f'const {names} = $modules["{other}"];' if names else ""

        text = _IMPORT.sub(bind, files[name].decode().replace("\r\n", "\n"))
        exports = ", ".join(export for _, export in _EXPORT.findall(text))
        text = _EXPORT.sub(r"\1", text)
        if unknown := _OTHER.search(text):
            raise ValueError(f"{name} cannot be bundled: {unknown[0]}")
        done[name] = (
            f'$modules["{name}"] = await (async () => {{\n{text}return {{{exports}}};\n}})();'
        )

    add(entry, ())
    return "\n".join(["const $modules = {};", *done.values()]).encode()
