"""An author's own list of seeds, as editors and spreadsheets save it."""

import csv
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from soliracer_engine import RulesError
from soliracer_engine.shuffle import normalise_seed
from soliracer_engine.text import decode_text

_HEADERS = ("seed", "seeds")
_DELIMITERS = (",", ";", "\t")
_NO_DELIMITER = "\uffff"

_Rows = list[tuple[int, list[str]]]
"""Line numbers, each with its cells."""


class BadSeedFile(Exception):
    """The message is one line that names the file and the cause."""


class SeedFile(NamedTuple):
    """The seeds in order, and sentences on anything that the reader had to decide."""

    seeds: list[str]
    notes: list[str]


def read_seed_file(path: Path) -> SeedFile:
    """One seed a line, or a table with one column or a column headed `seed`."""
    notes: list[str] = []
    text = _read_text(path, notes)
    try:
        cells = _cells(path, text)
    except csv.Error as error:
        raise BadSeedFile(f"{path} cannot be read as CSV: {error}.") from None

    listed = []
    for line, cell in cells:
        try:
            listed += [normalise_seed(cell)] if cell.strip() else []
        except RulesError as error:
            raise BadSeedFile(f"{path}, line {line}: {error}") from None
    # A deal played twice would count as two pieces of evidence.
    seeds = list(dict.fromkeys(listed))
    if not seeds:
        raise BadSeedFile(f"{path} holds no seeds: write one on each line.")
    if len(seeds) < len(listed):
        notes.append(f"{path} lists {len(listed)} seeds; repeats are played only once.")
    return SeedFile(seeds, notes)


def _read_text(path: Path, notes: list[str]) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BadSeedFile(f"Cannot read {path}: {error.strerror}.") from None
    for encoding in ("utf-8", "cp1252"):
        with suppress(UnicodeDecodeError):
            if "\0" in (text := decode_text(data, encoding)):
                break
            if encoding != "utf-8":
                notes.append(f"{path} is not UTF-8, so it is read as Windows-1252.")
            # Files that were joined end to end have a byte order mark in the middle too.
            return text.replace("\ufeff", "").removesuffix("\x1a")
    raise BadSeedFile(f"{path} is not a text file: save it as UTF-8 text or CSV.")


def _cells(path: Path, text: str) -> list[tuple[int, str]]:
    is_table = path.suffix.lower() in (".csv", ".tsv")
    first_line = text.partition("\n")[0].lower()
    if first_line in [f"sep={delimiter}" for delimiter in _DELIMITERS]:
        text = text[len(first_line) :]

    splits = [_split(text, delimiter) for delimiter in _DELIMITERS]
    for rows in splits:
        # A spreadsheet may have a title above its header.
        for index, (_, cells) in enumerate(rows[: 10 if is_table else 1]):
            column = next((n for n, cell in enumerate(cells) if _is_header(cell)), None)
            if column is not None and len(cells) > 1:
                return [(line, "".join(row[column:][:1])) for line, row in rows[index + 1 :]]
    if is_table:
        for rows in splits:
            if rows and all(len(cells) > 1 for _, cells in rows):
                return [(line, _only_cell(path, line, cells)) for line, cells in rows]
        lines = [(line, cells[0]) for line, cells in _split(text, _NO_DELIMITER, strict=True)]
    else:
        lines = [(n, _unquoted(line)) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    for index, (_, cell) in enumerate(lines[: 10 if is_table else 1]):
        if _is_header(cell):
            lines = lines[index + 1 :]
            break
    return [(line, cell) for line, cell in lines if cell.strip(",; \t") or not is_table]


def _split(text: str, delimiter: str, *, strict: bool = False) -> _Rows:
    lines = (line.rstrip(" ") + "\n" for line in text.split("\n"))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return [(reader.line_num, cells) for cells in reader if "".join(cells).strip()]


def _is_header(cell: str) -> bool:
    return cell.strip().lower() in _HEADERS


def _only_cell(path: Path, line: int, cells: list[str]) -> str:
    first, *others = (cell for cell in cells if cell.strip())
    if others:
        raise BadSeedFile(f"{path}, line {line} has several columns: head one of them 'seed'.")
    return first


def _unquoted(line: str) -> str:
    line = line.strip()
    quoted = len(line) > 1 and line[0] == line[-1] == '"'
    return line[1:-1].replace('""', '"') if quoted else line
