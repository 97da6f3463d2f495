"""A new name, for a player or from the operator."""

from collections.abc import Iterable

from ..store import players, races
from ..store.database import Database
from ..store.race_edit import RaceEdit

# Moves wait for the transaction on SQLite.
RACES_PER_TRANSACTION = 5


async def rename_player(
    db: Database, player: str, name: str, closed_since: int = 0, also: Iterable[str] = ()
) -> list[str]:
    """Store the name, and mark the races that a server may hold in memory with the old one.

    Returns their codes.
    """
    async with db.transaction() as tx:
        await players.rename(tx, player, name)
    codes = sorted({*await races.codes_entered_by(db, player, closed_since), *also})
    for start in range(0, len(codes), RACES_PER_TRANSACTION):
        async with db.transaction() as tx:
            for code in codes[start : start + RACES_PER_TRANSACTION]:
                edit = await RaceEdit.lock(tx, code)
                await edit.note_rename(player)
                await edit.save()
    return codes
