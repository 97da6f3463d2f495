"""A page of a ladder. Each query stays within one index, and only a page's rows are read whole."""

from soliracer_client.protocol import replies, requests
from soliracer_client.protocol.common import Division
from soliracer_client.protocol.replies import LadderRow
from soliracer_engine import rules_for
from soliracer_engine.games import DEFAULT_GAME

from ..core.peer import Peer
from ..core.site import Site
from ..db.database import Reader, fetch_count, fetch_one
from ..db.rows import Row
from .model import TESTS_TO_BE_RANKED

_IN_DIVISION: dict[Division, str] = {
    "all": "game = $1",
    "humans": "game = $1 AND bot = FALSE",
    "bots": "game = $1 AND bot = TRUE",
}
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
        return LadderRow(
            rank=None if provisional else rank,
            player=self.player,
            name=self.name,
            bot=self.bot,
            rating=round(self.mu),
            races=self.races,
            provisional=provisional,
        )


async def ladder(site: Site, peer: Peer, request: requests.GetLadder) -> replies.Ladder:
    game = rules_for(DEFAULT_GAME if request.game is None else request.game).game
    division = request.division or ("bots" if peer.player.bot else "humans")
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
    where = _IN_DIVISION[division]
    sql = f"""{_SELECT} FROM (
            SELECT player FROM ratings WHERE {where} AND height IS NOT NULL
            ORDER BY height DESC, player LIMIT $3 OFFSET $2
        ) page CROSS JOIN ratings r CROSS JOIN players p
        WHERE r.player = page.player AND r.game = $1 AND p.id = r.player
        ORDER BY r.height DESC, r.player"""
    rungs = await db.fetch(_Rung, sql, game, offset, limit)
    if not rungs:
        return []
    first = rungs[0]
    sql = f"SELECT count(*) FROM ratings WHERE {where} AND height = $2 AND player < $3"
    ranks = {
        first.height: offset + 1 - await fetch_count(db, sql, game, first.height, first.player)
    }
    return [
        rung.row(ranks.setdefault(rung.height, place))
        for place, rung in enumerate(rungs, start=offset + 1)
    ]


async def _row_of(db: Reader, game: str, division: Division, player: str) -> LadderRow | None:
    sql = f"""{_SELECT} FROM ratings r JOIN players p ON p.id = r.player
        WHERE r.game = $1 AND r.player = $2 AND r.height IS NOT NULL"""
    rung = await fetch_one(db, _Rung, sql, game, player)
    if rung is None:
        return None
    # A provisional row has no rank, so nobody need be counted for it.
    sql = f"SELECT count(*) FROM ratings WHERE {_IN_DIVISION[division]} AND height > $2"
    is_ranked = rung.tests >= TESTS_TO_BE_RANKED
    return rung.row(1 + (await fetch_count(db, sql, game, rung.height) if is_ranked else 0))
