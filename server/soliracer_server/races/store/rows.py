"""What is stored of races, attempts and moves."""

from typing import Literal

from soliracer_client.protocol.common import (
    CutShort,
    HouseLevel,
    Kind,
    Level,
    Mode,
    RaceState,
    UnratedBy,
)
from soliracer_engine import Options, Position, Rules, deal, rules_for
from soliracer_engine.ranking import Status, Tiebreak

from ...db.rows import Row
from ..kinds import KINDS, Allows

Removal = Literal["left", "kicked", "voided", "late"]
"""One who is `late` came after the start, and waits for the rematch."""
Ending = Literal["players", "clock", "host", "expiry"]


class Terms(Row, kw_only=True):
    """What a league hands down to its dailies, and a race to its rematch."""

    game: str
    house_rules: str
    time_limit_s: int
    tiebreak: Tiebreak
    blind: bool = False

    @property
    def options(self) -> Options:
        return Options.from_json(self.house_rules)

    @property
    def rules(self) -> Rules:
        return rules_for(self.game, self.options)


class RaceRow(Terms, kw_only=True):
    """`revision` counts changes to the race and its entries, moves aside.

    `due_at` is when time alone next changes the race, and is null once it has finished. A race
    that the server opens has no `creator`, and never has a host. A rematch has the code and the
    host of the first race in its `chain` and `founder`. Every outage up to `resumed_at` has been
    made up for, and `stood_ms` is how long they have stopped a live race's clock.

    A relaxed game never has a `due_at`. So however many lie open, they keep no pulse, meet no
    outage, and are in no search for unfinished races. It lapses at `closes_at`.
    """

    code: str
    revision: int = 0
    kind: Kind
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
    rated: bool = False
    show_boards_s: int | None = None
    cup: str | None = None
    chain: str | None = None
    founder: str | None = None
    unrated_by: UnratedBy | None = None
    resumed_at: int = 0
    stood_ms: int = 0
    from_move: int | None = None
    has_house_bots: bool = False
    """It stays when they are removed."""

    @property
    def allows(self) -> Allows:
        return KINDS[self.kind]

    @property
    def relaxed(self) -> bool:
        return self.kind == "relaxed"

    def opening(self) -> Position:
        return deal(self.game, self.seed, self.options, relaxed=self.relaxed)

    def deadline_of(self, attempt: "Attempt") -> int:
        """A move stores no deadline, so in a relaxed game `ends_at` lags until an edit."""
        assert attempt.started_at is not None and attempt.ends_at is not None
        if self.relaxed:
            return attempt.started_at + attempt.elapsed_ms + self.time_limit_s * 1000
        return attempt.ends_at

    @property
    def is_solo(self) -> bool:
        return self.mode == "live" and self.player_count == 1 and not self.rated

    @property
    def is_public_daily(self) -> bool:
        return self.kind == "daily" and not self.private

    @property
    def notes_dealing(self) -> bool:
        """Ratings, cups and the delay of live boards, need to know who has been sent the deal."""
        return self.rated or self.kind == "cup" or self.show_boards_s is not None


class Attempt(Row, kw_only=True):
    """A player's entry in a race. `revision` is the race's, when anything but a move changed it.

    `elapsed_ms` is the time of the last move. `name` is joined in from the player. `dealt` is
    kept if the race `notes_dealing`, and is committed before the player sees a card. `stood_ms` is
    how long outages have stopped its clock. `twin` is "joined" if the twin came after the deal.
    A `machine` has played at a machine's pace, which has set `bot`.
    """

    id: int
    race: str
    player: str
    bot: bool
    house: HouseLevel | None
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
    dealt: bool = False
    stood_ms: int = 0
    twin: Literal["twin", "joined"] | None = None
    machine: bool = False
    second_look: bool = False
    came_late: bool = False
    hinted: bool = False
    cut_short: CutShort | None = None
    name: str

    @property
    def ended(self) -> bool:
        return self.status not in ("waiting", "playing")

    @property
    def is_declared_bot(self) -> bool:
        return self.bot and not self.machine


class LoggedStep(Row, kw_only=True):
    attempt: int
    from_seq: int
    moves: str
    elapsed_ms: int
    score: int
