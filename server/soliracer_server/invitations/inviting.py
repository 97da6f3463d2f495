"""Sending an invitation, taking it back and declining it, across servers."""

from soliracer_client.protocol import replies, requests

from ..core.codes import read_id, read_race_code
from ..core.notices import Notice
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..core.topics import player_topic
from ..players import store as players
from ..players.speech import blocked_by, may_address
from ..players.store import PlayerRow
from ..races import lifecycle
from ..races.access import find_room
from ..races.editing import editing
from ..races.store import attempts, races
from ..races.store.edit import RaceEdit
from . import limits, store


class InvitationSent(Notice, frozen=True):
    race: str
    player: str


class InvitationWithdrawn(Notice, frozen=True):
    race: str
    player: str


class InvitationDeclined(Notice, frozen=True):
    race: str
    sender: str
    player: str


async def invite(site: Site, peer: Peer, request: requests.Invite) -> replies.Ok:
    me = peer.player.id
    room = await find_room(site, peer.visitor(), request.race)
    await may_address(site, me)
    async with editing(site, room.code) as edit:
        race, tx = edit.race, edit.tx
        lifecycle.check_host(race, me)
        if race.mode != "live":
            raise Refusal(
                "not_allowed",
                "no_lobby_to_invite_to",
                "Only a live race has a lobby: send this one's link.",
            )
        lifecycle.check_in_lobby(race)
        player = await players.get(tx, read_id(request.player))
        if player is None or not await site.presence.online(tx, player_topic(player.id)):
            raise Refusal("not_found", "player_offline", "That player is not here just now.")
        # A bot declines when it is busy, and may be asked again.
        earlier = await store.get(tx, race.code, player.id)
        if not player.bot and earlier and earlier.declined:
            raise Refusal(
                "not_allowed", "invitation_declined", "That player has declined this race."
            )
        site.throttle(limits.INVITATIONS_SENT, "invitations").take(me)
        # One who is blocked must not use up what others may send.
        if not player.bot and me not in await blocked_by(tx, player.id):
            pestering = site.throttle(
                limits.INVITATIONS_TO_ONE_PERSON, "invitations to that player"
            )
            pestering.take(player.id)
        await _let_back(edit, player)
        await store.add(tx, race.code, player.id, me, site.now())
        await site.notices.publish(
            tx, InvitationSent(race.code, player.id), player_topic(player.id)
        )
    return replies.Ok()


async def _let_back(edit: RaceEdit, player: PlayerRow) -> None:
    """A host who asks for somebody whom they removed has changed their mind."""
    race = edit.race
    attempt = await attempts.get(edit.tx, race.code, player.id)
    if attempt and attempt.removed == "kicked":
        await edit.readmit(player.id)
    if race.chain and await attempts.was_kicked_from(edit.tx, race.chain, player.id):
        raise Refusal(
            "not_allowed",
            "invitee_was_removed",
            "That player was removed from an earlier race of this series.",
        )


async def uninvite(site: Site, peer: Peer, request: requests.Uninvite) -> replies.Ok:
    race = (await find_room(site, peer.visitor(), request.race)).race
    lifecycle.check_host(race, peer.player.id)
    player = read_id(request.player)
    async with site.shared.transaction(race.code) as tx:
        if await store.drop(tx, race.code, player):
            notice = InvitationWithdrawn(race.code, player)
            await site.notices.publish(tx, notice, player_topic(player))
    return replies.Ok()


async def invitees(site: Site, peer: Peer, request: requests.GetInvitees) -> replies.Invitees:
    room = await find_room(site, peer.visitor(), request.race)
    lifecycle.check_host(room.race, peer.player.id)
    sent = await store.to_race(site.db, room.code, limits.INVITEES_SHOWN)
    absent = {each.player: each for each in sent if room.leaderboard.entry(each.player) is None}
    rows = [
        replies.Invitee(
            player=player.id,
            name=player.name,
            bot=player.bot,
            declined=absent[player.id].declined,
            playing=await attempts.is_playing(site.db, player.id),
        )
        for player in await players.oldest_among(site.db, absent, len(absent))
    ]
    return replies.Invitees(race=room.code, invitees=rows)


async def invitations(
    site: Site, peer: Peer, request: requests.GetInvitations
) -> replies.Invitations:
    found = []
    for each in reversed(await store.for_player(site.db, peer.player.id, limits.INVITATIONS_SHOWN)):
        # Most people close the page rather than leave.
        is_awaited = each.sender in await site.presence.online(site.db, each.race)
        if is_awaited and (invited := await _if_it_stands(site, each)):
            found.append(invited)
    return replies.Invitations(invitations=found)


async def _if_it_stands(site: Site, invitation: store.Invitation) -> replies.Invited | None:
    race, by = (
        await races.get(site.db, invitation.race),
        await players.get(site.db, invitation.sender),
    )
    if race is None or by is None or by.barred_at is not None:
        return None
    if race.state != "waiting" or not lifecycle.has_hosts_powers(race, by.id):
        return None
    try:
        if not await may_address(site, by.id, invitation.player):
            return None
    except Refusal:
        return None
    return replies.Invited(
        race=race.code, by=by.id, name=by.name, bot=by.bot, game=race.game, rated=race.rated
    )


async def decline(site: Site, peer: Peer, request: requests.Decline) -> replies.Ok:
    me, code = peer.player.id, read_race_code(request.race)
    async with site.shared.transaction("declining") as tx:
        if sender := await store.decline(tx, code, me):
            notice = InvitationDeclined(code, sender, me)
            await site.notices.publish(tx, notice, player_topic(sender))
    return replies.Ok()


async def tell_invited(site: Site, notice: InvitationSent) -> None:
    topic = player_topic(notice.player)
    invitation = site.topics.get(topic) and await store.get(site.db, notice.race, notice.player)
    if invitation and (invited := await _if_it_stands(site, invitation)):
        site.topics.send([topic], invited)


async def tell_withdrawal(site: Site, notice: InvitationWithdrawn) -> None:
    site.topics.send([player_topic(notice.player)], replies.Uninvited(race=notice.race))


async def tell_sender(site: Site, notice: InvitationDeclined) -> None:
    topic = player_topic(notice.sender)
    if site.topics.get(topic) and (who := await players.get(site.db, notice.player)):
        event = replies.Declined(race=notice.race, player=who.id, name=who.name, bot=who.bot)
        site.topics.send([topic], event)


async def drop_invitations(site: Site, edit: RaceEdit) -> None:
    if edit.race.mode == "live":
        await store.drop_all(edit.tx, edit.race.code)


async def take_up(site: Site, edit: RaceEdit, player: str) -> None:
    """It is spent, or one who left again would go on being asked."""
    if edit.race.mode == "live" and edit.race.host:
        await store.drop(edit.tx, edit.race.code, player)
