"""A league's feed, and a cup's file."""

import asyncio
from importlib import import_module

from starlette.responses import Response

from ..core.features import Feature
from ..cups import store as cups
from ..cups.access import find_cup
from ..cups.rows import CupRow
from ..cups.timing import DAY_MS
from ..leagues.access import find_league
from ..net.calls import Call
from ..net.responses import respond
from ..workers.turns import in_turns
from . import limits


async def league_feed(call: Call, league_id: str) -> Response:
    site = call.site
    league = await find_league(site, call.who, league_id)
    since = site.now() - limits.FEED_DAYS_BACK * DAY_MS
    found = await cups.latest_in(site.db, league.id, since, limits.FEED_EVENTS)
    return await _download(call, f"league-{league.id}", found, league.name)


async def cup_file(call: Call, cup_id: str) -> Response:
    cup = await find_cup(call.site, call.who, cup_id)
    return await _download(call, f"cup-{cup.id}", [cup], None)


async def _download(call: Call, name: str, found: list[CupRow], feed_name: str | None) -> Response:
    # The library takes long enough to load to hold up moves.
    events = await asyncio.to_thread(import_module, ".events", __package__)
    parts = events.calendar_parts(found, call.public_url, call.site.now(), feed_name)
    body = b"".join([part async for part in in_turns(parts)])
    response = respond(body, "text/calendar; charset=utf-8")
    response.headers["Content-Disposition"] = f'attachment; filename="soliracer-{name}.ics"'
    return response


CALENDARS = Feature(
    name="calendars",
    routes={"/api/cups/{cup_id}/calendar.ics": cup_file},
    bulk_routes={"/api/leagues/{league_id}/calendar.ics": league_feed},
)
