"""The bots that a command is given, and the names that they play under."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Annotated

import typer

# A name has at most 32 characters, and some room is left for a suffix.
_LONGEST_NAME = 21
# A command may hold a comma in quotes.
_SPEC = re.compile(r"""\s*cmd:(?:"[^"]*"|'[^']*'|[^,])*|[^,]+""", re.IGNORECASE)

MoreBotsFlag = Annotated[
    list[str] | None,
    typer.Option("--strategy", metavar="FILE.py:NAME", help="One more bot. May be repeated."),
]


def specs_by_name(bots: str, more: list[str] | None, name: Callable[[str], str]) -> dict[str, str]:
    """The bots of `--bots` and `--strategy`. A name that comes again gets a number."""
    specs, seen = {}, Counter[str]()
    for spec in filter(None, map(str.strip, [*_SPEC.findall(bots), *(more or [])])):
        base = name(spec)
        seen[base] += 1
        specs[base if seen[base] == 1 else f"{base} #{seen[base]}"] = spec
    return specs


def player_name(spec: str) -> str:
    """A player's name for a strategy: `my_bot` for `my_bot.py:choose`, else `my_bot:other`."""
    file, _, function = (part.strip() for part in spec.rpartition(":"))
    if not file:
        return function.lower()
    stem = PureWindowsPath(file).stem  # It splits at either kind of slash.
    return (stem if function == "choose" else f"{stem}:{function}")[-_LONGEST_NAME:]


def source_of(spec: str) -> str:
    """One spelling for a strategy, from whichever folder it is named."""
    file, _, function = (part.strip() for part in spec.rpartition(":"))
    if not file:
        return function.lower()
    path = Path(file).expanduser()
    return f"{(path if path.is_file() else Path(f'{path}.py')).resolve()}:{function}"


def other_names(name: str, source: str) -> Iterator[str]:
    """Names for a strategy whose own is taken: `new/bot` for `new/bot.py`, and then numbered."""
    if folder := PureWindowsPath(source).parent.name:
        name = f"{folder}/{name}"[-_LONGEST_NAME:].strip()
        yield name
    yield from (f"{name} #{number}" for number in count(2))
