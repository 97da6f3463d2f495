"""Sending an invitation, and declining one, whichever servers the two players are on."""

from soliracer_client.protocol import replies, requests

from ..core.codes import read_id, read_race_code
from ..core.notices import Notice
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..core.topics import player_topic
from ..players import store as players
from ..races import lifecycle
from ..races.access import find_room
from ..races.editing import editing
from ..races.store.edit import RaceEdit
from . import limits, store


class InvitationSent(Notice, frozen=True):
    race: str
    game: str
    rated: bool
    sender: str
    player: str


class InvitationDeclined(Notice, frozen=True):
    race: str
    sender: str
    player: str


async def invite(site: Site, peer: Peer, request: requests.Invite) -> replies.Ok:
    me = peer.player.id
    room = await find_room(site, peer.visitor(), request.race)
    async with editing(site, room.code) as edit:
        race, tx = edit.race, edit.tx
        lifecycle.check_host(race, me, "invite a player")
        if race.mode != "live":
            raise Refusal("not_allowed", "Only a live race has a lobby: send this one's link.")
        lifecycle.check_in_lobby(race)
        player = await players.get(tx, read_id(request.player))
        if player is None or not await site.presence.online(tx, player_topic(player.id)):
            raise Refusal("not_found", "That player is not here just now.")
        # A bot declines when it is busy, and may be asked again.
        if not player.bot and await store.has_declined(tx, race.code, player.id):
            raise Refusal("not_allowed", "That player has declined this race.")
        site.throttle(limits.INVITATIONS_SENT, "invitations").take(me)
        if not player.bot:
            pestering = site.throttle(
                limits.INVITATIONS_TO_ONE_PERSON, "invitations to that player"
            )
            pestering.take(player.id)
        await store.add(tx, race.code, player.id, me)
        sent = InvitationSent(race.code, race.game, race.rated, me, player.id)
        await site.notices.publish(tx, sent)
    return replies.Ok()


async def decline(site: Site, peer: Peer, request: requests.Decline) -> replies.Ok:
    me, code = peer.player.id, read_race_code(request.race)
    async with site.shared.transaction("declining") as tx:
        if sender := await store.decline(tx, code, me):
            await site.notices.publish(tx, InvitationDeclined(code, sender, me))
    return replies.Ok()


async def tell_invited(site: Site, notice: InvitationSent) -> None:
    topic = player_topic(notice.player)
    if site.topics.get(topic) and (by := await players.get(site.db, notice.sender)):
        event = replies.Invited(
            race=notice.race,
            by=by.id,
            name=by.name,
            bot=by.bot,
            game=notice.game,
            rated=notice.rated,
        )
        site.topics.send([topic], event)


async def tell_sender(site: Site, notice: InvitationDeclined) -> None:
    topic = player_topic(notice.sender)
    if site.topics.get(topic) and (who := await players.get(site.db, notice.player)):
        event = replies.Declined(race=notice.race, player=who.id, name=who.name, bot=who.bot)
        site.topics.send([topic], event)


async def drop_invitations(site: Site, edit: RaceEdit) -> None:
    if edit.race.mode == "live":
        await store.drop_all(edit.tx, edit.race.code)
