"""The record of a finished race: all that is needed to replay and check it offline."""

from typing import Literal

import msgspec

from .ranking import Status, Tiebreak
from .rules import Options

MAX_MOVES = 10_000
"""Of one attempt, and of a winning line."""
MAX_PLAYERS = 200_000


class RecordRow(msgspec.Struct, kw_only=True):
    """One player's attempt. `elapsed_ms` has a time on the player's own clock for each move.

    A row with `second_look` has no `rank`, and follows all that have one.
    """

    player: str
    name: str
    bot: bool
    status: Status
    rank: int | None
    second_look: bool = False
    hinted: bool = False
    score: int
    score_ms: int | None = None
    score_seq: int | None = None
    started_at: int | None = None
    ends_at: int | None = None
    moves: list[str]
    elapsed_ms: list[int]


class Record(msgspec.Struct, kw_only=True):
    """A finished race. `players` are those who started, best first, and `player_count` counts them.

    `offset` is null in a whole record. In one page or one player's row, it is how many rows of
    the whole come before these. `solution` is the winning line of a winnable deal.
    `from_move` is how many first moves a practice game was given. A `relaxed` game has one
    player and no clock to beat, and `u` takes back any move.
    """

    format: Literal[1]
    race: str | None = None
    mode: Literal["live", "open"] | None = None
    game: str
    options: Options
    seed: str
    commitment: str
    tiebreak: Tiebreak
    time_limit_s: int
    starts_at: int | None = None
    closes_at: int | None = None
    solution: list[str] | None = None
    from_move: int | None = None
    relaxed: bool = False
    player_count: int
    offset: int | None = None
    next_page: int | None = None
    players: list[RecordRow]
