"""The stock of secret deals for which a win is known. Some are reserved for scheduled races."""

from collections import Counter

from soliracer_engine import Rules

from ..db.database import Reader, Transaction, fetch_one
from .limits import MOST_KEPT


async def counts(db: Reader) -> Counter[tuple[str, bool]]:
    """How many deals are ready, by the key of their rules and whether they are reserved."""
    sql = "SELECT rules, reserved, count(*) FROM deals GROUP BY rules, reserved"
    rows = await db.fetch(tuple[str, int, int], sql)
    return Counter({(key, bool(reserved)): count for key, reserved, count in rows})


async def has(db: Reader, rules: Rules, scheduled: bool) -> bool:
    sql = "SELECT id FROM deals WHERE rules = $1 AND reserved <= $2 LIMIT 1"
    return bool(await db.fetch(tuple[int], sql, rules.key, int(scheduled)))


async def add(
    tx: Transaction, rules: Rules, seed: str, solution: str, reserved: bool = False
) -> None:
    sql = "INSERT INTO deals (rules, seed, solution, reserved) VALUES ($1, $2, $3, $4)"
    await tx.execute(sql, rules.key, seed, solution, int(reserved))
    await _trim(tx, reserved)


async def reserve(tx: Transaction, rules: Rules) -> None:
    """Keep the oldest of the deals that anyone may take for scheduled races."""
    await tx.execute(
        "UPDATE deals SET reserved = 1"
        " WHERE id = (SELECT min(id) FROM deals WHERE rules = $1 AND reserved = 0)",
        rules.key,
    )
    await _trim(tx, reserved=True)


async def _trim(tx: Transaction, reserved: bool) -> None:
    """Deals for house rules that nobody asks for again would pile up."""
    await tx.execute(
        "DELETE FROM deals WHERE reserved = $1 AND id <="
        " (SELECT id FROM deals WHERE reserved = $1 ORDER BY id DESC LIMIT 1 OFFSET $2)",
        int(reserved),
        MOST_KEPT,
    )


async def take(tx: Transaction, rules: Rules, scheduled: bool) -> tuple[str, str] | None:
    """Remove a deal from the stock, and return its seed and solution."""
    sql = (
        "SELECT id, seed, solution FROM deals WHERE rules = $1 AND reserved <= $2"
        f" ORDER BY id LIMIT 1 {tx.for_update}"
    )
    found = await fetch_one(tx, tuple[int, str, str], sql, rules.key, int(scheduled))
    if found is None:
        return None
    await tx.execute("DELETE FROM deals WHERE id = $1", found[0])
    return found[1:]
