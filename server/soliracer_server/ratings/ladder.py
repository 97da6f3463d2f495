"""A page of a ladder."""

from soliracer_client.protocol import replies, requests
from soliracer_client.protocol.common import Division
from soliracer_client.protocol.replies import LadderRow
from soliracer_engine import rules_for
from soliracer_engine.games import DEFAULT_GAME

from ..core.peer import Peer
from ..core.site import Site
from ..db.database import Reader, fetch_one
from ..db.rows import Row
from ..players.store import NAMES
from . import ladder_counts
from .model import TESTS_TO_BE_RANKED

_SELECT = "SELECT r.player, p.name, r.bot, r.mu, r.races, r.tests, r.height"


class _Rung(Row, kw_only=True):
    player: str
    name: str
    bot: bool
    mu: float
    races: int
    tests: int
    height: int

    def row(self, rank: int) -> LadderRow:
        provisional = self.tests < TESTS_TO_BE_RANKED
        is_ranked = self.height > ladder_counts.LOWEST_RANKED
        return LadderRow(
            rank=rank if is_ranked else None,
            player=self.player,
            name=self.name,
            bot=self.bot,
            rating=round(self.mu),
            races=self.races,
            provisional=provisional,
            inactive=not (is_ranked or provisional),
        )


async def ladder(site: Site, peer: Peer, request: requests.GetLadder) -> replies.Ladder:
    game = rules_for(DEFAULT_GAME if request.game is None else request.game).game
    division = request.division or ("bots" if peer.player.bot else "humans")
    await ladder_counts.unrank_inactive(site.db, game, site.now())
    rows = await _page(site.db, game, division, request.offset, request.limit + 1)
    own = next((row for row in rows if row.player == peer.player.id), None)
    if own is None and division != ("humans" if peer.player.bot else "bots"):
        own = await _row_of(site.db, game, division, peer.player.id)
    return replies.Ladder(
        game=game,
        division=division,
        offset=request.offset,
        standings=rows[: request.limit],
        own=own,
        more=len(rows) > request.limit,
    )


async def _page(
    db: Reader, game: str, division: Division, offset: int, limit: int
) -> list[LadderRow]:
    top = await ladder_counts.height_at(db, game, division, offset)
    if top is None:
        return []
    above = await ladder_counts.count_above(db, game, division, top)
    sql = f"""{_SELECT} FROM (
            SELECT player FROM ratings WHERE {ladder_counts.IN_DIVISION[division]} AND height <= $2
            ORDER BY height DESC, player LIMIT $4 OFFSET $3
        ) page CROSS JOIN ratings r CROSS JOIN {NAMES} p
        WHERE r.player = page.player AND r.game = $1 AND p.id = r.player
        ORDER BY r.height DESC, r.player"""
    # A race may have finished between the queries.
    rungs = await db.fetch(_Rung, sql, game, top, max(0, offset - above), limit)
    ranks = {top: above + 1}
    return [
        rung.row(ranks.setdefault(rung.height, place))
        for place, rung in enumerate(rungs, start=offset + 1)
    ]


async def _row_of(db: Reader, game: str, division: Division, player: str) -> LadderRow | None:
    sql = f"""{_SELECT} FROM ratings r JOIN {NAMES} p ON p.id = r.player
        WHERE r.game = $1 AND r.player = $2 AND r.height IS NOT NULL"""
    rung = await fetch_one(db, _Rung, sql, game, player)
    if rung is None:
        return None
    return rung.row(1 + await ladder_counts.count_above(db, game, division, rung.height))
