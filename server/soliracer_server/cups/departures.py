"""What becomes of cups when a member goes, a league ends, or a player is banned or erased."""

from ..core.site import Site
from ..db.database import Transaction
from ..leagues.consequences import note
from . import entering, lifecycle, timing
from . import store as cups
from .editing import editing, editing_in

ERASED_NAME = "Cup"


async def withdraw_member(site: Site, tx: Transaction, league: str, player: str) -> None:
    for cup in await cups.unfinished_in(tx, league):
        async with editing_in(site, tx, cup.id) as edit:
            await entering.withdraw(edit, player)


async def cancel_league_cups(site: Site, tx: Transaction, league: str) -> None:
    """One that is running is played out."""
    for cup in await cups.unfinished_in(tx, league):
        async with editing_in(site, tx, cup.id) as edit:
            if edit.cup.repeat and edit.cup.state == "waiting":
                note("series_stops", "The series “{name}” stops.", name=cup.name)
            edit.cup.repeat = None
            if edit.cup.state == "waiting":
                await lifecycle.cancel(site, edit, "league_ended")
            else:
                note(
                    "played_out",
                    "The cup “{name}” of {when} is under way, and is played out.",
                    **lifecycle.details_of(cup),
                )


async def withdraw_barred(site: Site, player: str) -> None:
    """Their own cups are called off, or else are played out unlisted."""
    for cup_id in await cups.unfinished_entered_by(site.db, player):
        async with editing(site, cup_id) as edit:
            await entering.withdraw(edit, player)
    for created in await cups.created_by(site.db, player):
        async with editing(site, created.id) as edit:
            cup = edit.cup
            cup.listed = cup.paused = False
            if cup.state == "waiting":
                await lifecycle.cancel(site, edit, "organiser_gone")
            elif cup.next_round_at is not None:
                timing.set_next_round(cup, cup.next_round_at, site.now())


async def erase_names(site: Site, tx: Transaction, player: str) -> None:
    """A league's cups keep theirs, as the league does."""
    for cup in await cups.created_by(tx, player):
        async with editing_in(site, tx, cup.id) as edit:
            edit.cup.name = ERASED_NAME


async def keep_organisers(site: Site, tx: Transaction, players: list[str]) -> list[str]:
    return await cups.creators_among(tx, players)
