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
    found = re.findall(r"(.*?)^```(\w*)\n(.*?)^```$", page(name), re.DOTALL | re.MULTILINE)
    return [block for block in map(Block._make, found) if language in (None, block.language)]
