"""The page's board, run by node, with the engine for its server and a clock that the test turns."""

import json
from collections import deque
from itertools import count

import msgspec
from msgspec.structs import replace

from soliracer_engine import IllegalMove, Position, deal, rules_for
from soliracer_engine.position import play_batch
from soliracer_server.races.routes import describe
from tests.board.fingers import parts_of

ROUND_TRIP_MS = 200
PRESS_MS = 50
CLOCK_MS = 3_600_000

_races = count()


def plain(value):
    return json.loads(msgspec.json.encode(value))


def changes(before, after):
    """The partial board that a lean connection gets."""
    old, new = plain(before["view"]), plain(after["view"])
    old_piles, new_piles = ([view.pop("waste"), *view.pop("tableau")] for view in (old, new))
    piles = {}
    for number, (was, cards) in enumerate(zip(old_piles, new_piles, strict=True)):
        if was != cards:
            stay = max(n for n in range(len(was) + 1) if was[:n] == cards[:n])
            piles[f"t{number}" if number else "w"] = [stay, *cards[stay:]]
    view = {field: value for field, value in new.items() if value != old[field]}
    return {"partial": True, "seq": after["seq"], "piles": piles, "view": view}


class Page:
    """`played` is what the server took from the page, `said` its refusals, `view` what it shows."""

    def __init__(self, node, game, seed, moves=(), *, options=None, one_tap=True, relaxed=False):
        self.position, self._relaxed = deal(game, seed, options, relaxed), relaxed
        for move in moves:
            self.position = self.position.play(move)
        self.seq, self.now, self.online = len(moves), 0, True
        self.started_at, self.ends_at = -1000 * len(moves), CLOCK_MS
        self.played, self.played_at, self.said = [], [], []
        self._node, self._one_tap, self._race = node, one_tap, str(next(_races))
        self.reload()

    def reload(self):
        self._requests, self._answers = deque(), deque()
        game = describe(rules_for(self.position.rules.game))
        self.do("open", game=game, board=self.board(), oneTap=self._one_tap, relaxed=self._relaxed)

    def set_up(self, tableau, face_down=(), **fields):
        """Put cards on the first piles, and empty the rest."""
        dealt = self.position
        piles = (*map(tuple, tableau), *[()] * (len(dealt.view.tableau) - len(tableau)))
        view = replace(dealt.view, tableau=piles, **fields)
        hidden = (*face_down, *[()] * (len(piles) - len(face_down)))
        self.position = Position(dealt.rules, view, hidden, dealt.stock[: view.stock])
        self.reload()

    def board(self):
        return {
            "race": self._race,
            "options": self.position.rules.options,
            "seq": self.seq,
            "view": self.position.view,
            "status": self.position.status,
            "started_at": self.started_at,
            "ends_at": self.ends_at,
        }

    def do(self, command, **fields):
        self._node.stdin.write(msgspec.json.encode({"command": command, "now": self.now, **fields}))
        self._node.stdin.write(b"\n")
        self._node.stdin.flush()
        self.state = json.loads(self._node.stdout.readline())
        self.view = self.state["view"]
        self.said += self.state["said"]
        self._requests += self.state["sent"]
        self._serve()
        return self.state.get("result")

    def _serve(self):
        while self.online and self._requests:
            request = self._requests.popleft()
            reply = self._move(request) if request["type"] == "move" else {}
            self._answers.append((self.now + ROUND_TRIP_MS, request["id"], reply))

    def _move(self, request):
        if self.now >= self.ends_at:
            return {"code": "not_running", "message": "Time is up."}
        if request["seq"] != self.seq:
            return {"code": "bad_seq", "message": "The board has moved on."}
        before = self.board()
        try:
            *_, self.position = play_batch(self.position, request["moves"])
        except IllegalMove as error:
            raise AssertionError(f"the page sent {request['moves']}") from error
        self.seq += len(request["moves"])
        self.played += request["moves"]
        self.played_at += [self.now - self.started_at] * len(request["moves"])
        return changes(before, self.board()) if self.position.status == "playing" else self.board()

    def wait(self, ms):
        until = self.now + ms
        self._serve()
        while self._answers and self._answers[0][0] <= until:
            self.now, number, reply = self._answers.popleft()
            self.do("answer", id=number, reply=reply)
        self.now = until

    def settle(self):
        """Wait for every answer, and return the moves that the page has made."""
        self._serve()
        while self._answers or self.state["pendingMoves"]:
            self.wait(ROUND_TRIP_MS)
            self.do("tick")
        assert self.view == plain(self.position.view)
        return " ".join(self.played)

    def call(self, method, *args):
        self.do("call", method=method, args=args)

    def type_move(self, move):
        if move in "dr":
            return self.call("draw")
        if move == "u":
            return self.call("undo")
        source, target, count = parts_of(move)
        self.call("choose", source)
        if count:
            self.call("stretch", 1)
            for _ in range(count - 1):
                self.call("stretch", -1)
        if not (self.position.rules.clears and target == "f"):
            self.call("choose", target)
        return None

    def point(self, pile, index=-1):
        return self.do("point", pile=pile, index=index)

    def touch(self, type, point, pointer=1):
        self.do("touch", type=type, x=point[0], y=point[1], pointer=pointer)

    def stroke(self, *points, ms=333):
        """Press at the first point and lift at the last. The next input comes `ms` after this."""
        self.touch("down", points[0])
        self.wait(PRESS_MS)
        for point in points[1:]:
            self.touch("move", point)
        self.touch("up", points[-1])
        self.wait(ms - PRESS_MS)

    def tap(self, pile, index=-1, *, ms=333, times=1):
        point = self.point(pile, index)
        for _ in range(times - 1):
            self.stroke(point, ms=130)
        self.stroke(point, ms=ms - 130 * (times - 1))

    def drag(self, pile, index, target):
        self.stroke(self.point(pile, index), self.point(target))

    def perform(self, kind, pile, index, target, ms=333):
        if kind == "undo":
            self.call("undo")
        elif kind == "drag":
            self.drag(pile, index, target)
        elif kind == "double":
            # Its move leaves with the second tap, and nobody taps a card before it has turned up.
            self.tap(pile, index, times=2, ms=400)
        else:
            self.tap(pile, index, ms=ms)
