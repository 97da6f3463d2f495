"""What must hold of any history. These know the rules and the protocol, but not the server."""

import json
import re

from soliracer_engine import deal, read_record, verify_record
from tests.support.lean import tables

CARD = re.compile(r'"[A2-9TJQK][CDHS]"')
BOARDS = ("board", "spectated")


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
        positions = [deal(record["game"], record["seed"], record["options"])]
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
        assert board["view"]["tableau"] == list(map(list, view.tableau)), said
        assert board["view"]["waste"] == list(view.waste), said
        assert (board["view"]["stock"], board["view"]["score"]) == (view.stock, view.score), said


def every_row_shows_a_stored_position(history):
    """So neither a late hint nor a partial table left a score beside another move's count."""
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


def no_deadline_moves(history):
    rows = _rows(history)
    for said in _of_type(history, "board", by_server=True):
        row = rows[said.message["race"], said.player]
        assert row["started_at"] <= said.now, said
        assert said.message["ends_at"] == row["ends_at"], said
        assert said.message["status"] != "timeout" or said.now >= row["ends_at"], said


def no_secret_leaves_early(history):
    rows, given_up, erased = _rows(history), set(), set()
    races = _of_type(history, "race", by_server=True)
    delays_s = {said.message["race"]: said.message["show_boards_s"] for said in races}
    hosts = {(said.message["race"], said.message["host"]) for said in races}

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
            assert now >= made_at + (delays_s[code] or 0) * 1000, message
            assert delays_s[code] is not None or may_be_over(code, now), message
            is_racing = attempt in rows and attempt not in given_up
            assert not is_racing or now >= rows[attempt]["ends_at"], message
        elif type != "board" and CARD.search(text):
            assert may_be_over(message["race"], now), message


CHECKERS = (
    stored_scores_equal_replayed_ones,
    every_board_shows_its_own_players_stored_moves,
    every_row_shows_a_stored_position,
    every_move_was_sent_for_its_seq_before_its_deadline,
    no_deadline_moves,
    no_secret_leaves_early,
)
