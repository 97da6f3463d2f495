import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from soliracer_engine import InvalidRecord, Verified, commitment, deal, read_record, verify_record
from tests.engine.boards import after
from tests.support.records import encoded, page, sample_record
from tests.support.vectors import STUCK


@pytest.fixture
def record():
    return sample_record()


def verified(*pages, **flags):
    return verify_record(*(read_record(encoded(each)) for each in pages), **flags)


def fault(*pages, **flags):
    with pytest.raises(InvalidRecord) as error:
        verified(*pages, **flags)
    return str(error.value)


def test_a_true_record_passes_with_only_the_required_fields(record):
    moves = len(record["players"][0]["moves"]) + 120
    assert verified(record) == Verified(players=4, moves=moves, missing_players=0)


def test_a_true_record_passes_with_the_optional_fields_and_unknown_ones(record):
    line = record["players"][0]["moves"]
    record |= {"starts_at": 5_000, "closes_at": 900_000, "solution": line, "weather": "fine"}
    record["players"][0] |= {"score_seq": len(line), "score_ms": 100 * len(line)}
    record["players"][1] |= {"started_at": 894_000, "ends_at": 900_000}
    assert verified(record).players == 4


def test_a_second_look_has_no_rank_comes_last_and_is_replayed_too(record):
    ada, *others = record["players"]
    ada |= {"rank": None, "second_look": True}
    for row in others:
        row["rank"] -= 1
    assert "is listed below Player 'Ada'" in fault(record)
    record["players"] = [*others, ada]
    assert verified(record).players == 4
    for change, reason in [
        ({"second_look": False}, "null for a second look, and only then"),
        ({"rank": 4}, "null for a second look, and only then"),
        ({"score": 7}, "not 7"),
    ]:
        assert reason in fault(record | {"players": [*others, ada | change]})


def test_too_long_a_game_is_refused_before_any_row_is_replayed(record):
    record["players"][0]["moves"][0] = "nonsense"
    record["players"][3] |= {"moves": ["d"] * 10_001, "elapsed_ms": [0] * 10_001}
    assert "'Dan' (id 'p4') has 10,001 moves" in fault(record)


def test_a_race_that_nobody_started_passes(record):
    assert verified(record | {"players": [], "player_count": 0}) == Verified(0, 0, 0)


@pytest.mark.parametrize(
    "change, reason",
    [
        ({"seed": "another"}, "The seed does not match the record's commitment"),
        ({"seed": "another", "commitment": commitment("another")}, "'Ada' (id 'p1'), move "),
        ({"seed": ""}, "A seed has 1 to 200 characters"),
        ({"game": "spider"}, "no game called 'spider'"),
        ({"options": {"draw": 3, "redeals": None, "undo": True, "jokers": 2}}, "'jokers'"),
        ({"format": 2}, "$.format"),
        ({"player_count": 5}, "player_count is 5, but it lists 4"),
        ({"time_limit_s": 0}, "time limit of 0 s"),
        ({"time_limit_s": 1}, "move 11: its time, 1100 ms, is after the deadline at 1000 ms"),
        ({"solution": ["d"]}, "The winning line does not win"),
        ({"solution": ["d"] * 10_001}, "has 10,001 moves: a game has at most 10,000"),
        ({"player_count": 200_001, "offset": 0}, "at most 200,000 players"),
        ({"from_move": 1}, "'Dan' (id 'p4') has 0 moves, and from_move is 1"),
        ({"solution": []}, "The winning line does not win"),
        ({"solution": ["d", "r"]}, "The winning line, move 2 ('r')"),
        ({"offset": 1}, "does not fit"),
        ({"offset": -1}, "does not fit"),
    ],
)
def test_a_false_header_fails(record, change, reason):
    assert reason in fault(record | change)


@pytest.mark.parametrize(
    "change, reason",
    [
        ({"score": 150}, "after move 60: the score is"),
        ({"score_ms": 1}, "the score_ms is"),
        ({"score_seq": 1}, "the score_seq is"),
        ({"rank": 1}, "the rank is 2, not 1"),
        ({"rank": 3}, "the rank is 2, not 3"),
        *(
            ({"status": status}, f"must be resigned or timeout, not {status}")
            for status in ("won", "stuck", "playing", "waiting")
        ),
        ({"player": "p1"}, "is listed twice"),
        ({"moves": ["d", "r"], "elapsed_ms": [1, 2]}, "move 2 ('r'): A redeal must wait"),
        ({"moves": ["d", "x"], "elapsed_ms": [1, 2]}, "move 2 ('x'): 'x' is not a move"),
        ({"elapsed_ms": [1]}, "the moves number 60, and the times 1"),
        ({"elapsed_ms": [-1] * 60}, "move 1: its time, -1 ms, is before the start"),
        ({"elapsed_ms": [9] + [8] * 59}, "move 2: its time, 8 ms, is before the previous move"),
        ({"started_at": 4_999}, "starts before the race does"),
        ({"started_at": 9_000_001}, "starts after the race closes"),
        ({"started_at": 6_000, "ends_at": 5_999}, "ends before it starts"),
        ({"ends_at": 9_000_001}, "ends after the race closes"),
        ({"started_at": 5_000, "ends_at": 1_805_001}, "outlasts the time limit"),
        ({"started_at": 5_000, "ends_at": 10_999}, "move 60: its time, 6000 ms, is after"),
        ({"started_at": 8_999_000}, "move 11: its time, 1100 ms, is after"),
    ],
)
def test_a_false_row_fails_and_names_its_player(record, change, reason):
    record["players"][1] |= change
    message = fault(record | {"starts_at": 5_000, "closes_at": 9_000_000})
    assert message.startswith("Player 'Zoë'")
    assert reason in message


def test_a_won_game_must_say_so_and_has_no_further_move(record):
    ada = record["players"][0]
    ada["status"] = "resigned"
    assert "must be won, not resigned" in fault(record)
    ada |= {"status": "won", "moves": [*ada["moves"], "u"], "elapsed_ms": [0, *ada["elapsed_ms"]]}
    assert "already won" in fault(record)


def test_a_stuck_game_must_say_so(record):
    vector = next(iter(STUCK.values()))
    moves = vector["moves"]
    end = after(deal(vector["game"], vector["seed"], vector["options"]), moves)
    row = record["players"][0] | {"moves": moves, "elapsed_ms": [0] * len(moves)}
    row |= {"score": end.view.score, "status": "stuck"}
    record |= {field: vector[field] for field in ("game", "seed", "commitment")}
    record["options"] = {rule: getattr(end.rules.options, rule) for rule in record["options"]}
    record |= {"players": [row], "player_count": 1}
    assert verified(record).players == 1
    row["status"] = "timeout"
    assert "must be stuck, not timeout" in fault(record)


def test_ranks_follow_the_records_tiebreak(record):
    record["players"][2]["elapsed_ms"] = [0] * 60
    assert "'李' (id 'p3') did better than Player 'Zoë'" in fault(record)
    assert verified(record | {"tiebreak": "moves"}).players == 4


def test_the_commitment_given_may_have_capitals_and_spaces_but_must_match(record):
    seen = record["commitment"].upper()
    assert verified(record, commitment=f" {seen[:32]} {seen[32:]}\n").players == 4
    assert "not the one given" in fault(record, commitment=commitment("another"))


def test_a_name_cannot_steer_the_terminal(record):
    record["players"][3] |= {"name": "\x1b[2J\n\ud800" * 99, "score": 1}
    assert fault(record).isprintable()


class TestPages:
    def test_all_of_them_in_any_order_verify_as_the_whole(self, record):
        pages = page(record, 2, 4), page(record, 0, 2), page(record, 1, 2)
        assert verified(*pages) == verified(record)

    def test_some_of_them_say_how_many_players_are_missing(self, record):
        assert verified(page(record, 2, 3)) == Verified(players=1, moves=60, missing_players=3)

    def test_a_tie_is_checked_across_them(self, record):
        record["players"][2]["rank"] = 3
        assert verified(page(record, 2, 4)).players == 2
        assert "the rank is 2, not 3" in fault(page(record, 0, 2), page(record, 2, 4))

    def test_a_rank_must_be_possible_despite_the_gaps(self, record):
        record["players"][3]["rank"] = 1
        assert "from 2 to 4, not 1" in fault(page(record, 0, 1), page(record, 3, 4))

    def test_they_must_agree(self, record):
        first, second = page(record, 0, 2), page(record, 2, 4)
        assert "differ in tiebreak" in fault(first, second | {"tiebreak": "moves"})
        assert "a different row 2" in fault(first, second | {"offset": 1})


class TestReading:
    @pytest.mark.parametrize("bom", ["", "\ufeff"])
    @pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
    def test_an_editor_may_save_it_again(self, record, bom, encoding):
        text = json.dumps(record, indent="\t", sort_keys=True, ensure_ascii=False) + "\n"
        saved = (bom + text.replace("\n", "\r\n")).encode(encoding)
        assert read_record(saved) == read_record(encoded(record))

    @pytest.mark.parametrize(
        "data, reason",
        [
            (b"", "not valid JSON at line 1"),
            (b'{"format": 1,\n', "not valid JSON at line 2"),
            (b"\x89PNG\r\n", "not text"),
            (b"[]", "Expected `object`"),
            (b"{}", "missing required field"),
            (b'{"seed": "a", "seed": "b"}', "'seed' is given twice"),
            (b"9" * 5_000, "more than 20 digits"),
            (b"[" * 200_000, "nested too deeply"),
        ],
        ids=range(8),
    )
    def test_anything_else_is_refused_with_its_cause(self, data, reason):
        with pytest.raises(InvalidRecord, match=reason):
            read_record(data)


fuzz = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
SAMPLE = encoded(page(sample_record(), 1, 4))
text = st.text(st.characters() | st.just("\ud800"), max_size=5)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3),
    max_leaves=4,
)


@pytest.mark.slow
@settings(fuzz, max_examples=200)
@given(st.integers(0, len(SAMPLE)), st.integers(0, 9), st.binary(max_size=9))
def test_damaged_bytes_raise_nothing_but_invalid_record(at, cut, junk):
    with suppress(InvalidRecord):
        assert verify_record(read_record(SAMPLE[:at] + junk + SAMPLE[at + cut :])).players <= 3


@pytest.mark.slow
@settings(fuzz, max_examples=400)
@given(st.data(), values)
def test_any_value_in_any_field_raises_nothing_but_invalid_record(data, value):
    record = json.loads(SAMPLE)
    row = record["players"][0]
    part = data.draw(st.sampled_from([record, record["options"], row, row["moves"]]))
    extras = ["solution", "closes_at", "started_at", "ends_at", "piles", "cells", "\ud800"]
    part[0 if isinstance(part, list) else data.draw(st.sampled_from([*part, *extras]))] = value
    with suppress(InvalidRecord):
        assert verified(record).players <= 3
