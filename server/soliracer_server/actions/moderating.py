"""What the operator does to a player. Each action can be repeated, and finishes a broken-off one.

Running servers need no telling: they poll for barred players and for changed races.
"""

import unicodedata
from copy import copy

from ..logic.codes import read_id
from ..logic.names import clean_name
from ..refusal import Refusal
from ..site import Site
from ..store import leagues, players
from ..store.rows import PlayerRow
from ..store.scrubbing import scrub_players
from .editing import editing
from .leaving import leave_race
from .renaming import rename_player

ERASED_NAME = "Erased player"


def is_erased(player: PlayerRow) -> bool:
    return player.token_hash is None and player.barred_at is not None


def _plain(text: str) -> str:
    """Without letter case, accents or spaces."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(char for char in letters if unicodedata.category(char)[0] not in "MZC")


async def find(site: Site, text: str) -> list[PlayerRow]:
    """Players with this id or with `text` in their name: whole names first, then the newest."""
    wanted = _plain(text)
    found = [
        player
        async for player in players.everyone(site.db)
        if wanted in _plain(player.name) or wanted == player.id
    ]
    return sorted(found, key=lambda player: (_plain(player.name) != wanted, -player.created_at))


async def player_with_id(site: Site, typed: str, *, or_erased: bool = False) -> PlayerRow:
    player = await players.get(site.db, read_id(typed))
    if player is None:
        raise Refusal(
            "not_found",
            f"No player has the id {typed[:40]!r}. Look for one with: soliracer players find NAME",
        )
    if player.token_hash is None and not is_erased(player):
        raise Refusal("not_allowed", f"{player.id} is a house bot, which the server itself plays.")
    if is_erased(player) and not or_erased:
        raise Refusal("not_allowed", f"The player {player.id} has been erased.")
    return player


async def rename(site: Site, player: str, name: str) -> str:
    name = clean_name(name)
    await rename_player(site.db, player, name)
    return name


async def ban(site: Site, player: str) -> None:
    async with site.db.transaction() as tx:
        await players.set_barred(tx, player, site.now())
    await withdraw(site, player)


async def lift_ban(site: Site, player: str) -> None:
    async with site.db.transaction() as tx:
        await players.set_barred(tx, player, None)


async def erase(site: Site, player: str) -> None:
    """The id and the moves stay, since other players' ranks rest on them."""
    async with site.db.transaction() as tx:
        await players.erase(tx, player, ERASED_NAME, site.now())
    await withdraw(site, player)
    await rename_player(site.db, player, ERASED_NAME)
    await scrub_players(site.db)


async def withdraw(site: Site, player: str) -> None:
    """Leave nobody waiting for a player who cannot come back."""
    for code in await players.unfinished_races(site.db, player):
        async with editing(site, code) as edit:
            await leave_race(edit, player)
    for league_id in await players.organised_leagues(site.db, player):
        async with site.db.transaction() as tx:
            before = await leagues.get(tx, league_id, lock=True)
            assert before is not None
            if before.organiser != player:  # Handed over since the list was read.
                continue
            league = copy(before)
            if heir := await players.next_organiser(tx, league_id):
                league.organiser = heir
            elif (row := await players.get(tx, player)) and is_erased(row):
                league.organiser, league.ended_at = None, league.ended_at or site.now()
            await leagues.save(tx, before, league)
