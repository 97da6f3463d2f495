import pytest

from soliracer_engine.text import decode, decode_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_mark_names_the_encoding_and_every_line_end_is_one(encoding):
    data = "\ufeffé\r\nb\rc\n\u2028".encode(encoding)
    assert decode_text(data) == decode(data).text == "é\nb\nc\n\u2028"


def test_unmarked_text_is_utf_8_unless_the_caller_accepts_a_guess():
    assert decode_text("é".encode()) == decode(b"\xe9").text == "é"
    assert not decode(b"\xe9").is_unicode
    with pytest.raises(UnicodeDecodeError):
        decode_text(b"\xe9")


def test_an_empty_file_is_read_quietly(caplog):
    assert (decode_text(b""), caplog.text) == ("", "")
