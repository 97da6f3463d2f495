"""Lists, tables, charts and replays."""

from msgspec import Struct

from soliracer_engine import Options, View

from ..common import Division, HouseLevel, Kind, Message, Mode, RaceState
from .races import Standing


class RaceSummary(Struct, kw_only=True):
    """A race in a list. `own` is your entry, and `winner` the leader of a finished race.

    `winner_count` is how many share the first place.
    """

    race: str
    game: str
    options: Options
    cards: int
    kind: Kind
    mode: Mode
    state: RaceState
    host_name: str | None
    time_limit_s: int
    created_at: int
    closes_at: int | None
    league: str | None
    day: str | None
    player_count: int
    own: Standing | None
    winner: Standing | None
    winner_count: int
    rated: bool
    relaxed: bool
    host_is_bot: bool
    cup: str | None
    from_move: int | None


class Races(Message, kw_only=True):
    """A list of races. `more` says that another page follows."""

    races: list[RaceSummary]
    more: bool


class Table(Message, kw_only=True):
    """A page of standings. `player_count` counts the division, and `own` is your row.

    `voided` has the entries that were struck, without ranks, for the league's organiser alone.
    """

    race: str
    division: Division
    offset: int
    hidden: bool
    player_count: int
    standings: list[Standing]
    own: Standing | None
    voided: list[Standing]


class ScoreLine(Struct, kw_only=True):
    """`points` has an `[elapsed_ms, score]` for each change of a player's score."""

    player: str
    name: str
    bot: bool
    points: list[tuple[int, int]]


class Progress(Message, kw_only=True):
    """Scores over time, the leader first."""

    race: str
    hidden: bool
    lines: list[ScoreLine]


class TallyRow(Struct, kw_only=True):
    """More `wins` rank higher, and then more `cards`. All who share a first place have won.

    A house bot has a new id in each race, and `player` is its latest.
    """

    rank: int
    player: str
    name: str
    bot: bool
    house_level: HouseLevel | None
    wins: int
    played: int
    cards: int


class Tally(Message, kw_only=True):
    """The top 50 rows and your own, over the chain's last `races` that two or more finished."""

    race: str
    races: int
    standings: list[TallyRow]


class Frame(Struct, kw_only=True):
    """The view after `seq` moves. `move` led to it, and is null for the deal."""

    seq: int
    move: str | None
    elapsed_ms: int | None
    view: View


class Replay(Message, kw_only=True):
    """A page of a game's frames, out of `frame_count`."""

    race: str
    player: str | None
    frame_count: int
    frames: list[Frame]


class Share(Message, kw_only=True):
    """A few lines to paste into a chat. Your rank is one of `ranked`, and `url` is their link."""

    race: str
    text: str
    ranked: int
    url: str | None
