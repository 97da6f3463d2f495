"""Changing a race and its entries, under the lock of the race's row.

Moves take no such lock. They meet an edit at the attempt's own row: a move needs the status
`playing`, and a race finishes only once no attempt has it, so a finish cannot overtake a move.
"""

from copy import copy
from typing import Literal, Self

from soliracer_client.protocol.common import CutShort, HouseLevel

from ...core.peer import Identity
from ...db.database import Transaction, fetch_count
from ...db.rows import insert, update
from ...players.store import NAMES
from . import races
from .rows import RaceRow, Removal


class RaceEdit:
    """Change `race` in place, and entries through the methods; then `save`."""

    def __init__(self, tx: Transaction, race: RaceRow) -> None:
        self.tx = tx
        self.race = race
        self._before = copy(race)
        self._touched = False

    @classmethod
    async def lock(cls, tx: Transaction, code: str) -> Self:
        race = await races.get(tx, code, lock=True)
        assert race is not None, "races are never deleted"
        return cls(tx, race)

    @classmethod
    async def add(cls, tx: Transaction, race: RaceRow) -> Self | None:
        """None if the race's code, key or day is taken."""
        return cls(tx, race) if await insert(tx, "races", race) else None

    async def save(self) -> None:
        if self._touched or self.race != self._before:
            self.race.revision += 1
            await update(self.tx, "races", "code", self._before, self.race)

    def touch(self) -> None:
        """Make every server look at the race again, although its row is as it was."""
        self._touched = True

    async def enter(self, player: Identity, house: HouseLevel | None = None) -> None:
        """Add an entry, or bring back one that left."""
        self.race.has_house_bots |= house is not None
        self.race.player_count += await self._run(
            """INSERT INTO attempts (race, revision, player, bot, house, ready)
            VALUES ($1, $2, $3, $4, $5, $6)
            ON CONFLICT (player, race) DO UPDATE SET removed = NULL, ready = $6, revision = $2
            WHERE attempts.removed = 'left'""",
            player.id,
            player.bot,
            house,
            house is not None,
        )

    async def enter_all(self, players: list[str]) -> None:
        """Fill a new race, in one statement."""
        self.race.player_count += await self._run(
            f"""INSERT INTO attempts (race, revision, player, bot, ready)
            SELECT $1, $2, id, bot, FALSE FROM {NAMES} p WHERE id {self.tx.one_of("$3")}""",
            players,
        )

    async def remove(self, player: str, why: Removal) -> None:
        self.race.player_count -= await self._set(player, "removed = $4", "removed IS NULL", why)
        # One who has left could otherwise come back.
        await self._set(player, "removed = $4", "removed = 'left'", why)

    async def await_rematch(self, player: Identity, waiting: bool) -> None:
        """Such an entry has no part in this race. `ready` says that it still waits."""
        await self._run(
            """INSERT INTO attempts (race, revision, player, bot, ready, removed)
            VALUES ($1, $2, $3, $4, $5, 'late')
            ON CONFLICT (player, race) DO UPDATE SET removed = 'late', ready = $5, revision = $2
            WHERE attempts.removed = 'left' OR (attempts.removed = 'late' AND attempts.ready <> $5)
            """,
            player.id,
            player.bot,
            waiting,
        )

    async def readmit(self, player: str) -> None:
        """Let one who was kicked enter again."""
        await self._set(player, "removed = 'left'", "removed = 'kicked'")

    async def restore(self, player: str) -> None:
        self.race.player_count += await self._set(player, "removed = NULL", "removed = 'voided'")

    async def suspend(self, player: str) -> None:
        """End an attempt for a void, in a way that `resume` can take back."""
        await self._set(player, "status = 'resigned', cut_short = 'void'", "status = 'playing'")

    async def resume(self, player: str, now: int) -> None:
        change = "status = 'playing', cut_short = NULL"
        await self._set(player, change, "cut_short = 'void' AND ends_at > $4", now)
        if self.race.mode == "live":
            await self.begin_everyone()

    async def set_twin(self, player: str, twin: str | None) -> None:
        await self._set(player, "twin = $4", "TRUE", twin)

    async def set_second_look(self, player: str, second_look: bool) -> None:
        await self._set(player, "second_look = $4", "second_look <> $4", second_look)

    async def mark_machine(self, player: str) -> None:
        await self._set(player, "bot = TRUE, machine = TRUE", "NOT bot AND status = 'playing'")

    async def mark_late(self, player: str) -> None:
        await self._set(player, "came_late = TRUE", "NOT dealt AND status = 'playing'")

    async def note_hinted(self, player: str) -> None:
        await self._set(player, "hinted = TRUE", "NOT hinted")

    async def set_ready(self, player: str, ready: bool) -> None:
        await self._set(player, "ready = $4", "ready <> $4", ready)

    async def begin(self, player: str, started_at: int, ends_at: int) -> None:
        change = "status = $4, started_at = $5, ends_at = $6"
        status = self._first_status()
        await self._set(player, change, "status = 'waiting'", status, started_at, ends_at)

    async def begin_from(self, player: str, moves: list[str], score: int, score_seq: int) -> None:
        """Begin a new race of one, whose countdown has started, with these moves made."""
        race = self.race
        race.state, race.due_at, race.from_move = "running", race.closes_at, len(moves)
        await self.begin_everyone()
        if moves:
            sql = """INSERT INTO steps (attempt, from_seq, moves, elapsed_ms, score)
                SELECT id, 0, $3, 0, $4 FROM attempts WHERE race = $1 AND player = $2
                RETURNING id"""
            step = await fetch_count(self.tx, sql, race.code, player, " ".join(moves), score)
            change = "last_step = $4, seq = $5, score = $6, score_seq = $7"
            await self._set(player, change, "TRUE", step, len(moves), score, score_seq)

    async def begin_relaxed(self) -> None:
        race = self.race
        race.state, race.starts_at, race.due_at = "running", race.created_at, None
        race.closes_at = race.created_at + race.time_limit_s * 1000
        await self.begin_everyone()

    async def skip_pause(self, player: str, idle_since: int, now: int) -> None:
        """Leave the time since the last move out of the clock, if that was before `idle_since`."""
        condition = "status = 'playing' AND started_at + elapsed_ms < $4"
        change = "started_at = CAST($5 AS BIGINT) - elapsed_ms"
        await self._set(player, change, condition, idle_since, now)

    async def set_deadline(self, player: str, ends_at: int) -> None:
        self.race.closes_at = ends_at
        await self._set(player, "ends_at = $4", "ends_at <> $4", ends_at)

    async def resign(
        self, player: str, status: Literal["resigned", "timeout"] = "resigned"
    ) -> None:
        change = "status = $4, dealt = $5"
        await self._set(player, change, "status = 'playing'", status, self.race.notes_dealing)

    async def begin_everyone(self) -> None:
        await self._run(
            """UPDATE attempts SET status = $5, revision = $2, started_at = $3, ends_at = $4
            WHERE race = $1 AND status = 'waiting' AND removed IS NULL""",
            self.race.starts_at,
            self.race.closes_at,
            self._first_status(),
        )

    def _first_status(self) -> str:
        """A deal may have no move at all."""
        return self.race.opening().status

    async def time_out(self, ends_by: int, limit: int) -> None:
        await self._time_out("ends_at <= $5", None, limit, ends_by)

    async def time_out_idle(self, house_too: bool = False) -> None:
        await self._time_out("(house IS NULL OR $5)", "idle", self.race.player_count, house_too)

    async def time_out_absent(self) -> None:
        """Those in a cup's round who have yet to be sent their board."""
        await self._time_out("NOT dealt", "absent", self.race.player_count)

    async def _time_out(
        self, condition: str, why: CutShort | None, limit: int, *args: object
    ) -> None:
        await self._run(
            f"""UPDATE attempts SET status = 'timeout', cut_short = $4, revision = $2 WHERE id IN (
                SELECT id FROM attempts WHERE race = $1 AND status = 'playing' AND {condition}
                ORDER BY id LIMIT $3 {self.tx.for_update})""",
            limit,
            why,
            *args,
        )

    async def _set(self, player: str, change: str, condition: str, *args: object) -> int:
        return await self._run(
            f"""UPDATE attempts SET revision = $2, {change}
            WHERE race = $1 AND player = $3 AND {condition}""",
            player,
            *args,
        )

    async def _run(self, sql: str, *args: object) -> int:
        changed = await self.tx.execute(sql, self.race.code, self.race.revision + 1, *args)
        self._touched |= changed > 0
        return changed
