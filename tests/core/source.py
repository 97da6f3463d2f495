"""The server's source, parsed, for the tests that hold its rules."""

import ast
from functools import cache
from pathlib import Path

import soliracer_server

ROOT = Path(soliracer_server.__file__).parent
FOLDERS = sorted(path.parent.name for path in ROOT.glob("*/__init__.py"))


@cache
def nodes_in(folder):
    """Each call and each text, with its file and line."""
    return [
        (f"{path.relative_to(ROOT).as_posix()}:{node.lineno}", node)
        for path in sorted((ROOT / folder).rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, (ast.Call, ast.Constant))
    ]
