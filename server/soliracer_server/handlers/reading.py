"""Lists, tables, charts and replays."""

from soliracer_client.protocol import replies, requests

from .. import limits
from ..actions import results
from ..actions.access import find_league, find_room, visitor
from ..live.peer import Peer
from ..logic.game import score_changes, timed_moves
from ..logic.share import share_text
from ..refusal import Refusal
from ..site import Site
from ..store import attempts, leagues, races
from ..store.rows import RaceRow
from ..turns import in_turns


async def _summaries(site: Site, peer: Peer, found: list[RaceRow], limit: int) -> replies.Races:
    """`found` holds one more than `limit` if another page follows."""
    return replies.Races(
        races=[await results.summary(site, race, peer.player.id) for race in found[:limit]],
        more=len(found) > limit,
    )


async def listed_races(site: Site, peer: Peer, request: requests.GetRaces) -> replies.Races:
    found = await races.listed(site.db, limits.LISTED_RACES)
    return await _summaries(site, peer, found, limits.LISTED_RACES)


async def history(site: Site, peer: Peer, request: requests.GetHistory) -> replies.Races:
    found = await races.entered_by(site.db, peer.player.id, request.offset, request.limit + 1)
    return await _summaries(site, peer, found, request.limit)


async def archive(site: Site, peer: Peer, request: requests.GetArchive) -> replies.Races:
    league = await find_league(site, visitor(peer, request.link), request.league)
    found = await races.archive(site.db, league.id, request.offset, request.limit + 1)
    return await _summaries(site, peer, found, request.limit)


async def table(site: Site, peer: Peer, request: requests.GetTable) -> replies.Table:
    room = await find_room(site, visitor(peer, request.link), request.race)
    league = await leagues.get(site.db, room.race.league or "") if room.race.private else None
    hidden = room.is_hidden_from(peer.player.id)
    sees_voided = league is not None and league.organiser == peer.player.id and not hidden
    page = [] if hidden else room.table.page(request.offset, request.limit, request.division)
    return replies.Table(
        race=room.code,
        division=request.division,
        offset=request.offset,
        hidden=hidden,
        player_count=room.table.count(request.division),
        standings=[room.table.standing(attempt) for attempt in page],
        own=room.own_row(peer.player.id),
        voided=room.table.voided() if sees_voided else [],
    )


async def progress(site: Site, peer: Peer, request: requests.GetProgress) -> replies.Progress:
    room = await find_room(site, visitor(peer, request.link), request.race)
    hidden = room.is_hidden_from(peer.player.id)
    chosen = [] if hidden else room.table.page(0, request.limit, request.division)
    own = room.table.entry(peer.player.id)
    if own and own not in chosen:
        chosen.append(own)
    lines = [
        replies.ScoreLine(
            player=attempt.player,
            name=attempt.name,
            bot=attempt.bot,
            points=score_changes(await attempts.log(site.db, attempt.id)),
        )
        for attempt in chosen
        if attempt.status != "waiting"
    ]
    return replies.Progress(race=room.code, hidden=hidden, lines=lines)


async def replay(site: Site, peer: Peer, request: requests.GetReplay) -> replies.Replay:
    room = await find_room(site, visitor(peer, request.link), request.race)
    results.check_finished(room, "replay")
    moves: list[tuple[str | None, int | None]] = [(None, None if request.player is None else 0)]
    player = None
    if request.player is not None:
        attempt = results.starter(room, request.player)
        player = attempt.player
        moves += timed_moves(await attempts.log(site.db, attempt.id))
    elif room.race.solution:
        moves += [(move, None) for move in room.race.solution.split()]
    else:
        raise Refusal("not_found", "No winning line is known for this deal: name a player.")

    position, frames = room.opening.position, []
    needed = moves[: request.offset + request.limit]
    async for seq, (move, elapsed_ms) in in_turns(enumerate(needed)):
        if move:
            position = position.play(move)
        if seq >= request.offset:
            frames.append(
                replies.Frame(seq=seq, move=move, elapsed_ms=elapsed_ms, view=position.view)
            )
    return replies.Replay(race=room.code, player=player, frame_count=len(moves), frames=frames)


async def share(site: Site, peer: Peer, request: requests.GetShare) -> replies.Share:
    room = await find_room(site, visitor(peer), request.race)
    race, attempt = room.race, room.table.entry(peer.player.id)
    if attempt is None or not attempt.ended:
        raise Refusal("not_allowed", "There is no result to share until your attempt has ended.")
    league = await leagues.get(site.db, race.league) if race.league else None
    heading = f"{league.name} · {race.day}" if league else room.rules.title
    path = f"/l/{league.id}" if league else f"/r/{race.code}"
    url = site.public_url + path if site.public_url and not race.private else None
    row, field = room.table.standing(attempt), room.table.count_started()
    return replies.Share(
        race=race.code, text=share_text(heading, row, room.rules.cards, field, url)
    )


async def season(site: Site, peer: Peer, request: requests.GetSeason) -> replies.Season:
    league = await find_league(site, visitor(peer, request.link), request.league)
    bots = peer.player.bot if request.division is None else request.division == "bots"
    month, days, lines = await results.season(site, league, request.month, bots)
    me = peer.player.id
    own = next((line for line in lines if line.player == me), None)
    page = lines[request.offset : request.offset + request.limit]
    return replies.Season(
        league=league.id,
        month=month,
        division="bots" if bots else "humans",
        days=days,
        offset=request.offset,
        player_count=len(lines),
        standings=[results.season_row(line, bots) for line in page],
        own=results.season_row(own, bots) if own else None,
    )
