"""Practice from any position: a race of one on a public seed, whose first moves are stored.

It gives nothing that `create` and quick moves would not, and so needs no rules of its own.
"""

from typing import NamedTuple

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Race
from soliracer_engine import IllegalMove, MalformedMove, Rules
from soliracer_engine.moves import parse_move
from soliracer_engine.position import opening
from soliracer_engine.ranking import Milestone

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..deals.choosing import DealChoice
from ..players import store as players
from ..races import lifecycle
from ..races.access import check_can_follow, open_room
from ..races.creating import creating
from ..races.lobby import resume
from ..races.store import races
from . import limits
from .shared_worker import Checker

# So few are played in less time than it takes to ask a child process.
QUICK_MOVES = 200


class _Reached(NamedTuple):
    moves: list[str]
    score: int
    score_seq: int
    is_over: bool


class _Stopped(NamedTuple):
    seq: int
    why: str
    is_malformed: bool


async def practise(site: Site, peer: Peer, request: requests.Practise) -> Race:
    me, key = peer.player.id, request.key and codes.digest(request.key)
    terms = lifecycle.make_terms(request.game, request.options, request.time_limit_s, "time")
    reached = await _check_moves(site, peer, terms.rules, request)
    check_can_follow(peer)
    async with site.shared.transaction(f"created by {me}") as tx:
        await players.lock(tx, me)
        race = await races.with_key(tx, me, key)
        if race is None:
            race = lifecycle.new_race(terms, site.now(), closes_at=None, kind="practice")
            race.creator, race.host, race.create_key = me, me, key
            async with creating(site, tx, race, DealChoice(request.seed)) as edit:
                await edit.enter(peer.player)
                lifecycle.start_countdown(race, race.created_at)
                await edit.begin_from(me, reached.moves, reached.score, reached.score_seq)
    return await resume(site, peer, await open_room(site, race))


async def _check_moves(site: Site, peer: Peer, rules: Rules, asked: requests.Practise) -> _Reached:
    site.throttle(limits.PRACTICE_MOVES, "practice moves").take(peer.player.id, len(asked.moves))
    if len(asked.moves) <= QUICK_MOVES:
        end = _play(rules, asked.seed, asked.moves)
    else:
        end = await site.get(Checker).run(peer, _play, rules, asked.seed, asked.moves)
    if isinstance(end, _Stopped):
        raise Refusal(
            "bad_message" if end.is_malformed else "illegal_move",
            "bad_practice_move",
            "Move {number} ({move}): {why}",
            number=end.seq + 1,
            move=asked.moves[end.seq][:20],
            why=end.why,
        )
    if end.is_over:
        raise Refusal(
            "not_allowed",
            "practice_is_over",
            "The game is over at that position: choose an earlier one.",
        )
    return end


def _play(rules: Rules, seed: str, texts: list[str]) -> _Reached | _Stopped:
    position, best, moves = opening(rules, seed), Milestone(), list[str]()
    for seq, text in enumerate(texts):
        try:
            moves.append(parse_move(text))
            position = position.play(moves[-1])
        except (IllegalMove, MalformedMove) as error:
            return _Stopped(seq, str(error), isinstance(error, MalformedMove))
        best = best.after(position.view.score, 0, seq + 1)
    reached = best.of(position.view.score)
    return _Reached(moves, reached.score, reached.score_seq, position.status != "playing")
