import json

import pytest

from tests.arena.commands import run_here
from tests.support.records import encoded, page, sample_record


@pytest.fixture
def verify(tmp_path):
    def verify(files, *flags):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        return run_here("verify", *files, *flags, cwd=tmp_path)

    return verify


def test_a_record_saved_by_an_editor_passes_with_a_pasted_commitment(verify):
    record = sample_record()
    saved = json.dumps(record, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode("utf-16")
    result = verify({"race.json": saved}, "--commitment", f" {record['commitment'].upper()} ")
    assert (result.status, result.err) == (0, "")
    assert result.out.startswith("race.json: verified (4 players, ")
    assert "The commitment is the one given." in result.out


def test_pages_are_joined_and_other_records_stand_alone(verify):
    record = sample_record()
    files = {"2": page(record, 2, 4), "whole": record, "1": page(record, 0, 2)}
    result = verify({name: encoded(content) for name, content in files.items()})
    verdicts = [line.partition(" players")[0] for line in result.out.splitlines()[:2]]
    assert (result.status, verdicts) == (0, ["2, 1: verified (4", "whole: verified (4"])


def test_one_row_says_what_was_not_checked(verify):
    result = verify({"mine.json": encoded(page(sample_record(), 1, 2))})
    assert result.status == 3
    assert result.out.startswith("mine.json: partly verified (1 player, 60 moves)")
    assert "Not checked: 3 of the 4 players, and so the ranks." in result.out


def test_a_false_record_fails_with_the_player_and_move(verify):
    record = sample_record()
    record["players"][1]["moves"][0] = "r"
    result = verify({"race.json": encoded(record)})
    assert (result.status, result.out) == (1, "")
    assert result.err == (
        "Error: race.json: Player 'Zoë' (id 'p2'), move 1 ('r'): "
        "A redeal must wait until the stock is empty.\n"
    )


@pytest.mark.parametrize(
    "content, flags, cause",
    [
        (b"<html>", (), "race.json: This is not a race record"),
        (b'{"type": "error", "message": "Not yet."}', (), "a server's refusal, 'Not yet.'"),
        (None, ("missing.json",), "Cannot read missing.json"),
        (None, (".",), "Cannot read ."),
        (None, ("--commitment", "0" * 64), "not the one given"),
        (None, ("--commitment", ""), "64 hexadecimal digits"),
    ],
)
def test_bad_input_gets_one_line(verify, content, flags, cause):
    result = verify({"race.json": content or encoded(sample_record())}, *flags)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert cause in result.err
