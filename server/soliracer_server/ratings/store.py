"""Ratings, and what each race did to them."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import astuple

from ..db.database import Reader, Transaction, fetch_one
from ..db.rows import Row, columns
from . import ladder_counts
from .model import Skill

SKILL = ", ".join(Skill._fields)


class Change(Row, kw_only=True):
    """A row for everyone in a finished rated race, though it `counted` only for some.

    `rating` and `races` are as they were afterwards. A void leaves a gain `withheld`. `entry` is
    an `Entry` as JSON, kept only if somebody was voided before the finish.
    """

    race: str
    player: str
    game: str
    finished_at: int
    counted: bool
    rating: int
    change: int
    withheld: bool = False
    races: int
    entry: str | None = None

    @property
    def kept(self) -> int:
        """What the race has added to the rating, as things stand."""
        return min(self.change, 0) if self.withheld else self.change

    @property
    def shown(self) -> dict[str, object]:
        return {"rating": self.rating, "rating_change": self.change}


_CHANGES = f"SELECT {columns(Change)} FROM rating_changes"


async def _by_first_column(db: Reader, sql: str, *args: object) -> dict[str, Skill]:
    rows = await db.fetch(tuple[str, float, float, int, int, int], sql, *args)
    return {row[0]: Skill(*row[1:]) for row in rows}


async def skills(db: Reader, game: str, players: Iterable[str]) -> dict[str, Skill]:
    """By player, for those who have one."""
    sql = f"SELECT player, {SKILL} FROM ratings WHERE game = $1 AND player {db.one_of('$2')}"
    return await _by_first_column(db, sql, game, list(players))


async def skills_of(db: Reader, player: str) -> dict[str, Skill]:
    """By game, the most raced first."""
    sql = f"SELECT game, {SKILL} FROM ratings WHERE player = $1 ORDER BY races DESC, game"
    return await _by_first_column(db, sql, player)


async def lock(tx: Transaction, game: str, is_bot: Mapping[str, bool]) -> None:
    """Add or lock these players' rows, in one order, so that two finishes cannot deadlock."""
    await tx.execute_many(
        f"""INSERT INTO ratings (player, game, bot, {SKILL}) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
        ON CONFLICT (player, game) DO UPDATE SET bot = $3""",
        [(player, game, is_bot[player], *Skill()) for player in sorted(is_bot)],
    )


async def drop_unraced(tx: Transaction, game: str, players: Iterable[str]) -> None:
    """The rows that `lock` added in vain."""
    sql = f"DELETE FROM ratings WHERE game = $1 AND races = 0 AND player {tx.one_of('$2')}"
    await tx.execute(sql, game, list(players))


async def save(
    tx: Transaction, game: str, new: Mapping[str, Skill], now: int, banned: Collection[str] = ()
) -> None:
    await tx.execute_many(
        """UPDATE ratings SET mu = $3, sigma = $4, races = $5, played = $6, tests = $7,
        raced_at = $8 WHERE player = $1 AND game = $2""",
        [(player, game, *skill, now) for player, skill in new.items()],
    )
    await ladder_counts.move(
        tx,
        game,
        {each: None if each in banned else ladder_counts.height(new[each]) for each in new},
    )


async def add_points(tx: Transaction, game: str, points: Mapping[str, int]) -> None:
    """Whoever has no rank, or is off the ladder, stays so."""
    sql = f"""SELECT player, height FROM ratings WHERE game = $1 AND player {tx.one_of("$2")}
        ORDER BY player {tx.for_update}"""
    moved = [player for player, more in points.items() if more]
    rows = await tx.fetch(tuple[str, int | None], sql, game, moved)
    sql = "UPDATE ratings SET mu = mu + $3 WHERE player = $1 AND game = $2"
    await tx.execute_many(sql, [(player, game, float(points[player])) for player in moved])
    await ladder_counts.move(
        tx, game, {who: at + points[who] for who, at in rows if at is not None}
    )


async def set_on_ladders(tx: Transaction, player: str, is_on: bool) -> None:
    sql = f"SELECT game, {SKILL} FROM ratings WHERE player = $1 ORDER BY game {tx.for_update}"
    for game, skill in (await _by_first_column(tx, sql, player)).items():
        await ladder_counts.move(tx, game, {player: ladder_counts.height(skill) if is_on else None})


async def forget(tx: Transaction, player: str) -> None:
    for table in ("ratings", "rating_changes"):
        await tx.execute(f"DELETE FROM {table} WHERE player = $1", player)


async def save_changes(tx: Transaction, changes: Sequence[Change]) -> None:
    await tx.execute_many(
        f"""INSERT INTO rating_changes ({columns(Change)})
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
        ON CONFLICT (race, player) DO UPDATE
        SET rating = $6, change = $7, withheld = $8, entry = $10""",
        [astuple(change) for change in changes],
    )


async def changes_in(db: Reader, race: str) -> list[Change]:
    return await db.fetch(Change, f"{_CHANGES} WHERE race = $1", race)


async def change_of(db: Reader, race: str, player: str) -> Change | None:
    return await fetch_one(db, Change, f"{_CHANGES} WHERE race = $1 AND player = $2", race, player)


async def points(
    db: Reader, player: str, game: str, rating: int, most: int
) -> list[tuple[int, int]]:
    """The time and the rating after each of the latest races, oldest first.

    Counted back from the present `rating`, so that a void or a restoration shows at its race.
    """
    sql = f"{_CHANGES} WHERE player = $1 AND game = $2 AND counted ORDER BY races DESC LIMIT $3"
    found = []
    for change in await db.fetch(Change, sql, player, game, most):
        found.append((change.finished_at, rating))
        rating -= change.kept
    return found[::-1]
