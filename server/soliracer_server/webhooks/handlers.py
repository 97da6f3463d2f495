"""What a league's organisers may do with its webhook. None of it waits for the receiver."""

from soliracer_client.protocol import replies, requests

from ..core.notices import Notice
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..core.topics import player_topic
from ..db.rows import insert, update
from ..leagues import store as leagues
from ..leagues.access import check_not_ended, check_organiser, league_called
from ..leagues.rows import LeagueRow
from . import addresses, limits, outbox
from . import store as webhooks
from .addresses import allowed_hosts, host_of
from .store import WebhookRow


async def _own_league(site: Site, peer: Peer, typed: str) -> LeagueRow:
    league = await league_called(site, typed)
    await check_organiser(site.db, league.id, peer.player.id)
    return league


def _take_turn(site: Site, peer: Peer) -> None:
    what = "changes and tests of webhooks from your address"
    site.throttle(limits.WEBHOOK_CHANGES_PER_ADDRESS, what).take(peer.address)


async def get_webhook(site: Site, peer: Peer, request: requests.GetWebhook) -> replies.Webhook:
    return await webhook_message(site, (await _own_league(site, peer, request.league)).id)


async def set_webhook(site: Site, peer: Peer, request: requests.SetWebhook) -> replies.Webhook:
    league = await _own_league(site, peer, request.league)
    addresses.check_on(site)
    check_not_ended(league)
    url = addresses.read_address(site, request.url)
    service = request.service or addresses.service_at(url)
    webhook = WebhookRow(league=league.id, url=str(url), service=service)
    _take_turn(site, peer)
    async with site.db.transaction() as tx:
        await insert(tx, "webhooks", webhook)
        before = await webhooks.get(tx, league.id, lock=True)
        # The same again keeps its claim: a post under way would otherwise go twice.
        if before and (before.url, before.service) != (webhook.url, service):
            await update(tx, "webhooks", "league", before, webhook)
        if peer.public_url and peer.public_url != site.public_url:
            await webhooks.set_tunnel_url(tx, league.id, peer.public_url)
        await webhooks.restart(tx, league.id)
        await webhooks.bring_forward(tx, league.id, site.now())
        await site.notices.publish(tx, WebhookEdited(league.id))
    return await webhook_message(site, league.id)


async def send_test(site: Site, peer: Peer, request: requests.TestWebhook) -> replies.Webhook:
    league = await _own_league(site, peer, request.league)
    addresses.check_on(site)
    _take_turn(site, peer)
    async with site.db.transaction() as tx:
        if not await webhooks.restart(tx, league.id):
            raise Refusal("not_found", "no_webhook", "This league has no webhook.")
        await outbox.queue(site, tx, league.id, "test", "")
    return await webhook_message(site, league.id)


async def remove_webhook(
    site: Site, peer: Peer, request: requests.RemoveWebhook
) -> replies.Webhook:
    league = await _own_league(site, peer, request.league)
    async with site.db.transaction() as tx:
        await webhooks.remove(tx, league.id)
        await site.notices.publish(tx, WebhookEdited(league.id))
    return await webhook_message(site, league.id)


class WebhookEdited(Notice, frozen=True):
    league: str


async def webhook_message(site: Site, league: str) -> replies.Webhook:
    """It has no more of the address than its host."""
    # In this order, a post that no longer waits has its outcome in the message.
    waiting = await webhooks.count_posts(site.db, league)
    webhook = await webhooks.get(site.db, league)
    is_resting = webhook and not webhook.claim and webhook.held_until > site.now()
    return replies.Webhook(
        league=league,
        hosts=allowed_hosts(site),
        host=host_of(webhook.url) if webhook else None,
        service=webhook.service if webhook else None,
        stopped=bool(webhook and webhook.stopped),
        waiting=waiting,
        held_until=webhook.held_until if webhook and is_resting else None,
        delivered_at=webhook.delivered_at if webhook else None,
        failed_at=webhook.failed_at if webhook else None,
        failure=webhook.failure if webhook else None,
    )


async def note_edit(site: Site, notice: WebhookEdited) -> None:
    site.chores.wake("webhooks")
    topics = map(player_topic, await leagues.organisers(site.db, notice.league))
    site.topics.send(topics, await webhook_message(site, notice.league))
