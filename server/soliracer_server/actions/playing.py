"""The way of a move: the engine, then the commit, then the board."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from soliracer_client.protocol.replies import Board
from soliracer_engine import IllegalMove

from .. import limits
from ..live.room import Room
from ..logic.game import Game, is_retry, take_step
from ..refusal import Refusal
from ..site import Site
from ..store import attempts
from ..store.database import Unavailable
from ..store.rows import Attempt, Step
from .editing import editing, settle

Outcome = Board | Exception | None
"""Of a commit. None means that the database had moved on."""

_ENDINGS = {
    "won": "You have already won this game.",
    "stuck": "Your game has ended: no move was left.",
    "resigned": "You have resigned this game.",
    "timeout": "Your time is up.",
}


def play_ordinary(
    site: Site, room: Room, player: str, seq: int, moves: list[str], then: Callable[[Outcome], None]
) -> Board | None:
    """Begin to commit `moves` if memory shows them to be legal and the game to go on after them.

    Returns the board that `then` will most likely get, which nobody may see until it does.
    Otherwise nothing is done, and the moves are for `play`, as they are if `then` gets None.
    """
    attempt, game, now = room.table.attempts.get(player), room.games.get(player), site.now()
    if not (attempt and game and game.seq == seq and _is_on_the_clock(attempt, now)):
        return None
    try:
        after, step = take_step(game, attempt, moves, now)
    except IllegalMove:
        return None
    if step.status != "playing" or step.seq > limits.MOVES_PER_ATTEMPT:
        return None
    return _submit(site, room, attempt, after, step, then)


async def play(site: Site, room: Room, player: str, seq: int, moves: list[str]) -> Board:
    """Commit `moves`, which are in canonical form, or recognise a retry, or refuse."""
    # Memory may be behind the database, so only a success may be decided from it.
    attempt, game, fresh = room.table.attempts.get(player), room.games.get(player), False
    for _ in range(4):
        now = site.now()
        if attempt and game and game.seq == seq and _is_on_the_clock(attempt, now):
            try:
                board = await _commit(site, room, attempt, game, moves, now)
            except IllegalMove:
                if fresh:
                    raise
            else:
                if board is not None:
                    return board
        elif fresh and attempt and (attempt.ended or _is_on_the_clock(attempt, now)):
            return await _answer_off_beat(site, room, attempt, seq, moves)
        attempt, game = await current_game(site, room, player)
        fresh = True
    raise Unavailable("an attempt kept changing under a move")


def _is_on_the_clock(attempt: Attempt, now: int) -> bool:
    return attempt.status == "playing" and now < (attempt.ends_at or 0)


async def _commit(
    site: Site, room: Room, attempt: Attempt, game: Game, moves: list[str], now: int
) -> Board | None:
    """None if the database had moved on."""
    if game.seq + len(moves) > limits.MOVES_PER_ATTEMPT:
        raise Refusal(
            "not_allowed", f"An attempt has at most {limits.MOVES_PER_ATTEMPT:,} moves: resign."
        )
    after, step = take_step(game, attempt, moves, now)
    outcomes: asyncio.Queue[Outcome] = asyncio.Queue()
    _submit(site, room, attempt, after, step, outcomes.put_nowait)
    board = await outcomes.get()
    if isinstance(board, Exception):
        raise board
    if board and step.status != "playing" and room.race.mode == "live":
        # The move stands whatever happens here, and a sweep looks again.
        with suppress(Unavailable):
            await settle(site, room.code)
    return board


def _submit(
    site: Site,
    room: Room,
    attempt: Attempt,
    after: Game,
    step: Step,
    then: Callable[[Outcome], None],
) -> Board:
    # Made now, while the position is in the processor's cache.
    player, board = attempt.player, room.board_message(attempt, after)

    def committed(taken: bool | Exception) -> None:
        room.committing.discard(step.attempt)
        if taken is not True:
            then(taken or None)
            return
        outcome: Outcome = board
        try:
            site.rooms.note_move(room, player, after, step)
            if (held := room.table.attempts[player]).status != "playing":
                outcome = room.board_message(held, after)
            if len(room.connections.get(player, ())) > 1:
                room.send_board(player, room.board_message(held, after))
        except Exception as fault:
            outcome = fault
        then(outcome)

    room.committing.add(step.attempt)
    site.commits.submit(step, committed)
    return board


async def _answer_off_beat(
    site: Site, room: Room, attempt: Attempt, seq: int, moves: list[str]
) -> Board:
    """Answer moves that are not for the present board of a running attempt."""
    could_be_stored = seq + len(moves) <= attempt.seq
    if could_be_stored and is_retry(await attempts.log(site.db, attempt.id, seq), seq, moves):
        return await site.rooms.board(room, attempt.player)
    if attempt.ended:
        raise Refusal("not_running", _ENDINGS[attempt.status])
    raise Refusal("bad_seq", f"Your board is at seq {attempt.seq}, and these moves are for {seq}.")


async def current_game(site: Site, room: Room, player: str) -> tuple[Attempt, Game]:
    """A begun attempt as the database has it now, after any start or time-out that was due."""
    attempt = room.table.attempts.get(player)
    await site.rooms.refresh(room, also=[attempt.id] if attempt else [])
    while room.is_due(site.now()):
        await settle(site, room.code)
    attempt = room.table.attempts.get(player)
    if room.race.mode == "live" and (attempt is None or attempt.removed):
        raise Refusal("not_allowed", "You are not playing in this race.")
    if attempt is None or attempt.status == "waiting":
        raise Refusal("not_running", "Your attempt in this race has not begun.")
    game = await site.rooms.game(room, player)
    return room.table.attempts[player], game


async def resign(site: Site, room: Room, player: str) -> Board:
    async with editing(site, room.code) as edit:
        await edit.resign(player)
    attempt, game = await current_game(site, room, player)
    if attempt.status != "resigned":
        raise Refusal("not_running", _ENDINGS.get(attempt.status, "Your attempt had not begun."))
    return room.board_message(attempt, game)
