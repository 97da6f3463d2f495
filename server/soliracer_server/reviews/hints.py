"""Hints, in a race of one."""

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Hint

from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..races.access import find_room
from ..races.editing import editing
from ..races.moves.playing import current_game
from . import limits
from .advising import advise
from .shared_worker import Adviser


async def hint(site: Site, peer: Peer, request: requests.GetHint) -> Hint:
    me = peer.player.id
    room = await find_room(site, peer.visitor(), request.race)
    if not room.race.is_solo:
        raise Refusal(
            "not_allowed",
            "hints_only_alone",
            "Hints are only for practice: an unrated live race of one.",
        )
    site.throttle(limits.HINTS_ASKED, "hints").take(me)
    attempt, game = await current_game(site, room, me)
    board = room.board_message(attempt, game)
    move = await site.get(Adviser).run(peer, advise, board) if board.status == "playing" else None
    if move and not attempt.hinted:
        async with editing(site, room.code) as edit:
            await edit.note_hinted(me)
    return Hint(race=room.code, seq=board.seq, move=move)
