"""What must hold of any history. These know the rules and the protocol, but not the server."""

import json
import re
from math import inf
from operator import itemgetter

import msgspec

from soliracer_engine import deal, read_record, verify_record
from tests.support.lean import tables

CARD = re.compile(r'"[A2-9TJQK][CDHS]"')
BOARDS = ("board", "spectated")
SHORTEST_OUTAGE_MS = 1000


def _rows(history):
    return {
        (code, row["player"]): row
        for code, record in history.records.items()
        for row in record["players"]
    }


def _of_type(history, type, *, by_server):
    return [
        said
        for said in history.said
        if said.by_server == by_server and said.message.get("type") == type
    ]


def stored_scores_equal_replayed_ones(history):
    for record in history.records.values():
        assert verify_record(read_record(json.dumps(record).encode())).missing_players == 0


def _views(history):
    views = {}
    for (code, player), row in _rows(history).items():
        record = history.records[code]
        positions = [
            deal(record["game"], record["seed"], record["options"], relaxed=record["relaxed"])
        ]
        for move in row["moves"]:
            positions.append(positions[-1].play(move))
        views[code, player] = [position.view for position in positions]
    return views


def every_board_shows_its_own_players_stored_moves(history):
    """So nothing acknowledged was lost, and no board held a hidden card or a rival's."""
    views = _views(history)
    shown = [said for type in BOARDS for said in _of_type(history, type, by_server=True)]
    for said in shown:
        board = said.message
        stored = views[board["race"], board.get("player", said.player)]
        assert board["seq"] < len(stored), said
        view = stored[board["seq"]]
        expected = json.loads(msgspec.json.encode(view))
        if said.message["type"] == "spectated" or board["status"] != "playing":
            expected["undo"] = board["view"]["undo"]
        assert board["view"] == expected, said


def every_row_shows_a_stored_position(history):
    """So neither late gossip nor a partial table left a score beside another move's count."""
    scores = {key: [view.score for view in views] for key, views in _views(history).items()}
    heard = {}
    for said in history.said:
        if said.by_server:
            heard.setdefault(said.player, []).append(said.message)
    for messages in heard.values():
        for code, rows in tables(messages):
            for row in rows:
                if row["moves"] and (stored := scores.get((code, row["player"]))):
                    assert stored[row["moves"] :][:1] == [row["score"]], (code, row)


def every_move_was_sent_for_its_seq_before_its_deadline(history):
    """So none was applied twice, and none counts that came late."""
    sent_at = {}
    for said in _of_type(history, "move", by_server=False):
        for seq, move in enumerate(said.message["moves"], start=said.message["seq"]):
            sent_at.setdefault((said.message["race"], said.player, seq, move), said.now)
    for (code, player), row in _rows(history).items():
        for seq, (move, elapsed_ms) in enumerate(zip(row["moves"], row["elapsed_ms"], strict=True)):
            assert (code, player, seq, move) in sent_at
            counted_at = row["started_at"] + elapsed_ms
            assert sent_at[code, player, seq, move] <= counted_at < row["ends_at"]


def _after_outage(board, outage, record):
    """`board` as it must be once its clock has stood still."""
    began_at, ended_at, latest = outage["began_at"], outage["ended_at"], inf
    if ended_at - began_at <= SHORTEST_OUTAGE_MS or board["ends_at"] <= began_at:
        return board
    if record["mode"] == "open":
        latest = record["closes_at"]
    lost_ms = max(0, min(ended_at, latest - SHORTEST_OUTAGE_MS) - began_at)
    started_at, ends_at = board["started_at"] + lost_ms, min(board["ends_at"] + lost_ms, latest)
    return {**board, "started_at": started_at, "ends_at": ends_at}


def a_clock_stops_for_an_outage_and_for_nothing_else(history):
    running, clock = {}, itemgetter("started_at", "ends_at")
    for said in history.said:
        message = said.message
        if message.get("type") == "outage":
            for (code, player), board in running.items():
                running[code, player] = _after_outage(board, message, history.records[code])
        elif said.by_server and message.get("type") == "board":
            before = running.pop((message["race"], said.player), message)
            assert message["started_at"] <= said.now, said
            assert message["status"] != "timeout" or said.now >= message["ends_at"], said
            if message["status"] in ("playing", "timeout"):
                assert clock(message) == clock(before), said
            if message["status"] == "playing":
                running[message["race"], said.player] = message
    for attempt, row in _rows(history).items():
        if row["status"] == "timeout":
            assert clock(row) == clock(running.get(attempt, row)), attempt


def no_secret_leaves_early(history):
    rows, given_up, erased = _rows(history), set(), set()
    races = _of_type(history, "race", by_server=True)
    delays_s = {said.message["race"]: said.message["show_boards_s"] for said in races}
    hosts = {(said.message["race"], said.message["host"]) for said in races}

    outages = [said.message for said in _of_type(history, "outage", by_server=True)]

    def as_recorded(now):
        """The record's clocks have been moved by the outages that came later."""
        return now + sum(it["ended_at"] - it["began_at"] for it in outages if it["began_at"] >= now)

    def may_be_over(code, now):
        record = history.records[code]
        if record["closes_at"] is not None and now >= record["closes_at"]:
            return True
        players = [(code, row["player"]) for row in record["players"]]
        if record["mode"] == "open":
            # A challenge that nobody has entered ends when its host leaves.
            return not players and any((code, player) in hosts for player in erased)
        return bool(players) and given_up.issuperset(players)

    for now, player, by_server, message in history.said:
        attempt, type = (message.get("race"), player), message.get("type")
        if not by_server:
            row = rows.get(attempt, {"status": None})
            is_last_move = (
                type == "move"
                and row["status"] in ("won", "stuck")
                and message["seq"] + len(message["moves"]) == len(row["moves"])
            )
            if type == "resign" or is_last_move:
                given_up.add(attempt)
            elif type == "erase_me":
                erased.add(player)
                given_up.update((code, player) for code in history.records)
            continue
        text = json.dumps(message)
        for code, record in history.records.items():
            has_expired = record["starts_at"] is None and message.get("ended_by") == "expiry"
            assert record["seed"] not in text or has_expired or may_be_over(code, now), message
        if type == "spectated":
            code, watched = message["race"], rows[message["race"], message["player"]]
            made_at = watched["started_at"] + [0, *watched["elapsed_ms"]][message["seq"]]
            assert as_recorded(now) >= made_at + (delays_s[code] or 0) * 1000, message
            assert delays_s[code] is not None or may_be_over(code, now), message
            is_racing = attempt in rows and attempt not in given_up
            assert not is_racing or as_recorded(now) >= rows[attempt]["ends_at"], message
        elif type != "board" and CARD.search(text):
            assert may_be_over(message["race"], now), message


CHECKERS = (
    stored_scores_equal_replayed_ones,
    every_board_shows_its_own_players_stored_moves,
    every_row_shows_a_stored_position,
    every_move_was_sent_for_its_seq_before_its_deadline,
    a_clock_stops_for_an_outage_and_for_nothing_else,
    no_secret_leaves_early,
)
