"""A new name, for a player or from the operator."""

from collections.abc import Iterable

from ..store import players, races
from ..store.database import Database
from ..store.race_edit import RaceEdit


async def rename_player(
    db: Database, player: str, name: str, closed_since: int = 0, also: Iterable[str] = ()
) -> set[str]:
    """Store the name, and mark the races that a server may hold in memory with the old one.

    Returns their codes.
    """
    async with db.transaction() as tx:
        await players.rename(tx, player, name)
    codes = {*await races.codes_entered_by(db, player, closed_since), *also}
    for code in codes:
        async with db.transaction() as tx:
            edit = await RaceEdit.lock(tx, code)
            await edit.note_rename(player)
            await edit.save()
    return codes
