"""How fast a result was played, beside the rest of its field. It judges nothing."""

from itertools import pairwise

from soliracer_client.protocol import replies, requests
from soliracer_client.protocol.common import Division

from ..core.codes import read_id
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Reader
from ..races.access import find_room
from ..races.hooks import is_referee
from ..races.live.room import Room
from ..races.store import attempts
from ..races.store.rows import Attempt, RaceRow
from ..results.records import check_finished
from . import limits, moderators, reports


async def _may_see(site: Site, race: RaceRow, player: str) -> bool:
    is_organiser = any(await site.run(is_referee, race, player))
    return is_organiser or await moderators.is_moderator(site.db, player)


async def powers(site: Site, peer: Peer, request: requests.GetPowers) -> replies.Powers:
    who, may_see = peer.visitor(request.link), False
    if request.race is not None:
        may_see = await _may_see(site, (await find_room(site, who, request.race)).race, who.player)
    named = await moderators.ids(site.db)
    return replies.Powers(
        moderated=bool(named),
        moderator=who.player in named,
        pace=may_see,
        reports=await reports.count_for(site, who.player) if who.player in named else 0,
    )


async def pace(site: Site, peer: Peer, request: requests.GetPace) -> replies.Pace:
    room = await find_room(site, peer.visitor(request.link), request.race)
    if not await _may_see(site, room.race, peer.player.id):
        raise Refusal(
            "not_allowed",
            "pace_not_yours",
            "A game's pace is for its organiser, or a moderator.",
        )
    check_finished(room)
    attempt = await find_result(site.db, room.code, read_id(request.player))
    return replies.Pace(
        race=room.code,
        player=attempt.player,
        name=attempt.name,
        voided=attempt.removed == "voided",
        second_look=attempt.second_look,
        game=await _pace_of(site, attempt),
        field=[await _pace_of(site, other) for other in _field(room, attempt)],
    )


async def find_result(db: Reader, race: str, player: str) -> Attempt:
    attempt = await attempts.get(db, race, player)
    if attempt is None or attempt.status == "waiting":
        raise Refusal("not_found", "no_result_to_judge", "That player has no result in this race.")
    return attempt


def _field(room: Room, suspect: Attempt) -> list[Attempt]:
    """Evenly spread over the suspect's division."""
    board = room.leaderboard
    division: Division = "bots" if suspect.bot else "humans"
    count = board.count(division)
    size = min(count, limits.PACE_FIELD + 1)
    picked = [board.page(index * count // size, 1, division)[0] for index in range(size)]
    others = [each for each in picked if each.id != suspect.id and each.seq and not each.house]
    return others[: limits.PACE_FIELD]


async def _pace_of(site: Site, attempt: Attempt) -> replies.GamePace:
    steps = await attempts.log(site.db, attempt.id)
    pauses = sorted(later.elapsed_ms - earlier.elapsed_ms for earlier, later in pairwise(steps))
    short, median, long = (
        pauses[len(pauses) * tenths // 10] if pauses else None for tenths in (1, 5, 9)
    )
    return replies.GamePace(
        score=attempt.score,
        moves=attempt.seq,
        undos=sum(step.moves.split().count("u") for step in steps),
        first_move_ms=steps[0].elapsed_ms if steps else None,
        short_pause_ms=short,
        median_pause_ms=median,
        long_pause_ms=long,
    )
