"""Getting into a cup, and out of it."""

from soliracer_client.protocol import replies, requests

from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..leagues import store as leagues
from ..leagues.consequences import note
from ..leagues.editing import give_up
from ..races.editing import editing as editing_race
from . import limits
from . import store as cups
from .access import find_cup
from .editing import CupEdit, editing, take_turn
from .rows import CupRow, Entrant
from .tables import cup_message


async def join_cup(site: Site, peer: Peer, request: requests.JoinCup) -> replies.Cup:
    cup = await find_cup(site, peer.visitor(), request.cup)
    async with editing(site, cup.id) as edit:
        await _enter(site, edit, peer.player.id)
    return await cup_message(site, edit.cup, peer.player.id)


async def leave_cup(site: Site, peer: Peer, request: requests.LeaveCup) -> replies.Cup:
    cup = await find_cup(site, peer.visitor(), request.cup)
    async with editing(site, cup.id) as edit:
        await withdraw(edit, peer.player.id)
    await leave_round(site, edit.cup, peer.player.id)
    return await cup_message(site, edit.cup, peer.player.id)


async def _enter(site: Site, edit: CupEdit, player: str) -> None:
    cup, tx = edit.cup, edit.tx
    before = await cups.entrant(tx, cup.id, player)
    if before and before.removed:
        raise Refusal(
            "not_allowed", "removed_from_cup", "The organiser has removed you from this cup."
        )
    if before and before.withdrew_in is None:
        return
    # Under the cup's lock: a removal from the league that this misses will find the entry.
    if not await _is_eligible(edit, player):
        raise Refusal(
            "not_allowed", "cup_for_members", "Only a league's members can enter its cups."
        )
    if refusal := _why_closed(cup):
        raise refusal
    take_turn(site, player)
    if before:
        before.withdrew_in, before.has_left = None, False
        await cups.save_entrant(tx, cup.id, before)
    else:
        _count_in(cup)
        await cups.add_entrant(tx, cup.id, player, site.now())
    edit.players.append(player)


async def _is_eligible(edit: CupEdit, player: str) -> bool:
    league = edit.cup.league
    return league is None or await leagues.membership(edit.tx, league, player) == "member"


def was_cancelled() -> Refusal:
    return Refusal("not_allowed", "cup_cancelled", "This cup was cancelled.")


def _why_closed(cup: CupRow) -> Refusal | None:
    if cup.state == "cancelled":
        return was_cancelled()
    if cup.state == "finished":
        return Refusal("not_allowed", "cup_finished", "This cup has finished.")
    if cup.state == "running" and cup.format == "knockout":
        return Refusal(
            "not_allowed", "knockout_started", "A knockout cannot be joined once it has started."
        )
    if cup.opened == cup.rounds:
        return Refusal("not_allowed", "last_round_opened", "This cup's last round has opened.")
    return None


def _count_in(cup: CupRow) -> None:
    if cup.player_count >= limits.ENTRANTS_PER_CUP:
        raise Refusal(
            "full",
            "cup_full",
            "This cup is full: it takes {most:,} entrants.",
            most=limits.ENTRANTS_PER_CUP,
        )
    cup.player_count += 1


async def withdraw(edit: CupEdit, player: str) -> None:
    """One who has had no place in a round leaves no trace. See also `leave_round`."""
    cup = edit.cup
    entrant = await cups.entrant(edit.tx, cup.id, player)
    if entrant is None or entrant.has_left or cup.is_over:
        return
    entrant.has_left = True
    if entrant.removed:
        await cups.save_entrant(edit.tx, cup.id, entrant)
        return
    _note_withdrawal(cup)
    if entrant.seated:
        await _mark_withdrawn(edit, entrant)
    else:
        cup.player_count -= 1
        await cups.drop_entrant(edit.tx, cup.id, player)
    edit.players.append(player)


def _note_withdrawal(cup: CupRow) -> None:
    if _why_closed(cup):
        note("entry_lost", "The entry in the cup “{name}” is withdrawn for good.", name=cup.name)
    else:
        note("entry_withdrawn", "The entry in the cup “{name}” is withdrawn.", name=cup.name)
    if cup.format == "points" and cup.played:
        note("points_stand", "Its points stand.")


async def remove(edit: CupEdit, entrant: Entrant) -> None:
    note("entrant_removed", "They leave the table, and cannot enter again unless you readmit them.")
    edit.players.append(entrant.player)
    edit.cup.player_count -= 1
    entrant.removed = True
    await _mark_withdrawn(edit, entrant)


async def readmit(edit: CupEdit, entrant: Entrant) -> None:
    """They go on, unless they have left it or its league, or it has left them behind."""
    cup = edit.cup
    _count_in(cup)
    entrant.removed = False
    has_missed_a_round = entrant.withdrew_in is not None and entrant.withdrew_in <= cup.opened
    can_go_on = not cup.is_over and (cup.format == "points" or not has_missed_a_round)
    edit.players.append(entrant.player)
    if can_go_on and not entrant.has_left and await _is_eligible(edit, entrant.player):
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
            await give_up(edit, player, site.now())
