"""What a post tells, as it stands when it is sent. A plain JSON receiver gets just this."""

from msgspec import Struct

from soliracer_client.protocol.replies import WhyCancelled

from ..core.site import Site
from ..cups import store as cups
from ..cups.rows import CupRow
from ..cups.tables import Snapshots
from ..leagues import store as leagues
from ..races.store import attempts, races
from . import limits
from .store import Post, PostEvent


class Placing(Struct, kw_only=True, omit_defaults=True):
    """A daily's has `score`, and a cup's `points`, with `out` once knocked out."""

    rank: int
    player: str
    name: str
    bot: bool
    score: int | None = None
    points: float | None = None
    out: int | None = None


class News(Struct, kw_only=True, omit_defaults=True):
    id: str
    event: PostEvent
    league: str
    league_name: str
    url: str | None = None
    game: str | None = None
    games: list[str] = []
    cup: str | None = None
    cup_name: str | None = None
    format: str | None = None
    rounds: int | None = None
    starts_at: int | None = None
    time_zone: str | None = None
    why_cancelled: WhyCancelled | None = None
    race: str | None = None
    day: str | None = None
    player_count: int | None = None
    winner_count: int | None = None
    standings: list[Placing] = []


async def news_of(site: Site, post: Post, site_url: str | None) -> News | None:
    """None if there is nothing to tell, or no longer."""
    news = await _with_path(site, post)
    if news:
        # Without the league's keys: a chat may have more readers than the league has members.
        news.url = site_url and news.url and site_url + news.url
    return news


async def _with_path(site: Site, post: Post) -> News | None:
    league = await leagues.get(site.db, post.league)
    assert league is not None, "leagues are never deleted"
    news = News(id=post.id, event=post.event, league=league.id, league_name=league.name)
    if post.event == "test":
        news.url = f"/l/{league.id}"
        return news
    if post.event == "daily_finished":
        return await _of_daily(site, news, post.subject)
    cup = await cups.get(site.db, post.subject)
    assert cup is not None, "cups are never deleted"
    news.url, news.game, news.games = cup.path, cup.game, cup.games[: cup.rounds]
    news.cup, news.cup_name, news.format, news.rounds = cup.id, cup.name, cup.format, cup.rounds
    news.starts_at, news.time_zone = cup.starts_at, cup.time_zone
    if post.event == "cup_finished":
        return await _of_finished_cup(site, news, cup)
    news.why_cancelled = cup.why_cancelled
    return None if cup.is_over and post.event != "cup_cancelled" else news


async def _of_finished_cup(site: Site, news: News, cup: CupRow) -> News | None:
    snapshot = await site.get(Snapshots).of(cup)
    winners = set(snapshot.winners)
    # One who never came may share the winners' rank.
    standings = sorted(snapshot.standings, key=lambda row: row.player not in winners)
    news.player_count, news.winner_count = len(standings), len(winners)
    news.standings = [
        Placing(
            rank=row.rank,
            player=row.player,
            name=row.name,
            bot=row.bot,
            points=row.points,
            out=row.out,
        )
        for row in standings[: limits.WEBHOOK_TABLE_ROWS]
    ]
    return news


async def _of_daily(site: Site, news: News, code: str) -> News | None:
    race = await races.get(site.db, code)
    assert race is not None, "races are never deleted"
    rows = await attempts.ranked(site.db, race)
    news.url, news.game, news.race, news.day = f"/r/{code}", race.game, code, race.day
    news.player_count, news.winner_count = len(rows), sum(row.rank == 1 for row in rows)
    news.standings = [
        Placing(rank=row.rank, player=row.player, name=row.name, bot=row.bot, score=row.score)
        for row in rows[: limits.WEBHOOK_TABLE_ROWS]
    ]
    return news if rows else None
