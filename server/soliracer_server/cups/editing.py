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
from . import store as cups
from .followers import CupEdited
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
        cup.revision += 1
        await site.notices.publish(tx, CupEdited(cup.id, edit.players, is_news))
    await update(tx, "cups", "id", before, cup)
    if cup.league and is_news and (cup.state != "running" or before.state != "running"):
        await site.notices.publish(tx, LeagueEdited(cup.league))
    if cup.state != before.state:
        tx.after_commit.append(partial(log.info, "Cup %s is %s", cup.id, cup.state))


async def add_cup(site: Site, tx: Transaction, cup: CupRow) -> None:
    await insert(tx, "cups", cup)
    if cup.league:
        await site.notices.publish(tx, LeagueEdited(cup.league))
