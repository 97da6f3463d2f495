"""The stock of secret deals for which a win is known."""

from soliracer_engine import Rules

from ..db.database import Reader, Transaction, fetch_one

MOST_KEPT = 500


def key(rules: Rules) -> str:
    options = rules.options
    return f"{rules.game} draw={options.draw} redeals={options.redeals} undo={options.undo}"


async def counts(db: Reader) -> dict[str, int]:
    """How many deals are ready for each `key`."""
    return dict(await db.fetch(tuple[str, int], "SELECT rules, count(*) FROM deals GROUP BY rules"))


async def add(tx: Transaction, rules: Rules, seed: str, solution: str) -> None:
    sql = "INSERT INTO deals (rules, seed, solution) VALUES ($1, $2, $3)"
    await tx.execute(sql, key(rules), seed, solution)
    # Deals for house rules that nobody asks for again would pile up.
    await tx.execute(
        "DELETE FROM deals WHERE id NOT IN (SELECT id FROM deals ORDER BY id DESC LIMIT $1)",
        MOST_KEPT,
    )


async def take(tx: Transaction, rules: Rules) -> tuple[str, str] | None:
    """Remove a deal from the stock, and return its seed and solution."""
    sql = (
        f"SELECT id, seed, solution FROM deals WHERE rules = $1 ORDER BY id LIMIT 1 {tx.for_update}"
    )
    found = await fetch_one(tx, tuple[int, str, str], sql, key(rules))
    if found is None:
        return None
    await tx.execute("DELETE FROM deals WHERE id = $1", found[0])
    return found[1:]
