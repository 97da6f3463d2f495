"""What the server sends. A reply has its request's `id`; an event has none."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from soliracer_engine import Options, View
from soliracer_engine.ranking import Status, Tiebreak

from .common import Division, ErrorCode, Level, Membership, Message, Mode, RaceState


class Error(Message, kw_only=True):
    """A refusal, which changed nothing. After `unavailable` the outcome may be unknown: resend."""

    code: ErrorCode
    message: str
    retry_after_ms: int | UnsetType = UNSET


class Limits(Struct, frozen=True, kw_only=True):
    """What the server allows. Null means that the operator has lifted that limit."""

    frame_bytes: int
    nesting: int
    hello_s: int
    moves_per_request: int
    moves_per_attempt: int
    moves_per_s: int | None
    requests_per_s: int | None
    time_limit_s: int
    countdown_s: int
    closes_in_s: int
    players_per_live_race: int
    players_per_open_race: int
    house_bots_per_race: int
    races_per_player: int | None
    races_per_connection: int
    leagues_per_player: int | None
    members_per_league: int


class Welcome(Message, kw_only=True):
    """Who you are. Keep `token` secret, and send it in `hello` to come back as the same player.

    `public_url` is the address at which others can open the page, if the server knows one.
    """

    player: str
    name: str
    bot: bool
    token: str
    now: int
    limits: Limits
    public_url: str | None


class Pong(Message, kw_only=True):
    """The server's clock."""

    now: int


class Ok(Message, kw_only=True):
    """Done, with nothing to tell."""


class Standing(Struct, kw_only=True, gc=False):
    """A player's row. `division_rank` is the rank among bots for a bot, and among humans otherwise.

    Both ranks are null before the player starts, and in a `hidden` table. `house` is the level
    of a house bot. `moved_at` is the time of the last move, or of the start.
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


class Race(Message, kw_only=True):
    """A race, with its top 50 rows and your own. Also an event whenever the race itself changes.

    `cards` is the score of a win. `hidden` says that a blind league withholds rivals' rows from
    you. `removed` says why you have no row, if you once had one. `rematch` is the next race's
    code. `league` and `day` (`2026-03-29`) are set for a daily tournament.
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


class Board(Message, kw_only=True):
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


class Standings(Message, kw_only=True):
    """An event, a few times a second at most: the top 50 rows and your own, best first."""

    race: str
    hidden: bool
    player_count: int
    standings: list[Standing]


class RaceSummary(Struct, kw_only=True):
    """A race in a list. `own` is your entry, and `winner` the leader of a finished race."""

    race: str
    game: str
    options: Options
    cards: int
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
    """A few lines to paste into a chat."""

    race: str
    text: str


class League(Message, kw_only=True):
    """A league as you may see it. `today` is the date in its time zone, until `next_day_at`.

    `invite_link` is sent to the organiser alone, and `view_link` to members. `streak` is how many
    days running you have played, up to today or yesterday.
    """

    league: str
    name: str
    game: str
    options: Options
    time_limit_s: int
    tiebreak: Tiebreak
    time_zone: str
    public: bool
    approval: bool
    blind: bool
    best_days: int | None
    organiser: str | None
    ended: bool
    today: str
    next_day_at: int
    membership: Membership | None
    invite_link: str | None
    view_link: str | None
    streak: int
    best_streak: int


class Leagues(Message, kw_only=True):
    """A list of leagues."""

    leagues: list[League]


class Member(Struct, kw_only=True):
    """A player in a private league."""

    player: str
    name: str
    bot: bool
    membership: Membership


class Members(Message, kw_only=True):
    """A private league's members, in the order in which they came."""

    league: str
    members: list[Member]


class SeasonRow(Struct, kw_only=True):
    """`points` adds up the matchpoints, 0 to 100 a day, of the days `counted` out of `days`."""

    rank: int
    player: str
    name: str
    bot: bool
    points: float
    days: int
    counted: int


class Season(Message, kw_only=True):
    """A page of one division's table for a month, over the `days` that have finished."""

    league: str
    month: str
    division: Literal["humans", "bots"]
    days: int
    offset: int
    player_count: int
    standings: list[SeasonRow]
    own: SeasonRow | None
