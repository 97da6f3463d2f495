"""The evening's tally: who has won how many of a chain of rematches."""

from cachetools import TTLCache

from soliracer_client.protocol import requests
from soliracer_client.protocol.common import TOP_ROWS
from soliracer_client.protocol.replies import Tally, TallyRow

from ..core.peer import Peer
from ..core.site import Site
from ..races.access import find_room
from ..races.store import attempts, races
from ..races.store.attempts import Total
from ..races.store.rows import RaceRow
from .limits import TALLY_RACES

KEPT, KEPT_S = 20, 30


class Tallies:
    """A whole field asks for the same one at its finish, and again in the next lobby."""

    def __init__(self, site: Site) -> None:
        self._db = site.db
        self._kept: TTLCache[object, list[TallyRow]] = TTLCache(KEPT, KEPT_S)

    async def rows(self, chain: list[RaceRow]) -> list[TallyRow]:
        kept, key = self._kept, tuple((race.code, race.revision) for race in chain)
        if (rows := kept.get(key)) is None:
            totals = await attempts.totals(self._db, chain)
            rows = kept[key] = _ranked(_with_house_bots_joined(totals))
        return rows

    def forget(self) -> None:
        """One that is being added up goes into the old cache, with the old name."""
        self._kept = TTLCache(KEPT, KEPT_S)


async def tally(site: Site, peer: Peer, request: requests.GetTally) -> Tally:
    room = await find_room(site, peer.visitor(), request.race)
    # A daily has no chain, and its field may be vast.
    has_chain = room.race.allows.has_rematch
    chain = await races.chain_up_to(site.db, room.race, TALLY_RACES) if has_chain else []
    rows = await site.get(Tallies).rows(chain) if chain else []
    own = [row for row in rows[TOP_ROWS:] if row.player == peer.player.id]
    return Tally(race=room.code, races=len(chain), standings=rows[:TOP_ROWS] + own)


def _ranked(totals: list[Total]) -> list[TallyRow]:
    ranks: dict[tuple[int, int], int] = {}
    best_first = sorted(totals, key=lambda total: (-total.wins, -total.cards))
    return [
        _row(ranks.setdefault((total.wins, total.cards), place), total)
        for place, total in enumerate(best_first, start=1)
    ]


def _with_house_bots_joined(totals: list[Total]) -> list[Total]:
    """A rematch seats a new house bot under the old one's name."""
    joined: dict[str, Total] = {}
    for total in totals:
        key = total.name if total.house else total.player
        if earlier := joined.get(key):
            total.wins += earlier.wins
            total.played += earlier.played
            total.cards += earlier.cards
        joined[key] = total
    return list(joined.values())


def _row(rank: int, total: Total) -> TallyRow:
    return TallyRow(
        rank=rank,
        player=total.player,
        name=total.name,
        bot=total.bot,
        house_level=total.house,
        wins=total.wins,
        played=total.played,
        cards=total.cards,
    )
