"""The overlay for streams. It polls, and so needs no socket and no player."""

from msgspec import Struct
from starlette.responses import Response

from soliracer_client.protocol.common import RaceState
from soliracer_client.protocol.replies import CupStanding, CupState, Standing
from soliracer_engine import GAMES

from ..cups.access import find_cup
from ..cups.tables import Snapshots
from ..net.calls import Call
from ..net.page import Page
from ..net.responses import POLICY, respond_json
from ..races.access import find_room, open_room
from ..races.live.room import Room
from ..races.store import races
from . import limits


class RaceNow(Struct, kw_only=True):
    race: str
    title: str
    cards: int
    state: RaceState
    starts_at: int | None
    closes_at: int | None
    rematch: str | None
    hidden: bool
    player_count: int
    standings: list[Standing]


class CupNow(Struct, kw_only=True):
    cup: str
    name: str
    state: CupState
    round: int
    rounds: int
    next_round_at: int | None
    standings: list[CupStanding]


class Overlay(Struct, kw_only=True):
    now: int
    race: RaceNow | None
    cup: CupNow | None = None


def _race_now(room: Room) -> RaceNow:
    race, hidden = room.race, room.is_hidden_from("")
    top = [] if hidden else room.leaderboard.page(0, limits.OVERLAY_ROWS)
    return RaceNow(
        race=race.code,
        title=GAMES[race.game].title,
        cards=room.rules.cards,
        state=race.state,
        starts_at=race.starts_at,
        closes_at=race.closes_at,
        rematch=race.rematch,
        hidden=hidden,
        player_count=room.leaderboard.count(),
        standings=[room.row(attempt) for attempt in top],
    )


async def of_race(call: Call, code: str) -> Response:
    room = await find_room(call.site, call.who, code)
    return respond_json(Overlay(now=call.site.now(), race=_race_now(room)))


async def of_cup(call: Call, cup_id: str) -> Response:
    site = call.site
    snapshot = await site.get(Snapshots).of(await find_cup(site, call.who, cup_id))
    cup = snapshot.cup
    race = await races.get(site.db, cup.race) if cup.race else None
    now = CupNow(
        cup=cup.id,
        name=cup.name,
        state=cup.state,
        round=cup.opened,
        rounds=cup.rounds,
        next_round_at=cup.starts_at if cup.state == "waiting" else cup.next_round_at,
        standings=snapshot.standings[: limits.OVERLAY_ROWS],
    )
    under_way = _race_now(await open_room(site, race)) if race else None
    return respond_json(Overlay(now=site.now(), race=under_way, cup=now))


async def page(call: Call, name: str) -> Response:
    """It has no control and no identity, so a page that frames it gains nothing."""
    response = call.site.get(Page).respond("overlay.html")
    response.headers["Content-Security-Policy"] = POLICY.replace("; frame-ancestors 'none'", "")
    return response
