"""Reading a cup, lists of cups, and a league's winners."""

from soliracer_client.protocol import replies, requests
from soliracer_client.protocol.common import TOP_ROWS
from soliracer_client.protocol.replies import CupPlayer, CupSummary, CupWinner

from ..core.peer import Peer
from ..core.site import Site
from ..db.database import Reader, fetch_texts
from ..leagues.access import find_league
from . import store as cups
from .access import find_cup
from .followers import LISTED, Followers, list_topic
from .rows import CupRow
from .store import SELECT_CUPS
from .tables import Snapshots

WINNERS_NAMED = 3

_IS_MEMBER = """EXISTS (SELECT 1 FROM members m
    WHERE m.league = c.league AND m.player = $1 AND m.membership = 'member')"""
_HAS_ENTERED = "EXISTS (SELECT 1 FROM cup_entrants e WHERE e.cup = c.id AND e.player = $1)"
_TO_COME = f"""c.due_at IS NOT NULL AND (c.listed OR {_IS_MEMBER}
    OR (c.league IS NULL AND (c.creator = $1 OR {_HAS_ENTERED})))
    ORDER BY {_HAS_ENTERED} DESC, c.starts_at, c.id"""
_FINISHED = f"""c.state = 'finished' AND (c.league IS NULL OR {_IS_MEMBER}) AND c.id IN (
    SELECT cup FROM cup_entrants WHERE player = $1 UNION SELECT id FROM cups WHERE creator = $1)
    ORDER BY c.starts_at DESC, c.id"""
_TO_COME_IN_LEAGUE = "c.league = $1 AND c.due_at IS NOT NULL ORDER BY c.starts_at, c.id"
_FINISHED_IN_LEAGUE = "c.league = $1 AND c.state = 'finished' ORDER BY c.starts_at DESC, c.id"


async def get_cup(site: Site, peer: Peer, request: requests.GetCup) -> replies.Cup:
    cup = await find_cup(site, peer.visitor(request.link), request.cup)
    await site.get(Followers).follow(peer, cup, request.link)
    # Read again: an edit just before the connection began to follow sent it no event.
    snapshot = await site.get(Snapshots).of(await cups.get(site.db, cup.id) or cup)
    return snapshot.message(peer.player.id, request.limit)


async def list_cups(site: Site, peer: Peer, request: requests.GetCups) -> replies.Cups:
    me = whose = peer.player.id
    where = _FINISHED if request.finished else _TO_COME
    if request.league is not None:
        whose = (await find_league(site, peer.visitor(request.link), request.league)).id
        where = _FINISHED_IN_LEAGUE if request.finished else _TO_COME_IN_LEAGUE
    if request.follow:
        site.topics.follow(peer, list_topic(whose))
        if request.league is None:
            site.topics.follow(peer, LISTED)
    sql = f"{SELECT_CUPS} WHERE {where} LIMIT $3 OFFSET $2"
    found = await site.db.fetch(CupRow, sql, whose, request.offset, request.limit + 1)
    return replies.Cups(
        cups=await _summaries(site.db, found[: request.limit], me), more=len(found) > request.limit
    )


async def _summaries(db: Reader, found: list[CupRow], player: str) -> list[CupSummary]:
    if not found:
        return []
    sql = f"""SELECT cup FROM cup_entrants
        WHERE cup {db.one_of("$1")} AND player = $2 AND withdrew_in IS NULL AND NOT removed"""
    entered = await fetch_texts(db, sql, [cup.id for cup in found], player)
    return [
        CupSummary(
            cup=cup.id,
            name=cup.name,
            game=cup.game,
            games=cup.games,
            format=cup.format,
            state=cup.state,
            starts_at=cup.starts_at,
            rounds=cup.rounds,
            league=cup.league,
            repeat=cup.repeat,
            player_count=cup.player_count,
            entered=cup.id in entered,
            winners=await _winners_of(db, cup.id) if cup.state == "finished" else [],
        )
        for cup in found
    ]


async def _winners_of(db: Reader, cup: str) -> list[CupPlayer]:
    sql = """SELECT p.id, p.name, p.bot FROM cup_entrants e JOIN players p ON p.id = e.player
        WHERE e.cup = $1 AND e.won ORDER BY e.joined_at, e.player LIMIT $2"""
    rows = await db.fetch(tuple[str, str, bool], sql, cup, WINNERS_NAMED)
    return [CupPlayer(player=player, name=name, bot=bot) for player, name, bot in rows]


async def list_winners(
    site: Site, peer: Peer, request: requests.GetCupWinners
) -> replies.CupWinners:
    league = await find_league(site, peer.visitor(request.link), request.league)
    sql = """SELECT p.id, p.name, p.bot, count(*) AS wins
        FROM cups c JOIN cup_entrants e ON e.cup = c.id AND e.won JOIN players p ON p.id = e.player
        WHERE c.league = $1 GROUP BY p.id, p.name, p.bot
        ORDER BY wins DESC, max(c.starts_at) DESC, p.id LIMIT $2"""
    rows = await site.db.fetch(tuple[str, str, bool, int], sql, league.id, TOP_ROWS)
    return replies.CupWinners(
        league=league.id,
        winners=[
            CupWinner(player=player, name=name, bot=bot, wins=wins)
            for player, name, bot, wins in rows
        ],
    )
