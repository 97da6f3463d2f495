"""What a ban or an erase does to a player's leagues."""

from ..core.site import Site
from ..db.database import Transaction
from . import moved_entries
from . import store as leagues
from .editing import LeagueEdit, editing, editing_in


async def note_ban(site: Site, player: str) -> None:
    """They stay a member, since the ban may be lifted, but wait for nothing and organise nothing.

    A league with nobody else to organise it stays theirs.
    """
    for league in await leagues.known_to(site.db, player):
        async with editing(site, league) as edit:
            edit.told.add(player)
            if await leagues.membership(edit.tx, league, player) == "pending":
                await leagues.forget_member(edit.tx, league, player)
            await _replace_if_barred(edit, player)


async def note_lifted_ban(site: Site, tx: Transaction, player: str) -> None:
    """They may be the heir that a league has lacked."""
    for league in await leagues.known_to(tx, player):
        async with editing_in(site, tx, league) as edit:
            edit.told.add(player)
            if edit.league.organiser:
                await _replace_if_barred(edit, edit.league.organiser)


async def _replace_if_barred(edit: LeagueEdit, player: str) -> None:
    tx, league = edit.tx, edit.league.id
    member = await leagues.member(tx, league, player)
    if member and member.banned and await leagues.heir(tx, league, player):
        await edit.step_down(player)


async def note_erase(site: Site, tx: Transaction, player: str) -> None:
    moved_in = await moved_entries.forget_moves(tx, player)
    for league_id in sorted({*await leagues.known_to(tx, player), *moved_in}):
        async with editing_in(site, tx, league_id) as edit:
            league = edit.league
            await leagues.forget_member(tx, league_id, player)
            await edit.step_down(player)
            league.moves += league_id in moved_in
            if league.organiser is None:
                league.ended_at = league.ended_at or site.now()


async def keep_founders(site: Site, tx: Transaction, players: list[str]) -> list[str]:
    return await leagues.founders_among(tx, players)
