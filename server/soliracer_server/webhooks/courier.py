"""Emptying the outbox, with no transaction open while a receiver takes its time.

A server claims a webhook for longer than a try can last, and strikes the post off afterwards. If
it dies between the two, the claim runs out and the post is sent again. If only the database fails,
it keeps the outcome until that can be stored.
"""

import asyncio
import logging
from contextlib import suppress
from copy import copy
from math import ceil

from soliracer_engine.errors import term

from ..core.codes import new_id
from ..core.site import Site
from ..db.database import Unavailable
from ..db.rows import update
from . import limits
from . import store as webhooks
from .addresses import allowed_hosts, host_of
from .handlers import WebhookEdited
from .news import news_of
from .outbox import forget_if_over
from .sending import Outcome, new_transport, send
from .services import request_for
from .store import Post, WebhookRow

log = logging.getLogger(__name__)

CLAIM_S = 60
# Slack takes one post a second.
BETWEEN_POSTS_S = 1.0
LOOK_AGAIN_MS = 250
RECORD_AGAIN_S = 1.0
# A claim may have run out only because the database was away. Its holder gets this long to end it.
GRACE_S = 5
FIRST_RETRY_S = 5
LONGEST_RETRY_S = 600


class Courier:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._transport = new_transport()
        self._under_way: dict[str, asyncio.Task[None]] = {}
        site.closing.push_async_callback(self._close)

    async def _close(self) -> None:
        for task in self._under_way.values():
            task.cancel()
        await asyncio.gather(*self._under_way.values(), return_exceptions=True)
        await self._transport.aclose()

    async def start_due(self) -> int | None:
        """One post for each webhook at most. Returns when to look again."""
        room = limits.WEBHOOK_POSTS_AT_ONCE - len(self._under_way)
        for league in await webhooks.leagues_due(self._site.db, self._site.now(), room):
            if league not in self._under_way and (claimed := await self._claim(league)):
                self._under_way[league] = asyncio.create_task(self._deliver(*claimed))
        due_at = await webhooks.next_due(self._site.db)
        return None if due_at is None else max(due_at, self._site.now() + LOOK_AGAIN_MS)

    async def _claim(self, league: str) -> tuple[WebhookRow, Post] | None:
        async with self._site.db.transaction() as tx:
            before, now = await webhooks.get(tx, league, lock=True), self._site.now()
            post = await webhooks.first_due(tx, league, now)
            if before is None or before.held_until > now or post is None:
                return None
            webhook = copy(before)
            webhook.claim = None if before.claim else new_id()
            webhook.held_until = now + (CLAIM_S if webhook.claim else GRACE_S) * 1000
            await update(tx, "webhooks", "league", before, webhook)
        return (webhook, post) if webhook.claim else None

    async def _deliver(self, webhook: WebhookRow, post: Post) -> None:
        try:
            outcome = await self._try(webhook, post)
            while True:
                with suppress(Unavailable):
                    await self._record(webhook, post, outcome)
                    break
                await asyncio.sleep(RECORD_AGAIN_S)
            await asyncio.sleep(BETWEEN_POSTS_S)
        except Unavailable:
            log.warning("A post for league %s waits for the database", post.league)
        except Exception:
            self._site.metrics.faults.inc()
            log.exception("A post for league %s failed, and will be tried again", post.league)
        finally:
            del self._under_way[post.league]

    async def _try(self, webhook: WebhookRow, post: Post) -> Outcome | None:
        """None if there was nothing to tell."""
        site = self._site
        if site.now() > post.created_at + limits.WEBHOOK_POST_HOURS * 3600 * 1000:
            return Outcome(f"A post could not be sent within {limits.WEBHOOK_POST_HOURS} hours.")
        if host_of(webhook.url) not in allowed_hosts(site):
            return Outcome(term("The server's operator no longer allows this host."))
        site_url = site.settings.public_url or webhook.tunnel_url or site.public_url
        news = await news_of(site, post, site_url)
        if news is None:
            return None
        request = request_for(webhook, news, site_url or "http://localhost")
        return await send(self._transport, request, webhook.service, site.now())

    async def _record(self, claimed: WebhookRow, post: Post, outcome: Outcome | None) -> None:
        site, league = self._site, post.league
        async with site.db.transaction() as tx:
            before, now = await webhooks.get(tx, league, lock=True), site.now()
            if (
                before is None
                or before.url != claimed.url
                or before.claim not in (None, claimed.claim)
            ):
                return
            webhook = _after(before, outcome, now)
            await update(tx, "webhooks", "league", before, webhook)
            if webhook.stopped:
                await webhooks.drop_posts(tx, league)
            elif outcome and outcome.may_pass and _has_tries_left(post):
                wait_s = min(FIRST_RETRY_S << post.tries, LONGEST_RETRY_S)
                await webhooks.put_off(tx, post, now + wait_s * 1000)
            else:
                await webhooks.drop_post(tx, post)
            await forget_if_over(site, tx, league)
            await site.notices.publish(tx, WebhookEdited(league))
        if outcome:
            site.metrics.webhook_tries.labels("failed" if outcome.failure else "delivered").inc()
        if outcome and outcome.failure:
            log.info("A post for league %s failed. %s", league, outcome.failure)


def _has_tries_left(post: Post) -> bool:
    """A test has one, since somebody is waiting to hear how it went."""
    return post.event != "test" and post.tries + 1 < limits.WEBHOOK_TRIES


def _after(before: WebhookRow, outcome: Outcome | None, now: int) -> WebhookRow:
    webhook = copy(before)
    webhook.claim, webhook.held_until = None, 0
    if outcome and outcome.failure:
        webhook.failed_at, webhook.failure, webhook.stopped = now, outcome.failure, outcome.is_gone
        webhook.held_until = now + ceil(outcome.rest_s * 1000)
    elif outcome:
        webhook.delivered_at = now
    return webhook
