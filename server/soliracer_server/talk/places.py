"""Where a chat is, who may read it, and who is in charge of it."""

from typing import NamedTuple

from ..core.peer import Visitor
from ..core.refusal import Refusal
from ..core.site import Site
from ..cups import store as cups
from ..cups.access import find_cup, organises
from ..cups.rows import CupRow
from ..races.access import find_room
from ..races.hooks import is_referee
from ..races.lifecycle import has_hosts_powers
from ..races.store import attempts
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
    raise Refusal("bad_message", "Give either a race or a cup.")


async def is_in_charge(site: Site, venue: Venue, player: str) -> bool:
    if isinstance(venue, CupRow):
        return await organises(site.db, venue, player)
    return has_hosts_powers(venue, player) or any(await site.run(is_referee, venue, player))


async def was_put_out(site: Site, venue: Venue, player: str) -> bool:
    if cup := ruled_from(venue).cup:
        entrant = await cups.entrant(site.db, cup, player)
        return entrant is not None and entrant.removed
    assert isinstance(venue, RaceRow)
    return await attempts.was_kicked_from(site.db, venue.chain or venue.code, player)
