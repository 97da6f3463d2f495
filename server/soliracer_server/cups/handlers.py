"""Reading a cup, lists of cups, and a league's winners."""

from soliracer_client.protocol import replies, requests
from soliracer_client.protocol.common import TOP_ROWS
from soliracer_client.protocol.replies import CupPlayer, CupSummary, CupWinner

from ..core.peer import Peer
from ..core.site import Site
from ..db.database import Reader, fetch_texts
from ..leagues import store as leagues
from ..leagues.access import find_league
from ..players.store import NAMES
from . import store as cups
from .access import find_cup
from .followers import LISTED, Followers, list_topic
from .rows import CupRow
from .store import SELECT_CUPS
from .tables import Snapshots

WINNERS_NAMED = 3

_HAS_ENTERED = "EXISTS (SELECT 1 FROM cup_entrants e WHERE e.cup = c.id AND e.player = $3)"


def _which(db: Reader, request: requests.GetCups) -> str:
    """A list's condition and order. $3 is its league, or its player with their leagues in $4."""
    if request.league is not None and request.finished:
        return "c.league = $3 AND c.state = 'finished' ORDER BY c.starts_at DESC, c.id"
    if request.league is not None:
        return "c.league = $3 AND c.due_at IS NOT NULL ORDER BY c.starts_at, c.id"
    is_member = f"c.league {db.one_of('$4')}"
    if request.finished:
        return f"""c.state = 'finished' AND (c.league IS NULL OR {is_member}) AND c.id IN (
            SELECT cup FROM cup_entrants WHERE player = $3
            UNION SELECT id FROM cups WHERE creator = $3) ORDER BY c.starts_at DESC, c.id"""
    return f"""c.due_at IS NOT NULL AND (c.listed OR {is_member}
        OR (c.league IS NULL AND (c.creator = $3 OR {_HAS_ENTERED})))
        ORDER BY {_HAS_ENTERED} DESC, c.starts_at, c.id"""


async def get_cup(site: Site, peer: Peer, request: requests.GetCup) -> replies.Cup:
    cup = await find_cup(site, peer.visitor(request.link), request.cup)
    await site.get(Followers).follow(peer, cup, request.link)
    # Read again: an edit just before the connection began to follow sent it no event.
    snapshot = await site.get(Snapshots).of(await cups.get(site.db, cup.id) or cup)
    return snapshot.message(peer.player.id, request.limit)


async def list_cups(site: Site, peer: Peer, request: requests.GetCups) -> replies.Cups:
    me, db = peer.player.id, site.db
    whose: tuple[object, ...]
    if request.league is None:
        topics, whose = [LISTED, list_topic(me)], (me, await leagues.joined_by(db, me))
    else:
        league = await find_league(site, peer.visitor(request.link), request.league)
        topics, whose = [list_topic(league.id)], (league.id,)
    for topic in topics if request.follow else ():
        site.topics.follow(peer, topic)
    sql = f"{SELECT_CUPS} WHERE {_which(db, request)} LIMIT $2 OFFSET $1"
    found = await db.fetch(CupRow, sql, request.offset, request.limit + 1, *whose)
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
    sql = f"""SELECT p.id, p.name, p.bot OR e.machine
        FROM cup_entrants e JOIN {NAMES} p ON p.id = e.player
        WHERE e.cup = $1 AND e.won ORDER BY e.joined_at, e.player LIMIT $2"""
    rows = await db.fetch(tuple[str, str, bool], sql, cup, WINNERS_NAMED)
    return [CupPlayer(player=player, name=name, bot=bot) for player, name, bot in rows]


async def list_winners(
    site: Site, peer: Peer, request: requests.GetCupWinners
) -> replies.CupWinners:
    league = await find_league(site, peer.visitor(request.link), request.league)
    sql = f"""SELECT p.id, p.name, p.bot OR count(*) FILTER (WHERE e.machine) > 0,
            count(*) AS wins
        FROM cups c JOIN cup_entrants e ON e.cup = c.id AND e.won
            JOIN {NAMES} p ON p.id = e.player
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
