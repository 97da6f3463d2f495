"""Scheduling a cup, and changing it before its start."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import UNSET

from soliracer_client.protocol import replies, requests
from soliracer_engine import rules_for
from soliracer_engine.games import DEFAULT_GAME

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction
from ..leagues import store as leagues
from ..leagues.access import check_not_ended, check_organiser, league_called
from ..leagues.calendar import zone_name
from ..leagues.rows import LeagueRow
from ..players import store as players
from ..players.names import clean_title
from ..players.speech import may_address
from . import limits, timing
from . import store as cups
from .editing import add_cup
from .followers import Followers
from .lifecycle import want_deal
from .organising import check_waiting, organising
from .rows import CupRow
from .tables import cup_message

_PLAIN_SETTINGS = (
    "format",
    "rounds",
    "time_limit_s",
    "break_s",
    "winnable",
    "show_boards_s",
    "listed",
    "repeat",
)


async def create_cup(site: Site, peer: Peer, request: requests.CreateCup) -> replies.Cup:
    me, key = peer.player.id, request.key and codes.digest(request.key)
    await may_address(site, me)
    league = None if request.league is None else await league_called(site, request.league)
    async with site.db.transaction() as tx:
        await players.lock(tx, me)
        cup = await cups.with_key(tx, me, key)
        if cup is None:
            league = league and await _own_league(tx, league, me)
            cup = _requested_cup(request, league, me, site.now())
            cup.create_key = key
            await _check_can_have_another(site, tx, peer)
            await add_cup(site, tx, cup)
    want_deal(site, cup)
    await site.get(Followers).follow(peer, cup)
    return await cup_message(site, cup, peer.player.id)


async def update_cup(site: Site, peer: Peer, request: requests.UpdateCup) -> replies.Cup:
    if request.listed is True or request.name is not UNSET:
        await may_address(site, peer.player.id)
    async with organising(site, peer, request.cup) as edit:
        cup, now = edit.cup, site.now()
        check_waiting(cup)
        if request.name is not UNSET:
            cup.name = _clean_name(request.name)
        one_game = cup.game if request.game is UNSET else request.game
        keeps_games = request.games is UNSET and request.game is UNSET
        _set_games(
            cup,
            cup.games if keeps_games else request.games or [one_game],
            cup.options if request.options is UNSET else request.options or {},
        )
        if request.repeat not in (UNSET, cup.repeat):
            cup.anchor_at = cup.slot_at
        if request.starts_at is not UNSET and request.starts_at != cup.starts_at:
            timing.check_start(request.starts_at, now)
            timing.set_start(cup, request.starts_at, now)
            cup.anchor_at = cup.slot_at = cup.starts_at
        for setting in _PLAIN_SETTINGS:
            if (value := getattr(request, setting)) is not UNSET:
                setattr(cup, setting, value)
        _fit_to_league(cup)
    want_deal(site, cup)
    return await cup_message(site, cup, peer.player.id)


async def _own_league(tx: Transaction, league: LeagueRow, player: str) -> LeagueRow:
    """Locked, so that it cannot end without seeing the new cup."""
    league = await leagues.get(tx, league.id, lock=True) or league
    await check_organiser(tx, league.id, player)
    check_not_ended(league)
    return league


def _requested_cup(
    request: requests.CreateCup, league: LeagueRow | None, creator: str, now: int
) -> CupRow:
    timing.check_start(request.starts_at, now)
    game, zone = (league.game, league.time_zone) if league else (DEFAULT_GAME, "UTC")
    games, cup_id = (
        request.games or [game if request.game is None else request.game],
        codes.new_id(),
    )
    cup = CupRow(
        id=cup_id,
        name=_clean_name(request.name),
        game_list="",
        format=request.format,
        rounds=request.rounds,
        time_limit_s=0,
        break_s=request.break_s,
        winnable=request.winnable,
        show_boards_s=request.show_boards_s,
        listed=request.listed,
        league=league.id if league else None,
        creator=creator,
        create_key=None,
        starts_at=request.starts_at,
        created_at=now,
        changed_at=now,
        repeat=request.repeat,
        time_zone=zone if request.time_zone is None else zone_name(request.time_zone),
        series=cup_id,
        anchor_at=request.starts_at,
        slot_at=request.starts_at,
    )
    options = request.options or {}
    if league and (request.game, request.games, request.options) == (None, None, None):
        options = league.rules.options.as_dict()
    _set_games(cup, games, options)
    clocks = (cup.terms_of(number + 1).time_limit_s for number in range(cup.rounds))
    cup.time_limit_s = request.time_limit_s or max(clocks)
    _fit_to_league(cup)
    timing.set_start(cup, request.starts_at, now)
    return cup


def _fit_to_league(cup: CupRow) -> None:
    if cup.repeat and not cup.league:
        raise Refusal("bad_message", "repeat_needs_league", "Only a league's cup can repeat.")
    cup.listed &= cup.league is None


def _clean_name(name: str) -> str:
    return clean_title(name, "A cup's name", limits.CUP_NAME_LENGTH)


def _set_games(cup: CupRow, games: list[str], options: Mapping[str, Any]) -> None:
    """Of `options`, only those are kept that change some game."""
    ids = []
    kept: dict[str, object] = {}
    for game in games:
        usual = rules_for(game)
        house = rules_for(game, options).options.as_dict()
        own = usual.options.as_dict()
        kept |= {key: value for key, value in house.items() if own.get(key, UNSET) != value}
        ids.append(usual.game)
    cup.game_list = " ".join(ids)
    cup.house_rules = msgspec.json.encode(kept).decode() if kept else None


async def _check_can_have_another(site: Site, tx: Transaction, peer: Peer) -> None:
    most = limits.CUPS_PER_ORGANISER
    if site.settings.rate_limits and await cups.count_unfinished_of(tx, peer.player.id) >= most:
        raise Refusal(
            "full",
            "too_many_cups",
            "You already have {most} unfinished cups: cancel one.",
            most=most,
        )
    site.throttle(limits.NEW_CUPS_PER_ADDRESS, "new cups from your address").take(peer.address)
