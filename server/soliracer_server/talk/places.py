"""Where a chat is, and who may read it."""

from typing import NamedTuple

from ..core.peer import Visitor
from ..core.refusal import Refusal
from ..core.site import Site
from ..cups import store as cups
from ..cups.access import find_cup
from ..cups.rows import CupRow
from ..db.database import Reader
from ..races.access import find_room
from ..races.store import attempts, races
from ..races.store.rows import RaceRow

Venue = RaceRow | CupRow


class Place(NamedTuple):
    """A race or a cup, by its code or id."""

    race: str | None = None
    cup: str | None = None

    @property
    def key(self) -> str:
        return f"race:{self.race}" if self.race else f"cup:{self.cup}"

    @classmethod
    def from_key(cls, key: str) -> "Place":
        kind, _, name = key.partition(":")
        return cls(**{kind: name})


def place_of(venue: Venue) -> Place:
    return Place(race=venue.code) if isinstance(venue, RaceRow) else Place(cup=venue.id)


def ruled_from(venue: Venue) -> Place:
    """A cup and its rounds share their mutes and their switch, so neither is a way round."""
    return Place(cup=venue.cup) if isinstance(venue, RaceRow) and venue.cup else place_of(venue)


async def find_venue(site: Site, who: Visitor, race: str | None, cup: str | None) -> Venue:
    if race is not None and cup is None:
        return (await find_room(site, who, race)).race
    if cup is not None and race is None:
        return await find_cup(site, who, cup)
    raise Refusal("bad_message", "race_or_cup", "Give either a race or a cup.")


async def race_under_way(db: Reader, place: Place) -> RaceRow | None:
    """The race whose players could be helped from this chat: its own, or its cup's round."""
    race = await races.get(db, place.race) if place.race else None
    if cup_id := race.cup if race else place.cup:
        cup = await cups.get(db, cup_id)
        if cup and cup.race and cup.race != place.race:
            return await races.get(db, cup.race)
    return race


async def was_put_out(site: Site, venue: Venue, player: str) -> bool:
    if cup := ruled_from(venue).cup:
        entrant = await cups.entrant(site.db, cup, player)
        return entrant is not None and entrant.removed
    assert isinstance(venue, RaceRow)
    return await attempts.was_kicked_from(site.db, venue.chain or venue.code, player)
