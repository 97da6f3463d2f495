"""A league's feed, and a cup's file."""

import asyncio

from starlette.responses import Response

from ..cups.access import find_cup
from ..cups.rows import CupRow
from ..cups.store import SELECT_CUPS
from ..cups.timing import DAY_MS
from ..leagues.access import find_league
from ..net.calls import Call
from ..net.responses import respond
from . import limits
from .events import calendar_file, with_series


async def league_feed(call: Call, league_id: str) -> Response:
    site, now = call.site, call.site.now()
    league = await find_league(site, call.who, league_id)
    sql = f"{SELECT_CUPS} WHERE league = $1 AND starts_at >= $2 ORDER BY starts_at DESC LIMIT $3"
    since = now - limits.FEED_DAYS_BACK * DAY_MS
    cups = await site.db.fetch(CupRow, sql, league.id, since, limits.FEED_EVENTS)
    # A full feed takes long enough to write to hold up moves.
    body = await asyncio.to_thread(
        lambda: calendar_file(with_series(cups, now), site.public_url, now, league.name)
    )
    return _download(f"league-{league.id}", body)


async def cup_file(call: Call, cup_id: str) -> Response:
    cup = await find_cup(call.site, call.who, cup_id)
    return _download(f"cup-{cup.id}", calendar_file([cup], call.site.public_url, call.site.now()))


def _download(name: str, body: bytes) -> Response:
    response = respond(body, "text/calendar; charset=utf-8")
    response.headers["Content-Disposition"] = f'attachment; filename="soliracer-{name}.ics"'
    return response
