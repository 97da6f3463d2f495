"""The text in a file's bytes, however an editor or a spreadsheet saved it."""

import codecs
import io

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8-sig": (codecs.BOM_UTF8,),
}


def decode_text(data: bytes, unmarked: str = "utf-8") -> str:
    """The text without its byte order mark, and with `\\n` for every kind of line end.

    `unmarked` is the encoding of data that has no mark. Raises `UnicodeDecodeError`.
    """
    encoding = next((name for name, marks in _MARKS.items() if data.startswith(marks)), unmarked)
    return io.StringIO(data.decode(encoding), newline=None).read()
