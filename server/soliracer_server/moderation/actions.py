"""What a moderator does. Each action is logged in its own transaction, if it changed anything."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from soliracer_client.protocol import replies
from soliracer_client.protocol.common import ModerationAction
from soliracer_client.protocol.requests import Moderate

from ..core.codes import read_id
from ..core.peer import Peer, Visitor
from ..core.refusal import Refusal
from ..core.site import Site
from ..cups import editing as cup_editing
from ..cups.access import find_cup
from ..db.database import Transaction, Unavailable, fetch_texts
from ..players import store as players
from ..players.moderating import set_banned, withdraw
from ..players.names import clean_name
from ..players.refusals import no_such_player
from ..players.renaming import rename_in
from ..players.store import PlayerRow
from ..races.access import find_room
from ..races.editing import editing_in
from ..races.ending import void_entry
from ..races.live.rooms import Rooms
from ..races.store import races
from ..talk import lines
from . import log, moderators, muting
from .pace import find_result
from .reports import ReportsAltered, find_player

T = TypeVar("T")

MUTE_S = 24 * 3600


class Case(NamedTuple):
    """`request` has the player, race and cup as they are stored."""

    site: Site
    tx: Transaction
    request: Moderate
    player: PlayerRow

    def needs(self, value: T | None, field: str) -> T:
        if value is None:
            raise Refusal(
                "bad_message",
                "action_needs_field",
                "The action {action} needs `{field}`.",
                action=self.request.action,
                field=field,
            )
        return value


async def moderate(site: Site, peer: Peer, request: Moderate) -> replies.Ok:
    await moderators.require(site.db, peer)
    request = await _as_stored(site, peer.visitor(), request)
    if request.player == peer.player.id:
        raise Refusal("not_allowed", "own_case", "A moderator cannot act on their own case.")
    if request.action in ("ban", "unban") and await moderators.is_named(site.db, request.player):
        raise Refusal(
            "not_allowed",
            "banning_a_moderator",
            "Only the operator can ban a moderator, or let one back.",
        )
    async with site.db.transaction() as tx:
        await players.lock(tx, request.player)
        player = await players.get(tx, request.player)
        if player is None or player.erased:
            raise no_such_player()
        detail = await _ACTIONS[request.action](Case(site, tx, request, player))
        if detail is not None:
            await log.write(site, tx, peer.player.id, request, detail)
            if request.action in ("rename", "mute", "unmute"):
                await lines.show_afresh(site, tx, player.id)
    # All of this happens a moment later anyway.
    with suppress(Unavailable):
        if request.action == "ban":
            await withdraw(site, request.player)
        if request.race and (race := await races.get(site.db, request.race)):
            await site.get(Rooms).catch_up_with(race)
        await site.notices.deliver()
    return replies.Ok()


async def _as_stored(site: Site, who: Visitor, request: Moderate) -> Moderate:
    """A private league is closed to a moderator, apart from a race that has been reported."""
    return replace(
        request,
        player=(await find_player(site, request.player)).id,
        race=None if request.race is None else (await find_room(site, who, request.race)).code,
        cup=None if request.cup is None else (await find_cup(site, who, request.cup)).id,
    )


async def _rename(case: Case) -> str | None:
    site, tx, request, player = case
    name = clean_name(case.needs(request.name, "name"))
    if name == player.own_name:
        return None
    await rename_in(site, tx, player.id, name, by_moderator=True)
    return player.own_name


async def _mute(case: Case) -> str | None:
    for_s = case.request.for_s or MUTE_S
    await muting.mute(case.tx, case.player.id, case.site.now() + for_s * 1000)
    return str(for_s)


async def _unmute(case: Case) -> str | None:
    return "" if await muting.unmute(case.tx, case.player.id) else None


async def _ban(case: Case) -> str | None:
    banned = case.request.action == "ban"
    return "" if await set_banned(case.site, case.tx, case.player.id, banned) else None


async def _unlist(case: Case) -> str | None:
    site, tx, request, player = case
    if request.cup is not None:
        async with cup_editing.editing_in(site, tx, request.cup) as cup_edit:
            owner, was_listed = cup_edit.cup.creator, cup_edit.cup.listed
            cup_edit.cup.listed = False
        is_theirs = owner == player.id
    else:
        async with editing_in(site, tx, case.needs(request.race, "race")) as edit:
            is_theirs, was_listed = edit.race.host == player.id, edit.race.listed
            edit.race.listed = False
    if not is_theirs:
        raise Refusal("not_found", "not_their_listing", "That player is not its host or organiser.")
    return (request.cup or request.race) if was_listed else None


async def _void(case: Case) -> str | None:
    site, tx, request, player = case
    code, void = case.needs(request.race, "race"), request.action == "void"
    async with editing_in(site, tx, code) as edit:
        attempt = await find_result(tx, code, player.id)
        await void_entry(site, edit, player.id, void)
    is_changed = (attempt.removed == "voided") != void or (attempt.second_look and not void)
    return code if is_changed else None


async def _delete_line(case: Case) -> str | None:
    line = await lines.get(case.tx, read_id(case.needs(case.request.line, "line")))
    if line is None or line.player != case.player.id:
        return None
    await lines.delete(case.site, case.tx, line.id)
    return line.text


async def _dismiss(case: Case) -> str | None:
    report = read_id(case.needs(case.request.report, "report"))
    sql = "DELETE FROM reports WHERE id = $1 AND accused = $2 RETURNING coalesce(race, quote)"
    closed = await fetch_texts(case.tx, sql, report, case.player.id)
    await case.site.notices.publish(case.tx, ReportsAltered())
    return closed[0] if closed else None


# Each returns the detail for the log, or None if there was nothing to do.
_ACTIONS: dict[ModerationAction, Callable[[Case], Awaitable[str | None]]] = {
    "rename": _rename,
    "mute": _mute,
    "unmute": _unmute,
    "ban": _ban,
    "unban": _ban,
    "unlist": _unlist,
    "void": _void,
    "restore": _void,
    "delete_line": _delete_line,
    "dismiss": _dismiss,
}
