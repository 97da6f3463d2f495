"""Hints, in a race of one."""

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Hint

from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..races.access import find_room
from ..races.moves.playing import current_game
from . import limits
from .advising import advise
from .desk import Desk


class Adviser(Desk):
    niceness = 5
    when_full = "Many hints are being worked out."


async def hint(site: Site, peer: Peer, request: requests.GetHint) -> Hint:
    me = peer.player.id
    room = await find_room(site, peer.visitor(), request.race)
    if room.race.mode != "live" or room.race.player_count != 1 or room.race.rated:
        raise Refusal("not_allowed", "Hints are only for practice: an unrated live race of one.")
    site.throttle(limits.HINTS_ASKED, "hints").take(me)
    board = room.board_message(*await current_game(site, room, me))
    if board.status != "playing":
        return Hint(race=room.code, seq=board.seq, move=None)
    with site.get(Adviser).place(limits.HINTS_WAITING) as worker:
        return Hint(race=room.code, seq=board.seq, move=await worker.run(advise, board))
