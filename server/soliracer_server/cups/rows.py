"""What is stored of cups."""

from typing import Any

import msgspec

from soliracer_client.protocol.common import UnratedBy
from soliracer_client.protocol.replies import CupEntry, CupFormat, CupRepeat, CupState, WhyCancelled
from soliracer_engine import rules_for

from ..core.codes import id_from
from ..core.words import duration, plural
from ..db.rows import Row
from ..races.fair_play import why_unrated
from ..races.lifecycle import make_terms
from ..races.store.rows import Terms


class CupRow(Row, kw_only=True):
    """`revision` counts changes to the cup, its entrants and its results.

    `opened` counts its rounds, and `race` is the one under way. `due_at` is when the schedule
    next looks at it, and is null once it is over. A cup in a `league` is private.
    `game_list` has its games with spaces between, and `house_rules` its `options` as JSON.
    One that `was_put_off` after it was `announced` is announced again.

    A `series` has the id of its first cup. Its times of day come from `anchor_at`, and this cup
    fills the one at `slot_at`, even if it was started early. `unplayed` counts the cups in a
    row before this one that were cancelled.
    """

    id: str
    revision: int = 0
    name: str
    game_list: str
    house_rules: str | None = None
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
    why_cancelled: WhyCancelled | None = None
    starts_at: int
    announced: bool = False
    was_put_off: bool = False
    opened: int = 0
    race: str | None = None
    next_round_at: int | None = None
    paused: bool = False
    due_at: int | None = None
    player_count: int = 0
    created_at: int
    changed_at: int
    finished_at: int | None = None
    repeat: CupRepeat | None
    time_zone: str
    series: str
    anchor_at: int
    slot_at: int
    unplayed: int = 0
    next_cup: str | None = None

    @property
    def games(self) -> list[str]:
        return self.game_list.split()

    @property
    def game(self) -> str:
        return self.games[0]

    @property
    def options(self) -> dict[str, Any]:
        return msgspec.json.decode(self.house_rules or "{}", type=dict[str, Any])

    def terms_of(self, round_number: int) -> Terms:
        game = self.games[(round_number - 1) % len(self.games)]
        return make_terms(game, self.options, self.time_limit_s, "time")

    @property
    def unrated_by(self) -> UnratedBy | None:
        """For all its rounds alike, although house rules may change only some of its games."""
        return (
            "house_rules" if self.house_rules else why_unrated(self.terms_of(1), self.show_boards_s)
        )

    @property
    def in_words(self) -> str:
        """For wherever the page does not draw it."""
        rounds = f"{plural(self.rounds, 'round')} of {duration(self.time_limit_s)}"
        kind = f"a knockout in up to {rounds}" if self.format == "knockout" else rounds
        house = " under house rules" if self.house_rules else ""
        titles = [rules_for(game).title for game in dict.fromkeys(self.games[: self.rounds])]
        return f"{' / '.join(titles)}{house}, {kind}."

    @property
    def next_id(self) -> str:
        """That of the next in its series, known ahead so that a calendar's entry keeps its id."""
        return id_from(f"after {self.id}")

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

    `seated` says that they have had a place in a round, and `has_left` that they went by
    themselves, which a readmission does not undo. `name` and `bot` are joined in.
    """

    player: str
    name: str
    bot: bool
    withdrew_in: int | None
    removed: bool
    seated: bool
    has_left: bool

    @property
    def entry(self) -> CupEntry:
        if self.removed:
            return "removed"
        return "entered" if self.withdrew_in is None else "left"
