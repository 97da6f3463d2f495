"""The one way to change a league: lock it, make the change, commit, tell all whom it touches."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import copy

from ..core.site import Site
from ..db.database import Transaction
from ..races.editing import editing_in as editing_race
from ..races.leaving import leave_race
from ..races.live.rooms import Rooms
from ..races.store import attempts, dailies, races
from ..races.store.edit import RaceEdit
from ..races.store.rows import RaceRow
from . import store as leagues
from .changes import LeagueEdited
from .consequences import note
from .hooks import league_ended, member_out
from .rows import LeagueRow


class LeagueEdit:
    """Change `league` in place, and name in `told` the players whose place in it changes."""

    def __init__(self, site: Site, tx: Transaction, league: LeagueRow) -> None:
        self._site = site
        self.tx = tx
        self.league = league
        self.told: set[str] = set()
        self.reviewed: list[RaceRow] = []

    async def appoint(self, player: str) -> None:
        await leagues.set_organises(self.tx, self.league.id, player, True)
        self.told.add(player)

    async def step_down(self, player: str, heir: str | None = None) -> None:
        """If the league names `player` as its organiser, it then names `heir`, or the next."""
        league = self.league
        await leagues.set_organises(self.tx, league.id, player, False)
        self.told.add(player)
        if league.organiser == player:
            heir = league.organiser = heir or await leagues.heir(self.tx, league.id, player)
        if heir:
            await self.appoint(heir)

    async def see_out(self, player: str) -> None:
        """All that follows from the end of a membership."""
        await self.step_down(player)
        # The hooks lock cups, and a round that is finishing holds its race and waits for its cup.
        for code in await dailies.unfinished_in(self.tx, self.league.id):
            await races.get(self.tx, code, lock=True)
        await self._site.run(member_out, self.tx, self.league.id, player)
        await self.review_races(player)

    async def review_races(self, departed: str | None = None) -> None:
        """Have every server check who may still follow today's race. `departed` leaves it."""
        for code in await dailies.unfinished_in(self.tx, self.league.id):
            async with editing_race(self._site, self.tx, code) as edit:
                edit.touch()
                if departed:
                    await give_up(edit, departed, self._site.now())
            self.reviewed.append(edit.race)


async def give_up(edit: RaceEdit, player: str, now: int) -> None:
    """Leave a daily, or a cup's round."""
    attempt = await attempts.get(edit.tx, edit.race.code, player)
    if attempt and attempt.status == "playing":
        if edit.race.cup:
            note(
                "round_resigned",
                "The attempt in the cup's round is resigned, with the score that it has now.",
            )
        else:
            note(
                "daily_resigned",
                "The attempt in today's daily is resigned, with the score that it has now.",
            )
    await leave_race(edit, player, now)


@asynccontextmanager
async def editing_in(site: Site, tx: Transaction, league_id: str) -> AsyncIterator[LeagueEdit]:
    before = await leagues.get(tx, league_id, lock=True)
    assert before is not None, "leagues are never deleted"
    edit = LeagueEdit(site, tx, copy(before))
    yield edit
    await leagues.save(tx, before, edit.league)
    if before.ended_at is None and edit.league.ended_at is not None:
        await site.run(league_ended, tx, league_id)
    if edit.told or edit.league != before:
        await site.notices.publish(tx, LeagueEdited(league_id, sorted(edit.told)))


@asynccontextmanager
async def editing(site: Site, league_id: str) -> AsyncIterator[LeagueEdit]:
    """In a transaction of its own. Afterwards, this server's rooms show the change."""
    async with site.db.transaction() as tx, editing_in(site, tx, league_id) as edit:
        yield edit
    for race in edit.reviewed:
        await site.get(Rooms).catch_up_with(race)
