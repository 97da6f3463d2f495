"""What is stored. A row's fields are its columns, in order. None of these is ever sent as is."""

from typing import Literal

from msgspec import Struct

from soliracer_client.protocol.common import Level, Membership, Mode, RaceState
from soliracer_engine import Options, Rules, rules_for
from soliracer_engine.games import Draw
from soliracer_engine.ranking import Status, Tiebreak

Removal = Literal["left", "kicked", "voided"]
Ending = Literal["players", "clock", "host", "expiry"]


class Row(Struct, array_like=True, kw_only=True, gc=False):
    def __repr__(self) -> str:
        # Rows hold secret seeds and links, which must not reach a log by way of an error.
        return f"<{type(self).__name__}>"


def columns(row: type[Row], prefix: str = "") -> str:
    return ", ".join(prefix + name for name in row.__struct_fields__)


class PlayerRow(Row, kw_only=True):
    id: str
    name: str
    bot: bool
    token_hash: str | None
    created_at: int
    barred_at: int | None = None


class Terms(Row, kw_only=True):
    """What a league hands down to its tournaments, and a race to its rematch."""

    game: str
    draw: Draw
    redeals: int | None
    undo: bool
    time_limit_s: int
    tiebreak: Tiebreak
    blind: bool = False

    @property
    def options(self) -> Options:
        return Options(self.draw, self.redeals, self.undo)

    @property
    def rules(self) -> Rules:
        return rules_for(self.game, self.options)


class RaceRow(Terms, kw_only=True):
    """`revision` counts changes to the race and its entries, moves aside.

    `due_at` is when time alone next changes the race, and is null once it has finished.
    """

    code: str
    revision: int = 0
    mode: Mode
    state: RaceState
    seed: str
    seed_public: bool
    solution: str | None
    grade: Level | None
    countdown_s: int = 0
    listed: bool = False
    league: str | None = None
    day: str | None = None
    private: bool = False
    creator: str | None = None
    create_key: str | None = None
    host: str | None = None
    player_count: int = 0
    created_at: int
    starts_at: int | None = None
    closes_at: int | None = None
    due_at: int | None
    finished_at: int | None = None
    ended_by: Ending | None = None
    rematch: str | None = None


class Attempt(Row, kw_only=True):
    """A player's entry in a race. `revision` is the race's, when anything but a move changed it.

    `elapsed_ms` is the time of the last move. `name` is joined in from the player.
    """

    id: int
    race: str
    player: str
    bot: bool
    house: Level | None
    revision: int
    removed: Removal | None
    ready: bool
    status: Status
    started_at: int | None
    ends_at: int | None
    seq: int
    elapsed_ms: int
    score: int
    score_ms: int
    score_seq: int
    name: str

    @property
    def ended(self) -> bool:
        return self.status not in ("waiting", "playing")


class Step(Struct, array_like=True, gc=False):
    """The moves of one request, joined by spaces, and the attempt as they leave it."""

    attempt: int
    from_seq: int
    seq: int
    moves: str
    elapsed_ms: int
    score: int
    score_ms: int
    score_seq: int
    status: Status


class LoggedStep(Row, kw_only=True):
    attempt: int
    from_seq: int
    moves: str
    elapsed_ms: int
    score: int


class LeagueRow(Terms, kw_only=True):
    """A public league has no organiser and no links."""

    id: str
    name: str
    time_zone: str
    public: bool
    approval: bool
    best_days: int | None
    organiser: str | None = None
    invite_link: str | None = None
    view_link: str | None = None
    creator: str | None = None
    create_key: str | None = None
    created_at: int
    ended_at: int | None = None


class MemberRow(Row, kw_only=True):
    player: str
    name: str
    bot: bool
    membership: Membership
