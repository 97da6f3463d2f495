"""Making partial boards whole again, so that nobody else need know of them."""

from typing import Any, TypeVar, cast

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict, replace

from soliracer_engine import RulesError, View, rules_for
from soliracer_engine.legality import legal_moves

from .protocol.common import Message
from .protocol.lean import PartialBoard
from .protocol.replies import Board
from .protocol.requests import Move

MOST_KEPT = 500

K = TypeVar("K")


class WholeBoards:
    def __init__(self) -> None:
        self._boards: dict[str, Board] = {}
        """Each race's last."""
        self._moves: dict[object, Move] = {}
        """By `id`, until answered. That may be after their caller has stopped waiting."""

    def expect(self, move: Move) -> None:
        _keep(self._moves, move.id, move)

    def complete(self, message: Message | None) -> Message | None:
        """It must see every message of a connection, in order.

        A board stays partial if the one beneath is gone, or its game is newer than this client.
        """
        move = self._moves.pop(message.id, None) if message else None
        if move and isinstance(message, PartialBoard):
            beneath = self._boards.get(move.race)
            if beneath and beneath.seq == move.seq:
                message = _laid_over(beneath, message) or message
        if isinstance(message, Board):
            # A copy, since the program may change what it is given.
            view = replace(message.view, foundations=dict(message.view.foundations))
            _keep(self._boards, message.race, replace(message, view=view))
        return message


def _keep(kept: dict[K, Any], key: K, value: object) -> None:
    kept.pop(key, None)
    kept[key] = value
    if len(kept) > MOST_KEPT:
        del kept[next(iter(kept))]


def _laid_over(board: Board, partial: PartialBoard) -> Board | None:
    try:
        rules = rules_for(board.game, board.options)
    except RulesError:
        return None
    piles = {f"t{number}": pile for number, pile in enumerate(board.view.tableau, start=1)}
    piles["w"] = board.view.waste
    for name, (kept, *cards) in partial.piles.items():
        piles[name] = (*piles[name][: int(kept)], *cast(list[str], cards))
    waste = piles.pop("w")
    fields = asdict(board.view) | partial.view | {"tableau": tuple(piles.values()), "waste": waste}
    view = msgspec.convert(fields, View)
    others = {name: getattr(partial, name) for name in ("status", "started_at", "ends_at")}
    changes = {name: value for name, value in others.items() if value is not UNSET}
    legal = legal_moves(rules, view)
    return replace(board, id=partial.id, seq=partial.seq, view=view, legal=legal, **changes)
