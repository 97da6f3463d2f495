"""The evening's tally: who has won how many of a chain of rematches."""

from soliracer_client.protocol import requests
from soliracer_client.protocol.common import TOP_ROWS
from soliracer_client.protocol.replies import Tally, TallyRow

from ..core.peer import Peer
from ..core.site import Site
from ..races.access import find_room
from ..races.store import attempts, races
from ..races.store.attempts import Total
from .limits import TALLY_RACES


async def tally(site: Site, peer: Peer, request: requests.GetTally) -> Tally:
    room = await find_room(site, peer.visitor(), request.race)
    # A daily has no chain, and its field may be vast.
    has_chain = room.race.allows.has_rematch
    chain = await races.chain_up_to(site.db, room.race, TALLY_RACES) if has_chain else []
    totals = _with_house_bots_joined(await attempts.totals(site.db, chain)) if chain else []
    totals.sort(key=lambda total: (-total.wins, -total.cards))
    rows, ranks = [], dict[tuple[int, int], int]()
    for place, total in enumerate(totals, start=1):
        rank = ranks.setdefault((total.wins, total.cards), place)
        if place <= TOP_ROWS or total.player == peer.player.id:
            rows.append(_row(rank, total))
    return Tally(race=room.code, races=len(chain), standings=rows)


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
