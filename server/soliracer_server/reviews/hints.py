"""Hints, in a race of one."""

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Hint

from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..races.access import find_room
from ..races.moves.playing import current_game
from ..workers.worker import Worker
from . import limits
from .advising import advise

NICENESS = 5


class Adviser:
    def __init__(self, site: Site) -> None:
        self.worker = Worker(NICENESS)
        self.waiting = 0
        site.closing.push_async_callback(self.worker.close)


async def hint(site: Site, peer: Peer, request: requests.GetHint) -> Hint:
    me = peer.player.id
    room = await find_room(site, peer.visitor(), request.race)
    if room.race.mode != "live" or room.race.player_count != 1 or room.race.rated:
        raise Refusal("not_allowed", "Hints are only for practice: an unrated live race of one.")
    site.throttle(limits.HINTS_ASKED, "hints").take(me)
    board = room.board_message(*await current_game(site, room, me))
    if board.status != "playing":
        return Hint(race=room.code, seq=board.seq, move=None)
    adviser = site.get(Adviser)
    if adviser.waiting >= limits.HINTS_WAITING:
        raise Refusal("unavailable", "Many hints are being worked out.", retry_after_ms=500)
    adviser.waiting += 1
    try:
        return Hint(race=room.code, seq=board.seq, move=await adviser.worker.run(advise, board))
    finally:
        adviser.waiting -= 1
