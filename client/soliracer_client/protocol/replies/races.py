"""Races, from the lobby to the last move."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from soliracer_engine import Options, View
from soliracer_engine.picture import Picture, Pictured
from soliracer_engine.ranking import Status, Tiebreak

from ..common import Event, HouseLevel, Level, Mode, RaceState


class Standing(Struct, kw_only=True, gc=False):
    """A player's row. `division_rank` is the rank among bots for a bot, and among humans otherwise.

    Both ranks are null before the player starts, and in a `hidden` table. A house bot's row has
    its `house_level`, and `house` says the same, except that a master is `hard` there.
    `moved_at` is the time of the last move, or of the start. A live race's
    rows have `online`, and a finished rated race's have `rating` and `rating_change`.
    """

    rank: int | None
    division_rank: int | None
    player: str
    name: str
    bot: bool
    house: Level | None
    ready: bool
    score: int
    score_ms: int
    score_seq: int
    moves: int
    moved_at: int | None
    status: Status
    house_level: HouseLevel | UnsetType = UNSET
    online: bool | UnsetType = UNSET
    rating: int | UnsetType = UNSET
    rating_change: int | UnsetType = UNSET


class Race(Event, kw_only=True):
    """A race, with its top 50 rows and your own. Also an event whenever the race itself changes.

    `cards` is the score of a win. `hidden` says that a blind league withholds rivals' rows from
    you. `removed` says why you have no row, if you once had one. `rematch` is the next race's
    code. `league` and `day` (`2026-03-29`) are set for a daily tournament. In a rematch,
    `founder` is the host of the chain's first race, who has a host's powers.
    """

    race: str
    game: str
    options: Options
    cards: int
    mode: Mode
    state: RaceState
    host: str | None
    time_limit_s: int
    countdown_s: int
    tiebreak: Tiebreak
    starts_at: int | None
    closes_at: int | None
    commitment: str
    seed: str | None
    seed_public: bool
    winnable: bool
    grade: Level | None
    listed: bool
    league: str | None
    day: str | None
    ended_by: Literal["players", "clock", "host", "expiry"] | None
    rematch: str | None
    removed: Literal["left", "kicked", "voided"] | None
    hidden: bool
    player_count: int
    standings: list[Standing]
    host_online: bool = False
    founder: str | None = None
    rated: bool = False
    show_boards_s: int | None = None
    cup: str | None = None
    starts_by_itself: bool = False


class Board(Event, Pictured, kw_only=True):
    """Your game after `seq` moves, all of them committed. `legal` has every legal move but `u`.

    Also an event: when your attempt begins or times out, after a `join` once it has begun, and
    after a move on another of your connections.
    """

    race: str
    game: str
    options: Options
    seq: int
    view: View
    legal: list[str]
    status: Status
    started_at: int = 0
    ends_at: int

    def _picture(self) -> Picture:
        return Picture(self.view, f"{self.game} at seq {self.seq}", self.legal)


class Standings(Event, kw_only=True):
    """An event, a few times a second at most: the top 50 rows and your own, best first."""

    race: str
    hidden: bool
    player_count: int
    standings: list[Standing]
    host_online: bool = False
