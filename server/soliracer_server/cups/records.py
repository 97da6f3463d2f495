"""The record of a finished cup: all that is needed to check its table offline."""

from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from soliracer_client.protocol.replies import CupFormat, CupStanding

R = TypeVar("R")


class RecordedEntrant(Struct, kw_only=True):
    """`withdrew_in` is the first round that had not finished when they left or were removed."""

    player: str
    name: str
    bot: bool
    withdrew_in: int | None
    removed: bool


class RecordedRound(Struct, Generic[R], kw_only=True):
    """`absent` were never sent the board. A very large cup leaves some rounds' `record` out."""

    race: str
    commitment: str
    absent: list[str]
    record: R | None


class CupRecord(Struct, Generic[R], kw_only=True):
    """`rounds` is how many were planned, and `races` has those that were played.

    A record that has no `games` is of `game` throughout.
    """

    cup_record: Literal[1]
    cup: str
    name: str
    game: str
    games: list[str] | None = None
    options: dict[str, Any] = {}
    format: CupFormat
    rounds: int
    time_limit_s: int
    starts_at: int
    entrants: list[RecordedEntrant]
    standings: list[CupStanding]
    races: list[RecordedRound[R]]
