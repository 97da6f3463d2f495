"""The one way to change a cup: lock it, make the change, and tell everyone.

Locks are taken in one order: a player's, a league's, a race's, and last a cup's. So whoever
holds a cup may create a race, but may not edit one.
"""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import copy
from functools import partial

from msgspec.structs import replace

from ..core.site import Site
from ..db.database import Transaction
from ..db.rows import insert, update
from ..leagues.changes import LeagueEdited
from . import limits
from . import store as cups
from .followers import CupEdited
from .hooks import start_changed
from .rows import CupRow

log = logging.getLogger(__name__)


class CupEdit:
    """Change `cup` in place."""

    def __init__(self, tx: Transaction, cup: CupRow) -> None:
        self.tx = tx
        self.cup = cup
        self.players: list[str] = []
        """Those whose entry has changed."""
        self.is_news = False
        """Everyone is to be told at once, although the cup's row is as it was."""


@asynccontextmanager
async def editing(site: Site, cup_id: str) -> AsyncIterator[CupEdit]:
    async with (
        site.shared.transaction(f"cup {cup_id}") as tx,
        editing_in(site, tx, cup_id) as edit,
    ):
        yield edit


@asynccontextmanager
async def editing_in(site: Site, tx: Transaction, cup_id: str) -> AsyncIterator[CupEdit]:
    before = await cups.get(tx, cup_id, lock=True)
    assert before is not None, "cups are never deleted"
    edit = CupEdit(tx, copy(before))
    yield edit
    cup = edit.cup
    unseen = {"player_count": 0, "due_at": None, "announced": False}
    is_news = edit.is_news or replace(cup, **unseen) != replace(before, **unseen)
    if is_news or edit.players:
        cup.revision, cup.changed_at = cup.revision + 1, site.now()
        is_in_lists = edit.is_news or bool(edit.players) or _as_listed(cup) != _as_listed(before)
        notice = CupEdited(cup.id, edit.players, is_news, is_in_lists, before.listed)
        await site.notices.publish(tx, notice)
    await update(tx, "cups", "id", before, cup)
    if cup.due_at not in (None, before.due_at):
        await site.chores.wake_everywhere(tx, "cups", cup.due_at)
    if before.repeat and not cup.repeat and cup.next_cup is None:
        await cups.end_repeat_of_past(tx, cup)
    is_cancelled = cup.state == "cancelled" != before.state
    if (before.announced or before.was_put_off) and (
        is_cancelled or cup.starts_at != before.starts_at
    ):
        await site.run(start_changed, tx, cup)
    if cup.league and is_news and (cup.state != "running" or before.state != "running"):
        await site.notices.publish(tx, LeagueEdited(cup.league))
    if cup.state != before.state:
        tx.after_commit.append(partial(log.info, "Cup %s is %s", cup.id, cup.state))


def _as_listed(cup: CupRow) -> tuple[object, ...]:
    return cup.name, cup.game_list, cup.state, cup.starts_at, cup.repeat, cup.listed


def take_turn(site: Site, player: str) -> None:
    """Each change has a whole table worked out again, and sent to all who follow it."""
    site.throttle(limits.CUP_CHANGES_PER_PLAYER, "changes to cups").take(player)


async def add_cup(site: Site, tx: Transaction, cup: CupRow) -> None:
    await insert(tx, "cups", cup)
    await site.chores.wake_everywhere(tx, "cups", cup.due_at)
    await site.notices.publish(tx, CupEdited(cup.id, (), False, True, False))
    if cup.league:
        await site.notices.publish(tx, LeagueEdited(cup.league))
