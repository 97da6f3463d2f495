"""Races in a list. They are read from the database: a list is not worth loading each of them."""

from msgspec.structs import replace

from soliracer_client.protocol import replies
from soliracer_client.protocol.replies import RaceSummary

from ..core.peer import Visitor
from ..core.refusal import Refusal
from ..core.site import Site
from ..players import store as players
from ..races.hooks import check_viewer
from ..races.live.leaderboard import standing
from ..races.store import attempts
from ..races.store.rows import RaceRow
from .hooks import own_final_fields


async def summaries(site: Site, who: Visitor, found: list[RaceRow], limit: int) -> replies.Races:
    """`found` holds one more than `limit` if another page follows."""
    return replies.Races(
        races=[await summary(site, race, who) for race in found[:limit]],
        more=len(found) > limit,
    )


async def may_view(site: Site, race: RaceRow, who: Visitor) -> bool:
    try:
        if race.private:
            await site.run(check_viewer, race, who)
    except Refusal:
        return False
    return True


async def summary(site: Site, race: RaceRow, who: Visitor) -> RaceSummary:
    """Someone who is out of a private league keeps their own games, but sees no winner."""
    db, finished = site.db, race.state == "finished"
    host = await players.get(db, race.host) if race.host else None
    leader = (
        await attempts.leader(db, race) if finished and await may_view(site, race, who) else None
    )
    own = await attempts.get(db, race.code, who.player)
    own_row = None
    if own and not own.removed:
        is_ranked = finished and own.ended and not own.second_look
        own_row = standing(own, *(await attempts.ranks_of(db, race, own) if is_ranked else ()))
        for fields in await site.run(own_final_fields, race, own.player) if finished else ():
            own_row = replace(own_row, **fields)
    return RaceSummary(
        race=race.code,
        game=race.game,
        options=race.options,
        cards=race.rules.winning_score,
        kind=race.kind,
        mode=race.mode,
        state=race.state,
        host_name=host.name if host else None,
        time_limit_s=race.time_limit_s,
        created_at=race.created_at,
        closes_at=race.closes_at,
        league=race.league,
        day=race.day,
        player_count=race.player_count,
        own=own_row,
        winner=standing(leader, 1, 1) if leader else None,
        winner_count=await attempts.count_equal(db, race, leader) if leader else 0,
        rated=race.rated,
        relaxed=race.relaxed,
        host_is_bot=host is not None and host.bot,
        cup=race.cup,
        from_move=race.from_move,
    )
