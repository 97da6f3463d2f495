"""Putting a profile together."""

from collections.abc import Iterable

from soliracer_client.protocol import replies, requests
from soliracer_client.protocol.replies import GameRating, HeadToHead, RaceSummary

from ..core.codes import read_id
from ..core.peer import Peer, Visitor
from ..core.refusal import Refusal
from ..core.site import Site
from ..leagues import store as leagues
from ..leagues.messages import league_message
from ..players import store as players
from ..players.moderating import is_erased
from ..races.store import races
from ..ratings import store as ratings
from ..results.summaries import summary
from . import limits, store
from .store import Played


async def profile(site: Site, peer: Peer, request: requests.GetProfile) -> replies.Profile:
    me = peer.player.id
    player = await players.get(site.db, me if request.player is None else read_id(request.player))
    if player is None or is_erased(player):
        raise Refusal("not_found", "There is no such player.")
    played = [each for each in await store.latest(site.db, player.id, me) if each.may_be_shown]
    dailies = [
        await league_message(site, each, player.id) for each in await leagues.public(site.db)
    ]
    them = Visitor(peer.address, player.id)
    return replies.Profile(
        player=player.id,
        name=player.name,
        bot=player.bot,
        ratings=await _ratings(site, player.id),
        recent=await _summaries(site, them, played[: limits.PROFILE_RACES_SHOWN]),
        best=await _summaries(site, them, _best_of_each_game(played)),
        streak=max((league.streak for league in dailies), default=0),
        best_streak=max((league.best_streak for league in dailies), default=0),
        against=None if player.id == me else _head_to_head(played),
    )


async def _ratings(site: Site, player: str) -> list[GameRating]:
    return [
        GameRating(
            game=game,
            rating=skill.rating,
            races=skill.races,
            provisional=skill.tests_left > 0,
            tests_left=skill.tests_left,
            points=await ratings.points(site.db, player, game, limits.PROFILE_CHART_POINTS),
        )
        for game, skill in (await ratings.skills_of(site.db, player)).items()
    ]


async def _summaries(site: Site, who: Visitor, played: Iterable[Played]) -> list[RaceSummary]:
    found = [await races.get(site.db, each.race) for each in played]
    return [await summary(site, race, who) for race in found if race]


def _best_of_each_game(played: list[Played]) -> Iterable[Played]:
    """On deals that nobody could have studied, and in races that give no hints."""
    best: dict[str, Played] = {}
    for each in sorted(played, key=lambda each: (-each.score, each.score_ms)):
        if each.score and not (each.seed_public or each.is_practice):
            best.setdefault(each.game, each)
    return best.values()


def _head_to_head(played: list[Played]) -> HeadToHead:
    places = [(each.viewers_place, each.place) for each in played if each.viewers_place]
    return HeadToHead(
        won=sum(mine < theirs for mine, theirs in places),
        tied=sum(mine == theirs for mine, theirs in places),
        lost=sum(mine > theirs for mine, theirs in places),
    )
