"""Asking for a review, and for the views of its line."""

from soliracer_client.protocol import replies, requests

from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..races.access import find_room
from ..races.live.room import Room
from ..races.live.rooms import Rooms
from ..races.store.rows import Attempt
from ..results.frames import Timed, page_of_frames
from ..results.records import check_finished, starter
from . import store
from .queue import ReviewQueue
from .searching import Finding


async def review(site: Site, peer: Peer, request: requests.GetReview) -> replies.Review:
    room, attempt, (until, line) = await _find(site, peer, request)
    return replies.Review(race=room.code, player=attempt.player, winnable_until=until, line=line)


async def replay_review(site: Site, peer: Peer, request: requests.ReplayReview) -> replies.Replay:
    room, attempt, (until, line) = await _find(site, peer, request)
    if until is None:
        raise Refusal("not_found", "no_win_found", "The review found no win in this game.")
    played = await site.get(Rooms).line(room, attempt)
    moves: list[Timed] = [(None, 0), *played.moves[:until], *((move, None) for move in line)]
    mark = (await played.game_at(until)).position
    frames = await page_of_frames(mark, moves, until + request.offset, request.limit, until)
    return replies.Replay(
        race=room.code, player=attempt.player, frame_count=len(line) + 1, frames=frames
    )


async def _find(
    site: Site, peer: Peer, request: requests.GetReview | requests.ReplayReview
) -> tuple[Room, Attempt, Finding]:
    room = await find_room(site, peer.visitor(request.link), request.race)
    check_finished(room)
    attempt = starter(room, peer.player.id if request.player is None else request.player)
    if attempt.status == "won":
        return room, attempt, Finding(attempt.seq, [])
    kept, queue = await store.get(site.db, attempt), site.get(ReviewQueue)
    if kept and kept.line is not None:
        return room, attempt, Finding(kept.winnable_until, kept.line.split())
    if kept is None or kept.claimed_at <= queue.lapsed_at():
        queue.add(peer, room.race, attempt)
    raise Refusal(
        "unavailable", "review_not_ready", "The review is being made.", retry_after_ms=500
    )
