"""Laying partial standings and boards over whole ones, as docs/protocol/lean.md says to."""

import msgspec

from soliracer_engine import View, rules_for
from soliracer_engine.legality import legal_moves


def laid_over(board, partial):
    """The whole board, with the `legal` that a plain client would have been sent."""
    assert "legal" not in partial
    view = board["view"] | partial["view"]
    view["tableau"] = list(view["tableau"])
    for name, (kept, *cards) in partial["piles"].items():
        piles, place = (view, "waste") if name == "w" else (view["tableau"], int(name[1:]) - 1)
        piles[place] = piles[place][:kept] + cards
    legal = legal_moves(rules_for(board["game"], board["options"]), msgspec.convert(view, View))
    others = {name: value for name, value in partial.items() if name not in ("partial", "piles")}
    return board | others | {"view": view, "legal": legal}


class Boards:
    """One connection's. It has only the boards that came on it, and so must need no other."""

    def __init__(self):
        self.partials = 0
        self._named = {}
        self._boards = {}

    def sent(self, request):
        if request["type"] == "move":
            self._named[request["id"]] = request.get("race"), request.get("seq")

    def whole(self, message):
        if message.get("type") != "board":
            return message
        if message.get("partial"):
            self.partials += 1
            race, seq = self._named.pop(message["id"])
            message = laid_over(self._boards[race.upper(), seq], message)
        self._boards[message["race"], message["seq"]] = message
        return message


def tables(messages):
    """After each `race` or `standings`: its code, and the table that a client then holds."""
    held = {}
    for message in messages:
        if message.get("type") not in ("race", "standings"):
            continue
        code, rows = message["race"], message["standings"]
        if message.get("partial"):
            changes = {row["player"]: row for row in rows}
            rows = [row | changes.get(row["player"], {}) for row in held[code]]
            rows.sort(key=lambda row: (row["rank"] is None, row["rank"]))
        held[code] = rows
        yield code, rows
