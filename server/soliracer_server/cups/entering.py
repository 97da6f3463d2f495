"""Getting into a cup, and out of it."""

from ..core.refusal import Refusal
from ..core.site import Site
from ..leagues import store as leagues
from ..races.editing import editing as editing_race
from ..races.leaving import leave_race
from . import limits
from . import store as cups
from .editing import CupEdit
from .rows import CupRow, Entrant


async def enter(site: Site, edit: CupEdit, player: str) -> None:
    cup, tx = edit.cup, edit.tx
    before = await cups.entrant(tx, cup.id, player)
    if before and before.removed:
        raise Refusal("not_allowed", "The organiser has removed you from this cup.")
    if before and before.withdrew_in is None:
        return
    # Under the cup's lock: a removal from the league that this misses will find the entry.
    if not await _is_eligible(edit, player):
        raise Refusal("not_allowed", "Only a league's members can enter its cups.")
    if reason := _why_closed(cup):
        raise Refusal("not_allowed", reason)
    if before:
        before.withdrew_in = None
        await cups.save_entrant(tx, cup.id, before)
    else:
        _count_in(cup)
        await cups.add_entrant(tx, cup.id, player, site.now())
    edit.players.append(player)


async def _is_eligible(edit: CupEdit, player: str) -> bool:
    league = edit.cup.league
    return league is None or await leagues.membership(edit.tx, league, player) == "member"


def _why_closed(cup: CupRow) -> str | None:
    if cup.is_over:
        return "This cup has finished." if cup.state == "finished" else "This cup was cancelled."
    if cup.state == "running" and cup.format == "knockout":
        return "A knockout cannot be joined once it has started."
    return "This cup's last round has opened." if cup.opened == cup.rounds else None


def _count_in(cup: CupRow) -> None:
    if cup.player_count >= limits.ENTRANTS_PER_CUP:
        raise Refusal("full", f"This cup is full: it takes {limits.ENTRANTS_PER_CUP:,} entrants.")
    cup.player_count += 1


async def withdraw(edit: CupEdit, player: str) -> None:
    """One who has had no place in a round leaves no trace. See also `leave_round`."""
    cup = edit.cup
    entrant = await cups.entrant(edit.tx, cup.id, player)
    if entrant is None or entrant.entry != "entered" or cup.is_over:
        return
    if entrant.seated:
        await _mark_withdrawn(edit, entrant)
    else:
        cup.player_count -= 1
        await cups.drop_entrant(edit.tx, cup.id, player)
    edit.players.append(player)


async def remove(edit: CupEdit, entrant: Entrant) -> None:
    edit.cup.player_count -= 1
    entrant.removed = True
    await _mark_withdrawn(edit, entrant)


async def readmit(edit: CupEdit, entrant: Entrant) -> None:
    """They go on as entrants, unless they have left the league or the cup has left them behind."""
    cup = edit.cup
    _count_in(cup)
    entrant.removed = False
    has_missed_a_round = entrant.withdrew_in is not None and entrant.withdrew_in <= cup.opened
    can_go_on = not cup.is_over and (cup.format == "points" or not has_missed_a_round)
    if can_go_on and await _is_eligible(edit, entrant.player):
        entrant.withdrew_in = None
    await cups.save_entrant(edit.tx, cup.id, entrant)


async def _mark_withdrawn(edit: CupEdit, entrant: Entrant) -> None:
    if entrant.withdrew_in is None and not edit.cup.is_over:
        entrant.withdrew_in = edit.cup.played + 1
    await cups.save_entrant(edit.tx, edit.cup.id, entrant)


async def leave_round(site: Site, cup: CupRow, player: str) -> None:
    """Once the cup's lock is free."""
    if cup.race:
        async with editing_race(site, cup.race) as edit:
            await leave_race(edit, player, site.now())
