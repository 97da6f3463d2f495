"""The text in a file's bytes, however an editor or a spreadsheet saved it."""

import io
import logging
from typing import NamedTuple

WINDOWS_1252 = "windows-1252"

# It warns of lost characters in an empty file, and can lose none of ours.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class Decoded(NamedTuple):
    """`text` has no byte order mark, and `\\n` for every kind of line end."""

    text: str
    encoding: str

    @property
    def is_unicode(self) -> bool:
        """Other encodings cannot be told apart, so their text is only a guess."""
        return self.encoding.startswith("utf-")


def decode(data: bytes) -> Decoded:
    """By the byte order mark, or else in the first encoding that fits. Latin-1 fits anything."""
    from bs4 import UnicodeDammit  # Slow to import, and most programs read no file.

    found = UnicodeDammit(data, user_encodings=["utf-8", WINDOWS_1252, "latin-1"])
    text = io.StringIO(found.unicode_markup, newline=None).read()
    return Decoded(text, found.original_encoding or "")


def decode_text(data: bytes) -> str:
    """The text of a file that must be Unicode. Raises `UnicodeDecodeError`."""
    decoded = decode(data)
    if not decoded.is_unicode:
        raise UnicodeDecodeError("utf-8", data, 0, len(data), "the file is not Unicode")
    return decoded.text
