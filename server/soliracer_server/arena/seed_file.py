"""An author's own list of seeds, as editors and spreadsheets save it.

Any text can be a seed, so a file that is misread still deals cards. Where in doubt, stop.
"""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from soliracer_engine import RulesError
from soliracer_engine.shuffle import normalise_seed

_HEADERS = ("seed", "seeds")
_DELIMITERS = (",", ";", "\t")
_NO_DELIMITER = "\uffff"
_TITLE_ROWS = 10
_WESTERN = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}

_NOT_SEEDS = {
    "a comment": re.compile(r"#(?!\d).*|//.*|.*\s(#|//)\s.*", re.DOTALL),
    "a total": re.compile(r"(?i)((grand |sub-?)?totals?|sum)(:.*|[\s,;]+[\d.,]+( \w+)?|)"),
    "a code fence": re.compile(r"```\w*"),
    "a header": re.compile("|".join(_HEADERS), re.IGNORECASE),
}
_FORMATTED_NUMBER = re.compile(r"(?!#?[0-9]+$)#?\d[\d.,'’\s]*([eE][+-]?\d+)?")
# Read as Windows-1252, the words of another alphabet have no plain letter.
_WORD = re.compile(r"[A-Za-z\x80-\uffff]{2,}")

_Rows = list[tuple[int, list[str]]]
"""Line numbers, each with its cells."""


class BadSeedFile(Exception):
    """The message is one line that names the file and the cause."""


class SeedFile(NamedTuple):
    """The seeds in order, and sentences on anything that the reader had to decide."""

    seeds: list[str]
    notes: list[str]


class _Entry(NamedTuple):
    """`first` is how its row begins. A `quoted` line of a plain list is meant as it stands."""

    line: int
    seed: str
    first: str = ""
    quoted: bool = False


def read_seed_file(path: Path, *, numbered: bool = False) -> SeedFile:
    """One seed a line, or a table with one column or a column headed `seed`.

    In a `numbered` game, a whole number names a well-known deal.
    """
    from ftfy import guess_bytes  # Slow to import, and most runs read no file.

    try:
        text, encoding = guess_bytes(path.read_bytes())
    except OSError as error:
        raise BadSeedFile(f"Cannot read {path}: {error.strerror}.") from None
    if "\0" in text:
        raise BadSeedFile(f"{path} is not a text file in UTF-8: save it as UTF-8 text or CSV.")
    # Files that were joined end to end have a byte order mark in the middle too.
    text = io.StringIO(text, newline=None).read().replace("\ufeff", "").removesuffix("\x1a")
    notes: list[str] = []
    try:
        entries = [entry for entry in _entries(path, text, notes) if entry.seed.strip()]
    except csv.Error as error:
        raise BadSeedFile(f"{path} cannot be read as CSV: {error}.") from None
    if encoding in _WESTERN:
        notes.append(_note_on_encoding(path, entries, _WESTERN[encoding]))

    listed = [_seed(path, entry, numbered) for entry in entries]
    if odd := next((seed for seed in listed if re.search(r"[\x1b\xa0\u200b]", seed)), None):
        notes.append(f"{path} has invisible characters, which change a deal, as in {odd[:40]!r}.")
    # A deal played twice would count as two pieces of evidence.
    seeds = list(dict.fromkeys(listed))
    if not seeds:
        raise BadSeedFile(f"{path} holds no seeds: write one on each line.")
    if len(seeds) < len(listed):
        notes.append(f"{path} lists {len(listed)} seeds; repeats are played only once.")
    return SeedFile(seeds, notes)


def _note_on_encoding(path: Path, entries: list[_Entry], encoding: str) -> str:
    guessed = [entry for entry in entries if not entry.seed.isascii()]
    for entry in guessed:
        for word in _WORD.findall(entry.seed):
            if not any(map(str.isascii, word)) and any(map(str.isalpha, word)):
                raise BadSeedFile(
                    f"{path}, line {entry.line} is neither UTF-8 nor Western text, and may be in "
                    "an encoding such as Windows-1251: save the file as UTF-8."
                )
    example = f": line {guessed[0].line} is {guessed[0].seed[:40]!r}" if guessed else ""
    return f"{path} is not UTF-8, so it is read as {encoding}{example}."


def _seed(path: Path, entry: _Entry, numbered: bool) -> str:
    try:
        seed = normalise_seed(entry.seed)
    except RulesError as error:
        raise BadSeedFile(f"{path}, line {entry.line}: {error}") from None
    if numbered and not entry.quoted and _FORMATTED_NUMBER.fullmatch(seed):
        raise BadSeedFile(
            f"{path}, line {entry.line}: {seed[:40]!r} is no deal number. Write the digits alone, "
            "as in 11982."
        )
    for text in () if entry.quoted else (entry.first.strip(), seed):
        for what, pattern in _NOT_SEEDS.items():
            if pattern.fullmatch(text):
                raise BadSeedFile(
                    f"{path}, line {entry.line}: {text[:40]!r} looks like {what}. Delete it or, "
                    "if it is a seed, list it in double quotes in a .txt file."
                )
    return seed


def _entries(path: Path, text: str, notes: list[str]) -> list[_Entry]:
    is_table = path.suffix.lower() in (".csv", ".tsv")
    # A spreadsheet may have a title above its header.
    header_rows = _TITLE_ROWS if is_table else 1
    first_line = text.partition("\n")[0].lower()
    if first_line in [f"sep={delimiter}" for delimiter in _DELIMITERS]:
        text = text[len(first_line) :]

    splits = [_split(text, delimiter) for delimiter in _DELIMITERS]
    for rows in splits:
        for index, (_, cells) in enumerate(rows[:header_rows]):
            if len(cells) > 1 and any(map(_is_header, cells)):
                return _column(path, rows[index:])

    entries = _table_lines(text) if is_table else _plain_lines(text)
    for index, entry in enumerate(entries[:header_rows]):
        if _is_header(entry.seed):
            if index:
                notes.append(f"{path} has its header on line {entry.line}: all above is skipped.")
            entries = entries[index + 1 :]
            break
    else:
        if not is_table:
            _check_plain_list(path, splits, entries)
        # With no header, only empty cells may stand beside the seeds.
        elif rows := next((rows for rows in splits if any(cells[1:] for _, cells in rows)), []):
            return [_Entry(line, _only_cell(path, line, cells)) for line, cells in rows]
        elif entries[1:] and entries[1].line > entries[0].line + 1:
            notes.append(
                f"{path} has no header 'seed', so {entries[0].seed[:40]!r} is a seed, not a title."
            )
    if is_table:
        _split(text, _NO_DELIMITER, strict=True)  # An open quote would swallow later seeds.
    return entries


def _column(path: Path, rows: _Rows) -> list[_Entry]:
    (header_line, header), *body = rows
    column, *others = (number for number, cell in enumerate(header) if _is_header(cell))
    if others:
        raise BadSeedFile(f"{path}, line {header_line} has several columns headed 'seed'.")
    entries = []
    for line, cells in body:
        # A stray comma to the left of the seed would have moved it.
        if column and "".join(cells[len(header) :]).strip():
            raise BadSeedFile(f"{path}, line {line} has more columns than the header.")
        entries.append(_Entry(line, "".join(cells[column:][:1]), first=cells[0]))
    return entries


def _only_cell(path: Path, line: int, cells: list[str]) -> str:
    first, *others = (cell for cell in cells if cell.strip())
    if others:
        raise _several_columns(path, line)
    return first


def _check_plain_list(path: Path, splits: list[_Rows], entries: list[_Entry]) -> None:
    """A seed in a list may hold a comma, but a tab, or a comma in every line, suggests a table."""
    for entry in entries:
        if "\t" in entry.seed and not entry.quoted:
            raise _several_columns(path, entry.line)
    for rows in splits:
        if rows and all(len(cells) > 1 for _, cells in rows):
            raise _several_columns(path, rows[0][0])


def _several_columns(path: Path, line: int) -> BadSeedFile:
    return BadSeedFile(
        f"{path}, line {line} has several columns: head one of them 'seed' or, if the whole line "
        "is one seed, put it in double quotes."
    )


def _table_lines(text: str) -> list[_Entry]:
    rows = _split(text, _NO_DELIMITER)
    return [_Entry(line, cells[0]) for line, cells in rows if cells[0].strip(",; \t")]


def _plain_lines(text: str) -> list[_Entry]:
    entries = []
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        quoted = len(line) > 1 and line[0] == line[-1] == '"'
        if line:
            seed = line[1:-1].replace('""', '"') if quoted else line
            entries.append(_Entry(number, seed, quoted=quoted))
    return entries


def _split(text: str, delimiter: str, *, strict: bool = False) -> _Rows:
    lines = (line.rstrip(" ") + "\n" for line in text.split("\n"))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return [(reader.line_num, cells) for cells in reader if "".join(cells).strip()]


def _is_header(cell: str) -> bool:
    return cell.strip().lower() in _HEADERS
