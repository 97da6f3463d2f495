"""A league's archive and seasons, over the socket and as downloads."""

from starlette.responses import Response

from soliracer_client.protocol import replies, requests
from soliracer_client.protocol.replies import SeasonRow

from ..core.peer import Peer
from ..core.site import Site
from ..net.calls import Call
from ..net.spreadsheet import export_table
from ..races.store import dailies
from ..races.store.rows import RaceRow
from ..results.hooks import Occasion
from ..results.summaries import summaries
from . import calendar
from . import store as leagues
from .access import find_league
from .dailies import today_in
from .rows import LeagueRow
from .seasons import SeasonLine, Seasons


async def archive(site: Site, peer: Peer, request: requests.GetArchive) -> replies.Races:
    league = await find_league(site, peer.visitor(request.link), request.league)
    found = await dailies.finished_dailies(site.db, league.id, request.offset, request.limit + 1)
    return await summaries(site, peer.visitor(request.link), found, request.limit)


async def season(site: Site, peer: Peer, request: requests.GetSeason) -> replies.Season:
    league = await find_league(site, peer.visitor(request.link), request.league)
    bots = peer.player.bot if request.division is None else request.division == "bots"
    month, days, lines = await _month_table(site, league, request.month, bots)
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
        standings=[_season_row(line, bots) for line in page],
        own=_season_row(own, bots) if own else None,
    )


async def season_file(extension: str, call: Call, league_id: str) -> Response:
    division = call.choice("division", ("humans", "bots"))
    league = await find_league(call.site, call.who, league_id)
    bots = division == "bots"
    month, days, lines = await _month_table(call.site, league, call.query.get("month"), bots)
    heading = {"league": league.id, "month": month, "division": division, "days": days}
    return await export_table(
        f"{month}-season.{extension}",
        heading,
        SeasonRow,
        lines,
        lambda line: _season_row(line, bots),
    )


async def _month_table(
    site: Site, league: LeagueRow, month: str | None, bots: bool
) -> tuple[str, int, list[SeasonLine]]:
    """The month, how many of its days have finished, and one division's table."""
    if month is None:
        month = f"{(await today_in(site.db, league, site.now())).day:%Y-%m}"
    month = calendar.read_month(month)
    days = await dailies.finished_days(site.db, league.id, month)
    return month, len(days), await site.get(Seasons).table(league, days, bots)


def _season_row(line: SeasonLine, bots: bool) -> SeasonRow:
    return SeasonRow(
        rank=line.rank,
        player=line.player,
        name=line.name,
        bot=bots,
        points=round(line.points, 2),
        days=line.days,
        counted=line.counted,
    )


async def daily_occasion(site: Site, race: RaceRow) -> Occasion | None:
    league = await leagues.get(site.db, race.league) if race.league and race.day else None
    if league is None:
        return None
    return Occasion(f"{league.name_under(race)} · {race.day}", f"/l/{league.id}")
