"""Putting a profile together."""

from collections.abc import Iterable
from typing import NamedTuple

from soliracer_client.protocol import replies, requests
from soliracer_client.protocol.replies import GameRating, HeadToHead, RaceSummary
from soliracer_engine.ranking import rank_key

from ..core.codes import read_id
from ..core.peer import Peer, Visitor
from ..core.site import Site
from ..leagues import store as leagues
from ..leagues.messages import league_message
from ..players import store as players
from ..players.refusals import no_such_player
from ..races.store import attempts
from ..races.store.rows import Attempt, RaceRow
from ..ratings import store as ratings
from ..results.summaries import summary
from . import limits
from .records import game_records


class Played(NamedTuple):
    race: RaceRow
    own: Attempt
    viewers: Attempt | None

    @property
    def may_be_shown(self) -> bool:
        """A race's code is its key, so a friends' race is shown only to those who were in it."""
        race = self.race
        return not race.private and (race.listed or race.allows.is_public or bool(self.viewers))

    def place(self, attempt: Attempt) -> tuple[int, int]:
        return rank_key(self.race.tiebreak, attempt.score, attempt.score_ms, attempt.score_seq)


async def profile(site: Site, peer: Peer, request: requests.GetProfile) -> replies.Profile:
    me = peer.player.id
    player = await players.get(site.db, me if request.player is None else read_id(request.player))
    if player is None or player.erased:
        raise no_such_player()
    latest = await attempts.latest_results(site.db, player.id, me, limits.PROFILE_RACES_READ)
    played = [each for each in map(Played._make, latest) if each.may_be_shown]
    dailies = [
        await league_message(site, each, player.id) for each in await leagues.public(site.db)
    ]
    them = Visitor(peer.address, player.id)
    return replies.Profile(
        player=player.id,
        name=player.name,
        bot=player.bot,
        banned=player.banned,
        ratings=await _ratings(site, player.id),
        games=await game_records(site.db, player.id, is_own=player.id == me),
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
            points=await ratings.points(
                site.db, player, game, skill.rating, limits.PROFILE_CHART_POINTS
            ),
        )
        for game, skill in (await ratings.skills_of(site.db, player)).items()
    ]


async def _summaries(site: Site, who: Visitor, played: Iterable[Played]) -> list[RaceSummary]:
    return [await summary(site, each.race, who) for each in played]


def _best_of_each_game(played: list[Played]) -> Iterable[Played]:
    """By hand, under the game's own rules, on a deal that nobody could study, and with no hints."""
    best: dict[str, Played] = {}
    for each in sorted(played, key=lambda each: (-each.own.score, each.own.score_ms)):
        race, own = each.race, each.own
        is_fair = race.rules.is_standard and not (race.seed_public or race.is_solo or own.machine)
        if own.score and is_fair:
            best.setdefault(race.game, each)
    return best.values()


def _head_to_head(played: list[Played]) -> HeadToHead:
    places = [
        (it.place(it.viewers), it.place(it.own))
        for it in played
        if it.viewers and not (it.own.machine or it.viewers.machine)
    ]
    return HeadToHead(
        won=sum(mine < theirs for mine, theirs in places),
        tied=sum(mine == theirs for mine, theirs in places),
        lost=sum(mine > theirs for mine, theirs in places),
    )
