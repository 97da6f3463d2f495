"""Practice from any position: a race of one on a public seed, whose first moves are stored.

It gives nothing that `create` and quick moves would not, and so needs no rules of its own.
"""

from soliracer_client.protocol import requests
from soliracer_client.protocol.replies import Race
from soliracer_engine import IllegalMove, deal
from soliracer_engine.notation import parse_move

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.steps import Step
from ..deals.choosing import DealChoice
from ..players import store as players
from ..races import lifecycle
from ..races.access import check_can_follow, open_room
from ..races.creating import creating
from ..races.game import Game
from ..races.lobby import resume
from ..races.store import attempts, races
from ..races.store.edit import RaceEdit
from ..workers.turns import in_turns
from . import store


async def practise(site: Site, peer: Peer, request: requests.Practise) -> Race:
    me, key = peer.player.id, request.key and codes.digest(request.key)
    terms = lifecycle.make_terms(request.game, request.options, request.time_limit_s, "time")
    moves = [parse_move(move) async for move in in_turns(request.moves)]
    game = await _played(Game(deal(terms.game, request.seed, terms.options)), moves)
    check_can_follow(peer)
    async with site.shared.transaction(f"created by {me}") as tx:
        await players.lock(tx, me)
        race = await races.with_key(tx, me, key)
        if race is None:
            race = lifecycle.new_race(terms, site.now(), closes_at=None)
            race.creator, race.host, race.create_key = me, me, key
            async with creating(site, tx, race, DealChoice(request.seed)) as edit:
                await edit.enter(peer.player)
                await _begin(edit, me, moves, game)
    return await resume(site, peer, await open_room(site, race))


async def _played(game: Game, moves: list[str]) -> Game:
    async for move in in_turns(moves):
        try:
            game = game.after([move], 0)
        except IllegalMove as error:
            raise Refusal("illegal_move", f"Move {game.seq + 1} ({move}): {error}") from None
    if game.position.status != "playing":
        raise Refusal("not_allowed", "The game is over at that position: choose an earlier one.")
    return game


async def _begin(edit: RaceEdit, player: str, moves: list[str], game: Game) -> None:
    race = edit.race
    lifecycle.start_countdown(race, race.created_at)
    race.state, race.due_at = "running", race.closes_at
    await edit.begin_everyone()
    if moves:
        attempt = await attempts.get(edit.tx, race.code, player)
        assert attempt is not None
        best = game.best.of(game.position.view.score)
        step = Step(
            attempt.id, 0, game.seq, " ".join(moves), 0, best.score, 0, best.score_seq, "playing"
        )
        await store.add_first_step(edit.tx, step)
