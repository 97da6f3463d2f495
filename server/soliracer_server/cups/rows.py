"""What is stored of cups."""

from soliracer_client.protocol.common import CupFormat, CupRepeat, CupState
from soliracer_client.protocol.replies import CupEntry
from soliracer_engine import Rules, rules_for

from ..db.rows import Row


class CupRow(Row, kw_only=True):
    """`revision` counts changes to the cup, its entrants and its results.

    `opened` counts its rounds, and `race` is the one under way. `due_at` is when the schedule
    next looks at it, and is null once it is over. A cup in a `league` is private.

    A `series` has the id of its first cup. Its times of day come from `anchor_at`, and this cup
    fills the one at `slot_at`, even if it was started early. `unplayed` counts the cups in a
    row before this one that were cancelled.
    """

    id: str
    revision: int = 0
    name: str
    game: str
    format: CupFormat
    rounds: int
    time_limit_s: int
    break_s: int
    winnable: bool
    show_boards_s: int | None
    listed: bool
    league: str | None
    creator: str
    create_key: str | None
    state: CupState = "waiting"
    starts_at: int
    announced: bool = False
    opened: int = 0
    race: str | None = None
    next_round_at: int | None = None
    paused: bool = False
    due_at: int | None = None
    player_count: int = 0
    created_at: int
    finished_at: int | None = None
    repeat: CupRepeat | None
    time_zone: str
    series: str
    anchor_at: int
    slot_at: int
    unplayed: int = 0
    next_cup: str | None = None

    @property
    def rules(self) -> Rules:
        return rules_for(self.game)

    @property
    def path(self) -> str:
        return f"/c/{self.id}"

    @property
    def is_over(self) -> bool:
        return self.state in ("finished", "cancelled")

    @property
    def played(self) -> int:
        return self.opened - (self.race is not None)


class Entrant(Row, kw_only=True):
    """`withdrew_in` is the first round that had not finished when they left or were removed.

    `seated` says that they have had a place in a round. `name` and `bot` are joined in.
    """

    player: str
    name: str
    bot: bool
    withdrew_in: int | None
    removed: bool
    seated: bool

    @property
    def entry(self) -> CupEntry:
        if self.removed:
            return "removed"
        return "entered" if self.withdrew_in is None else "left"
