"""Races, from the lobby to the last move."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from soliracer_engine import GAMES, Options, View
from soliracer_engine.picture import Picture, Pictured
from soliracer_engine.ranking import Status, Tiebreak

from ..common import CutShort, Event, HouseLevel, Kind, Level, Mode, RaceState, UnratedBy


class Standing(Struct, kw_only=True, gc=False):
    """A player's row. `division_rank` is the rank among bots for a bot, and among humans otherwise.

    Both ranks are null before the player starts, for a second look, and in a `hidden` table. A
    house bot's row has its `house_level`. `moved_at` is the time of the last move, or of the
    start. A live race's rows have `online`, and a finished rated race's have `rating` and
    `rating_change`.

    `twin`, `machine_pace`, `came_late` and `second_look` are there if that rule of fair play
    touches the row. `hinted` says that the player took a hint, and `cut_short` why an attempt
    ended before its time.
    """

    rank: int | None
    division_rank: int | None
    player: str
    name: str
    bot: bool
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
    twin: Literal[True] | UnsetType = UNSET
    machine_pace: Literal[True] | UnsetType = UNSET
    second_look: Literal[True] | UnsetType = UNSET
    came_late: Literal[True] | UnsetType = UNSET
    hinted: Literal[True] | UnsetType = UNSET
    cut_short: CutShort | UnsetType = UNSET


class Latecomer(Struct):
    """Somebody who came after the start, and waits for the rematch."""

    player: str
    name: str
    bot: bool


class Race(Event, kw_only=True):
    """A race, with its top 50 rows and your own. Also an event whenever the race itself changes.

    `cards` is the score of a win. `hidden` says that a blind league withholds rivals' rows from
    you. `removed` says why you have no row, if you once had one. `rematch` is the next race's
    code. `league` and `day` (`2026-03-29`) are set for a daily. In a rematch,
    `founder` is the host of the chain's first race, who has a host's powers.

    `unrated_by` says why a race that would be `rated` is not. `outage_ms` is how long outages have
    stopped your clock. `second_look` says that you have no rank here, or would have none if you
    started. A practice game began after `from_move` moves. In a `relaxed` game,
    `time_limit_s` is how long it waits for a move.
    """

    race: str
    game: str
    options: Options
    cards: int
    kind: Kind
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
    host_online: bool
    founder: str | None
    rated: bool
    relaxed: bool
    unrated_by: UnratedBy | None
    show_boards_s: int | None
    cup: str | None
    starts_by_itself: bool
    outage_ms: int
    second_look: bool
    from_move: int | None
    awaiting_rematch: list[Latecomer]


class Board(Event, Pictured, kw_only=True):
    """Your game after `seq` moves, all of them committed. `legal` has every legal move but `u`.

    Also an event: when your attempt begins or times out, after a `join` once it has begun, after
    an outage has moved your clock, and after a move on another of your connections.
    """

    race: str
    game: str
    options: Options
    seq: int
    view: View
    legal: list[str]
    status: Status
    started_at: int
    ends_at: int

    def _picture(self) -> Picture:
        rows = GAMES[self.game].rows if self.game in GAMES else ()
        return Picture(self.view, f"{self.game} at seq {self.seq}", self.legal, rows)


class Standings(Event, kw_only=True):
    """An event, a few times a second at most: the top 50 rows and your own, best first."""

    race: str
    hidden: bool
    player_count: int
    standings: list[Standing]
    host_online: bool
