"""Queueing a post, in the transaction that makes its news true."""

from ..core.codes import new_id
from ..core.site import Site
from ..cups import store as cups
from ..cups.rows import CupRow
from ..db.database import Transaction
from ..db.rows import insert
from ..leagues import store as leagues
from ..leagues.consequences import note
from ..races.store import dailies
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
        await site.chores.wake_everywhere(tx, "webhooks")


async def note_cup_starting(site: Site, tx: Transaction, cup: CupRow) -> None:
    if cup.league:
        await queue(site, tx, cup.league, "cup_starting", cup.id)


async def note_start_changed(site: Site, tx: Transaction, cup: CupRow) -> None:
    """A post that waits may be on its way with the old time, so a new one takes its place."""
    if not cup.league or not (webhook := await webhooks.get(tx, cup.league)):
        return
    had_moved = await webhooks.withdraw(tx, cup.league, "cup_moved", cup.id)
    is_unheard = await webhooks.withdraw(tx, cup.league, "cup_starting", cup.id)
    if not is_unheard or webhook.claim or had_moved or cup.was_put_off:
        await queue(site, tx, cup.league, "cup_cancelled" if cup.is_over else "cup_moved", cup.id)
    elif cup.announced and not cup.is_over:
        await note_cup_starting(site, tx, cup)


async def note_cup_finished(site: Site, tx: Transaction, cup: CupRow) -> None:
    if cup.league:
        await queue(site, tx, cup.league, "cup_finished", cup.id)


async def note_race_finished(site: Site, edit: RaceEdit) -> None:
    race = edit.race
    if race.league and race.day:
        await queue(site, edit.tx, race.league, "daily_finished", race.code)


async def note_league_ended(site: Site, tx: Transaction, league: str) -> None:
    if await webhooks.get(tx, league):
        note("webhook_goes", "The chat gets the last results, and its address is then forgotten.")
        await forget_if_over(site, tx, league)


async def forget_if_over(site: Site, tx: Transaction, league_id: str) -> None:
    """An ended league's address is kept only until its last result has gone out."""
    league = await leagues.get(tx, league_id)
    if league is None or league.ended_at is None:
        return
    # The outbox last: whatever finishes meanwhile has by then put its post there.
    if not (
        await dailies.unfinished_in(tx, league_id)
        or await cups.unfinished_in(tx, league_id)
        or await webhooks.count_posts(tx, league_id)
    ):
        await webhooks.remove(tx, league_id)
