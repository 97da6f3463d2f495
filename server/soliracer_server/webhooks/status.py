"""What a league's organisers are told of its webhook: never more of the address than its host."""

from soliracer_client.protocol import replies

from ..core.notices import Notice
from ..core.peer import encode
from ..core.site import Site
from ..core.topics import player_topic
from ..leagues import store as leagues
from . import store as webhooks
from .addresses import allowed_hosts, host_of


class WebhookEdited(Notice, frozen=True):
    league: str


async def webhook_message(site: Site, league: str) -> replies.Webhook:
    # In this order, a post that no longer waits has its outcome in the message.
    waiting = await webhooks.count_posts(site.db, league)
    webhook = await webhooks.get(site.db, league)
    if webhook is None:
        return replies.Webhook(league=league, hosts=allowed_hosts(site))
    return replies.Webhook(
        league=league,
        hosts=allowed_hosts(site),
        host=host_of(webhook.url),
        service=webhook.service,
        stopped=webhook.stopped,
        waiting=waiting,
        delivered_at=webhook.delivered_at,
        failed_at=webhook.failed_at,
        failure=webhook.failure,
    )


async def tell_organisers(site: Site, notice: WebhookEdited) -> None:
    frame = encode(await webhook_message(site, notice.league))
    for organiser in await leagues.organisers(site.db, notice.league):
        if topic := site.topics.get(player_topic(organiser)):
            for peer in topic.followers:
                peer.send_event(frame)
