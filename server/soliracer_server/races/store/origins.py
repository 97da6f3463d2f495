"""The keyed hashes by which twins are known. A race's are deleted when it finishes."""

from ...core.codes import new_secret
from ...db.database import Reader, Transaction, fetch_count, fetch_texts

_SEATED = "a.race = o.race AND a.player = o.player AND (a.removed IS NULL OR a.dealt)"


async def shared_key(tx: Transaction) -> str:
    await tx.execute("INSERT INTO origin_key VALUES (1, $1) ON CONFLICT DO NOTHING", new_secret())
    [key] = await fetch_texts(tx, "SELECT secret FROM origin_key")
    return key


async def note(tx: Transaction, race: str, player: str, origin: str | None) -> None:
    if origin:
        sql = """INSERT INTO origins VALUES ($1, $2, $3)
            ON CONFLICT (race, player) DO UPDATE SET origin_hash = $2"""
        await tx.execute(sql, race, origin, player)


async def note_new(tx: Transaction, race: str, origins: dict[str, str]) -> None:
    """For at most a live race's players, who keep any origin that they have."""
    rows = ", ".join(f"($1, ${2 * n + 2}, ${2 * n + 3})" for n in range(len(origins)))
    values = [value for player, origin in origins.items() for value in (origin, player)]
    await tx.execute(f"INSERT INTO origins VALUES {rows} ON CONFLICT DO NOTHING", race, *values)


async def forget(tx: Transaction, race: str) -> None:
    await tx.execute("DELETE FROM origins WHERE race = $1", race)


async def has_another(db: Reader, race: str, player: str, origin: str) -> bool:
    sql = "SELECT count(*) FROM origins WHERE origin_hash = $1 AND race = $2 AND player <> $3"
    return await fetch_count(db, sql, origin, race, player) > 0


async def twins_in(db: Reader, race: str) -> set[str]:
    sql = f"""SELECT player FROM (
            SELECT o.player, count(*) OVER (PARTITION BY o.origin_hash) AS alike
            FROM origins o JOIN attempts a ON {_SEATED} WHERE o.race = $1
        ) seated WHERE alike > 1"""
    return set(await fetch_texts(db, sql, race))


async def lobbies_with(db: Reader, origin: str | None, player: str, among: set[str]) -> list[str]:
    """Those of these races that seat a twin of `player`."""
    sql = f"""SELECT o.race FROM origins o CROSS JOIN attempts a
        WHERE o.race {db.one_of("$3")} AND o.origin_hash = $1 AND o.player <> $2 AND {_SEATED}"""
    return await fetch_texts(db, sql, origin, player, list(among)) if origin and among else []
