"""Lists, tables, charts, replays and results to share."""

from soliracer_client.protocol import replies, requests

from ..core import limits
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..races.access import find_room
from ..races.ending import referees
from ..races.game import score_changes
from ..races.live.rooms import Rooms
from ..races.store import attempts, races
from ..races.store.rows import RaceRow
from . import records
from .frames import Timed, page_of_frames
from .hooks import Occasion, occasion_of
from .summaries import summaries

BAR_LENGTH = 10


async def listed_races(site: Site, peer: Peer, request: requests.GetRaces) -> replies.Races:
    found = await races.listed(site.db, limits.LISTED_RACES, site.now() - limits.AWAY_S * 1000)
    return await summaries(site, peer.visitor(), found, limits.LISTED_RACES)


async def history(site: Site, peer: Peer, request: requests.GetHistory) -> replies.Races:
    if request.relaxed:
        found = (await races.open_relaxed(site.db, peer.player.id))[request.offset :]
    else:
        found = await races.entered_by(site.db, peer.player.id, request.offset, request.limit + 1)
    return await summaries(site, peer.visitor(), found, request.limit)


async def table(site: Site, peer: Peer, request: requests.GetTable) -> replies.Table:
    room = await find_room(site, peer.visitor(request.link), request.race)
    hidden = room.is_hidden_from(peer.player.id)
    sees_voided = not hidden and await referees(site, room.race, peer.player.id)
    page = [] if hidden else room.leaderboard.page(request.offset, request.limit, request.division)
    return replies.Table(
        race=room.code,
        division=request.division,
        offset=request.offset,
        hidden=hidden,
        player_count=room.leaderboard.count(request.division),
        standings=[room.row(attempt) for attempt in page],
        own=room.own_row(peer.player.id),
        voided=room.leaderboard.voided() if sees_voided else [],
    )


async def progress(site: Site, peer: Peer, request: requests.GetProgress) -> replies.Progress:
    room = await find_room(site, peer.visitor(request.link), request.race)
    hidden = room.is_hidden_from(peer.player.id)
    chosen = [] if hidden else room.leaderboard.page(0, request.limit, request.division)
    own = room.leaderboard.entry(peer.player.id)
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
    room = await find_room(site, peer.visitor(request.link), request.race)
    records.check_finished(room)
    player = None
    if request.player is not None:
        attempt = records.starter(room, request.player)
        player, line = attempt.player, await site.get(Rooms).line(room, attempt)
    elif room.race.solution:
        line = room.winning_line
    else:
        raise Refusal(
            "not_found", "no_winning_line", "No winning line is known for this deal: name a player."
        )
    moves: list[Timed] = [(None, 0), *line.moves]
    if player is None:
        moves = [(move, None) for move, _ in moves]
    start = await line.game_at(min(request.offset, len(line.moves)))
    frames = await page_of_frames(start.position, moves, request.offset, request.limit, start.seq)
    return replies.Replay(race=room.code, player=player, frame_count=len(moves), frames=frames)


async def share(site: Site, peer: Peer, request: requests.GetShare) -> replies.Share:
    room = await find_room(site, peer.visitor(), request.race)
    race, attempt = room.race, room.leaderboard.entry(peer.player.id)
    if attempt is None or not attempt.ended:
        raise Refusal(
            "not_allowed",
            "nothing_to_share",
            "There is no result to share until your attempt has ended.",
        )
    occasions = filter(None, await site.run(occasion_of, race))
    heading, path = next(occasions, Occasion(room.rules.title, f"/r/{race.code}"))
    url = peer.public_url + path if peer.public_url and not race.private else None
    row, field = room.leaderboard.standing(attempt), room.leaderboard.count_ranked()
    text = _share_text(heading, race, row, field, url)
    return replies.Share(race=race.code, text=text, ranked=field, url=url)


def _share_text(
    heading: str, race: RaceRow, row: replies.Standing, field: int, url: str | None
) -> str:
    """It tells the score, the pace and any help, and nothing of the cards."""
    cards = race.rules.winning_score
    # Any card shows, and only a win fills it.
    filled = max(row.score * BAR_LENGTH // cards, min(row.score, 1))
    minutes, seconds = divmod(row.score_ms // 1000, 60)
    score = f"{row.score}/{cards} cards"
    facts = [
        f"{score} · relaxed" if race.relaxed else f"{score} in {minutes}:{seconds:02}",
        race.from_move and f"practice from move {race.from_move}",
        row.hinted and "with hints",
        row.machine_pace and "among bots",
        row.second_look and "a second look",
        row.rank and not race.is_solo and f"rank {row.rank} of {field}",
    ]
    lines = [
        f"Soliracer · {heading}",
        "🟩" * filled + "⬜" * (BAR_LENGTH - filled) + (" 🏆" if row.status == "won" else ""),
        " · ".join(fact for fact in facts if isinstance(fact, str)),
    ]
    return "\n".join([*lines, url] if url else lines)
