"""Who may see a league and its races, enter them and referee them."""

from collections.abc import Mapping

from soliracer_client.protocol.replies.leagues import Place

from ..core.codes import is_secret, read_id
from ..core.peer import Peer, Visitor
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Reader
from ..races.store import dailies
from ..races.store.edit import RaceEdit
from ..races.store.rows import RaceRow
from . import moved_entries
from . import store as leagues
from .hooks import admitted_to_race
from .rows import LeagueRow


def not_in(place: Place) -> Refusal:
    match place:
        case "pending":
            return Refusal(
                "not_allowed",
                "league_request_pending",
                "The organiser of this league has yet to approve you.",
            )
        case "declined":
            return Refusal(
                "not_allowed",
                "league_request_declined",
                "The organiser has declined your request to join this league.",
            )
        case "removed":
            return Refusal(
                "not_allowed",
                "removed_from_league",
                "The organiser has removed you from this league.",
            )
        case "moved":
            return Refusal(
                "not_allowed",
                "league_place_moved",
                "The organiser has moved your place in this league to another identity.",
            )
    return Refusal("not_allowed", "left_league", "You have left this league.")


def check_not_ended(league: LeagueRow) -> None:
    if league.ended_at is not None:
        raise Refusal("not_allowed", "league_ended", "This league has ended.")


async def league_called(site: Site, typed: str) -> LeagueRow:
    league = await leagues.get(site.db, read_id(typed))
    if league is None:
        raise Refusal(
            "not_found",
            "no_such_league",
            "There is no league called {typed!r}.",
            typed=typed.strip()[:40],
        )
    return league


async def find_league(site: Site, who: Visitor, typed: str) -> LeagueRow:
    """A league whose races, tables and records `who` may read."""
    league = await league_called(site, typed)
    if league.public or is_secret(who.link, league.view_link):
        return league
    place = await place_in(site.db, league.id, who.player)
    if place == "member":
        return league
    if place and (place != "left" or not who.link):
        raise not_in(place)
    if is_secret(who.link, league.invite_link):
        raise Refusal(
            "not_allowed",
            "league_not_joined",
            "This is the league's invitation: join the league first.",
        )
    if who.link:
        raise Refusal(
            "not_allowed", "league_link_wrong", "This link is not the league's, or it was replaced."
        )
    raise Refusal(
        "not_allowed",
        "league_private",
        "This league is private. Its read-only link is for watching, and only members take part.",
    )


async def place_in(db: Reader, league: str, player: str) -> Place | None:
    """Of one who has left, nothing is stored but their games."""
    if member := await leagues.member(db, league, player):
        return member.place
    return "left" if await dailies.has_entered(db, league, player) else None


async def check_race_viewer(site: Site, race: RaceRow, who: Visitor) -> None:
    try:
        await find_league(site, who, race.league or "")
    except Refusal:
        if who.player not in await _admitted(site, race):
            raise


async def _admitted(site: Site, race: RaceRow) -> set[str]:
    return set[str]().union(*await site.run(admitted_to_race, race))


async def check_race_entry(site: Site, edit: RaceEdit, player: str) -> None:
    """Again, under the race's lock: a removal that this misses will find the entry and end it."""
    race = edit.race
    if race.private and await leagues.membership(edit.tx, race.league or "", player) != "member":
        raise Refusal(
            "not_allowed", "daily_for_members", "Only a league's members can play its dailies."
        )
    if race.private and await moved_entries.holds_anothers(edit.tx, race.code, player):
        raise Refusal(
            "not_allowed",
            "daily_played_as_another",
            "You have had today's attempt, under your earlier identity.",
        )


async def race_outsiders(site: Site, race: RaceRow, links: Mapping[Peer, str | None]) -> list[Peer]:
    found = await outsiders(site, race.league or "", links)
    admitted = await _admitted(site, race) if found else ()
    return [peer for peer in found if peer.player.id not in admitted]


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
    return player in await leagues.organisers(db, league)


async def check_organiser(db: Reader, league: str, player: str) -> None:
    if not await organises(db, league, player):
        raise Refusal(
            "not_allowed", "not_league_organiser", "Only an organiser of a league can do that."
        )


async def organises_race(site: Site, race: RaceRow, player: str) -> bool:
    return race.league is not None and await organises(site.db, race.league, player)
