"""The project's Markdown, for tests that hold it to its word."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class Block(NamedTuple):
    """A fenced block, and the prose between it and the block before."""

    prose: str
    language: str
    code: str


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language=None):
    parts = re.split(r"^```(\w*)\n(.*?)^```$", page(name), flags=re.DOTALL | re.MULTILINE)
    found = zip(parts[:-1:3], parts[1::3], parts[2::3], strict=True)
    return [block for block in map(Block._make, found) if language in (None, block.language)]
