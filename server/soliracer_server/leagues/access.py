"""Who may see a league and its races, enter them and referee them."""

from collections.abc import Mapping

from ..core.codes import is_secret, read_id
from ..core.peer import Peer, Visitor
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Reader
from ..races.store.edit import RaceEdit
from ..races.store.rows import RaceRow
from . import store as leagues
from .rows import LeagueRow


async def league_called(site: Site, typed: str) -> LeagueRow:
    league = await leagues.get(site.db, read_id(typed))
    if league is None:
        raise Refusal("not_found", f"There is no league called {typed.strip()[:40]!r}.")
    return league


async def find_league(site: Site, who: Visitor, typed: str) -> LeagueRow:
    """A league whose races, tables and records `who` may read."""
    league = await league_called(site, typed)
    if league.public or is_secret(who.link, league.view_link):
        return league
    membership = await leagues.membership(site.db, league.id, who.player)
    if membership == "member":
        return league
    if membership == "pending":
        raise Refusal("not_allowed", "The organiser of this league has yet to approve you.")
    if who.link:
        raise Refusal("not_allowed", "This is not the league's read-only link, or it was replaced.")
    raise Refusal("not_allowed", "This league is private: you need to be a member, or its link.")


async def check_race_viewer(site: Site, race: RaceRow, who: Visitor) -> None:
    if race.league:
        await find_league(site, who, race.league)


async def check_race_entry(site: Site, edit: RaceEdit, player: str) -> None:
    """Again, under the race's lock: a removal that this misses will find the entry and end it."""
    race = edit.race
    if race.private and await leagues.membership(edit.tx, race.league or "", player) != "member":
        raise Refusal("not_allowed", "Only a league's members can play its tournaments.")


async def race_outsiders(site: Site, race: RaceRow, links: Mapping[Peer, str | None]) -> list[Peer]:
    return await outsiders(site, race.league or "", links)


async def outsiders(site: Site, league_id: str, links: Mapping[Peer, str | None]) -> list[Peer]:
    """Those whose membership or link has gone."""
    league = await leagues.get(site.db, league_id)
    assert league is not None
    members = await leagues.members_among(site.db, league.id, {peer.player.id for peer in links})
    return [
        peer
        for peer, link in links.items()
        if peer.player.id not in members and not is_secret(link, league.view_link)
    ]


async def organises(db: Reader, league: str, player: str) -> bool:
    """Whether `player` is one of the league's organisers."""
    found = await leagues.get(db, league)
    return found is not None and found.organiser == player


async def organises_race(site: Site, race: RaceRow, player: str) -> bool:
    return race.league is not None and await organises(site.db, race.league, player)
