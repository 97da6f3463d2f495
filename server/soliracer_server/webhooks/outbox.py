"""Queueing a post, in the transaction that makes its news true."""

from collections.abc import Sequence

from soliracer_client.protocol.replies import CupStanding

from ..core.codes import new_id
from ..core.site import Site
from ..cups import store as cups
from ..cups.rows import CupRow
from ..db.database import Transaction
from ..db.rows import insert
from ..leagues import store as leagues
from ..races.store.edit import RaceEdit
from . import limits
from . import store as webhooks
from .store import Post, PostEvent


async def queue(site: Site, tx: Transaction, league: str, event: PostEvent, subject: str) -> None:
    """It locks no webhook, so a result never waits for a delivery."""
    webhook = await webhooks.get(tx, league)
    if webhook is None or webhook.stopped:
        return
    if event == "test" or await webhooks.count_posts(tx, league) < limits.WEBHOOK_POSTS_WAITING:
        now = site.now()
        post = Post(
            id=new_id(), league=league, event=event, subject=subject, created_at=now, due_at=now
        )
        await insert(tx, "webhook_posts", post)


async def note_cup_starting(site: Site, tx: Transaction, cup: CupRow) -> None:
    if cup.league:
        await queue(site, tx, cup.league, "cup_starting", cup.id)


async def note_cup_finished(
    site: Site, tx: Transaction, cup: CupRow, standings: Sequence[CupStanding]
) -> None:
    if cup.league:
        await queue(site, tx, cup.league, "cup_finished", cup.id)


async def note_race_finished(site: Site, edit: RaceEdit) -> None:
    race = edit.race
    if race.league and race.day:
        await queue(site, edit.tx, race.league, "daily_finished", race.code)


async def forget_if_over(site: Site, tx: Transaction, league_id: str) -> None:
    """An ended league's address is kept only until its last result has gone out."""
    league = await leagues.get(tx, league_id)
    if league is None or league.ended_at is None:
        return
    # The outbox last: whatever finishes meanwhile has by then put its post there.
    if not (
        await leagues.unfinished_in(tx, league_id)
        or await cups.unfinished_in(tx, league_id)
        or await webhooks.count_posts(tx, league_id)
    ):
        await webhooks.remove(tx, league_id)
