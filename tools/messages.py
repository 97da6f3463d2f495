"""Finding in the source every message that a player reads, and words that were left out."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from soliracer_engine.games import GAMES, VARIANTS

ROOT = Path(__file__).parents[1]
WEB = ROOT / "server/soliracer_server/web"
PYTHON = (ROOT / "server/soliracer_server", ROOT / "engine/soliracer_engine")

SERVER = "server: "
"""The start of the context of a sentence that the page looks up by its reason."""

# How many of each function's first arguments are literals.
_CALLS = {"t": 1, "tParts": 1, "tContext": 2, "tCount": 2}
_PARSER = Parser(Language(tree_sitter_javascript.language()))


class Message(NamedTuple):
    english: str | tuple[str, str]
    file: Path
    context: str | None = None
    note: str | None = None


def all_messages() -> Iterator[Message]:
    for path in scripts():
        yield from page_messages(path, path.read_text("utf-8"))
    for path in sorted(path for folder in PYTHON for path in folder.rglob("*.py")):
        yield from _server_messages(path)
    for game in (*GAMES.values(), *VARIANTS):
        yield Message(game.title, PYTHON[1] / "games.py", "term")
    # It stands for all of this file's refusals, which are worded from what is counted.
    too_many = "Too many at once: try again in {wait_s} s."
    yield Message(too_many, PYTHON[0] / "core/throttle.py", SERVER + "too_many")


def scripts() -> list[Path]:
    return sorted((WEB / "js").rglob("*.js"))


def _server_messages(path: Path) -> Iterator[Message]:
    for call in ast.walk(ast.parse(path.read_text("utf-8"))):
        if not isinstance(call, ast.Call):
            continue
        name = getattr(call.func, "id", None)
        literals = [getattr(it, "value", None) for it in call.args]
        reason = next((it.value for it in call.keywords if it.arg == "reason"), None)
        match name, literals, reason:
            case ("term", [str(english)], _) | ("clean_title", [_, str(english), *_], _):
                yield Message(english, path, "term")
            case (
                ("Refusal", [_, str(key), str(english)], _)
                | ("note" | "point", [str(key), str(english)], _)
                | (_, [str(english)], ast.Constant(value=str(key)))
            ):
                yield Message(_plain(english), path, SERVER + key)


def _plain(template: str) -> str:
    """The page fills in a value as it is, without Python's formats."""
    return re.sub(r"\{(\w+):.*?\}", r"{\1}", re.sub(r"\{(\w+)!r\}", r"“{\1}”", template))


@cache
def _nodes(source: str) -> list[Node]:
    nodes = [_PARSER.parse(source.encode()).root_node]
    for node in nodes:
        nodes.extend(node.named_children)
    return sorted(nodes, key=lambda node: node.start_byte)


def _text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _called(call: Node) -> str:
    function = call.child_by_field_name("function") or call.child_by_field_name("constructor")
    return _text(function).rpartition(".")[2]


def _arguments(call: Node) -> list[Node]:
    arguments = call.child_by_field_name("arguments")
    return [it for it in arguments.named_children if it.type != "comment"] if arguments else []


def _literals(node: Node) -> list[Node]:
    """The arguments that must be literals, if this is a call to translate."""
    count = _CALLS.get(_called(node), 0) if node.type == "call_expression" else 0
    return _arguments(node)[:count]


def page_messages(path: Path, source: str) -> Iterator[Message]:
    """A comment that starts with "Translators:" goes with the next message."""
    note, last_line = None, -2
    for node in _nodes(source):
        if node.type == "comment":
            text = _text(node).strip("/* ")
            if text.startswith("Translators:"):
                note, last_line = text.removeprefix("Translators:").strip(), node.end_point.row
            elif note and node.start_point.row == last_line + 1:
                note, last_line = f"{note} {text}", node.end_point.row
        elif (literals := _literals(node)) and all(it.type == "string" for it in literals):
            first, *rest = (ast.literal_eval(_text(it)) for it in literals)
            if _called(node) == "tContext":
                yield Message(rest[0], path, first, note)
            else:
                yield Message((first, rest[0]) if rest else first, path, None, note)
            note = None


# A capitalised word, two words, or a word beside a space or a full stop at the literal's end.
_WORDS = re.compile(r"\b[A-Z][a-z]+\b|(?<![\w.#-])[a-z]{2,}(?:[,:;]? |\.$)| [a-z]{2,}(?![\w(=-])")
_NOT_WORDS = re.compile(r"\b(Soliracer|Discord|Slack|Escape|Bearer)\b")
_TECHNICAL_CALLS = re.compile(
    r"querySelector(All)?|closest|matches|matchMedia|setProperty|RegExp|animate|Path2D|import"
)
_TECHNICAL_KEYS = re.compile(
    r"class(Name)?|rel|d|transform|style|autocomplete|viewBox|easing|data-.*|aria-keyshortcuts"
)
_READ_KEYS = {"aria-label", "ariaLabel", "title", "alt", "placeholder", "textContent"}


@cache
def _css_classes() -> set[str]:
    sheets = "".join(path.read_text("utf-8") for path in (WEB / "css").glob("*.css"))
    return set(re.findall(r"\.([a-z][\w-]*)", sheets))


def _place(node: Node) -> str:
    """Whether a literal is sure to be "read", sure to be "technical", or neither."""
    parent = node.parent
    assert parent
    operator = _text(parent.child_by_field_name("operator"))
    if operator in ("===", "!==", "in") or parent.type in ("switch_case", "import_statement"):
        return "technical"
    if parent.type in ("ternary_expression", "binary_expression", "parenthesized_expression"):
        return _place(parent)
    if parent.type in ("pair", "assignment_expression"):
        name = parent.named_children[0]
        key = _text(name).strip('"').rpartition(".")[2]
        if name == node or _TECHNICAL_KEYS.fullmatch(key):
            return "technical"
        return "read" if key in _READ_KEYS else ""
    if parent.type == "arguments" and (call := parent.parent):
        if _called(call) == "h":
            return "read" if _arguments(call).index(node) > 1 else "technical"
        if _TECHNICAL_CALLS.fullmatch(_called(call)):
            return "technical"
    return ""


def _is_for_readers(node: Node) -> bool:
    # The literals within a template are nodes of their own.
    text = "".join(
        "0" if it.type == "template_substitution" else _text(it) for it in node.named_children
    )
    text, place = _NOT_WORDS.sub("0", text), _place(node)
    if place == "read":
        return bool(re.search("[a-z]{2}", text))
    is_markup = "<" in text or set(text.split()) <= _css_classes() | {"0"}
    return place != "technical" and not is_markup and bool(_WORDS.search(text))


def hard_coded(source: str) -> Iterator[tuple[int, str]]:
    """The line and the text of each literal that looks like words, and cannot be translated."""
    nodes, lines = _nodes(source), source.split("\n")
    literals = {it for node in nodes for it in _literals(node)}
    for node in nodes:
        if node in literals:
            is_fault = node.type != "string"
        else:
            is_fault = node.type in ("string", "template_string") and _is_for_readers(node)
        if is_fault and not _is_excused(node, lines):
            yield node.start_point.row + 1, _text(node)


def _is_excused(node: Node, lines: list[str]) -> bool:
    """By a comment on its line, or on the line above it or anything that holds it."""
    if "// untranslated" in lines[node.start_point.row]:
        return True
    holder: Node | None = node
    while holder:
        if lines[holder.start_point.row - 1].strip().startswith("// untranslated"):
            return True
        holder = holder.parent
    return False
