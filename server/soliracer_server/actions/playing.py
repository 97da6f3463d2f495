"""The way of a move: the engine, then the commit, then the board."""

import asyncio
from contextlib import suppress

from msgspec import Struct

from soliracer_client.protocol.replies import Board
from soliracer_engine import IllegalMove

from .. import limits
from ..live.room import Room
from ..logic.game import Game, is_retry, take_step
from ..refusal import Refusal
from ..site import Site
from ..store import attempts
from ..store.database import Unavailable
from ..store.group_commit import Listener
from ..store.rows import Attempt, Step
from .editing import editing, settle, settle_fully

_ENDINGS = {
    "won": "You have already won this game.",
    "stuck": "Your game has ended: no move was left.",
    "resigned": "You have resigned this game.",
    "timeout": "Your time is up.",
}


def play_ordinary(
    site: Site, room: Room, player: str, seq: int, moves: list[str], then: Listener
) -> Board | None:
    """Begin to commit `moves` if memory shows them to be legal and the game to go on after them.

    Returns the reply, which nobody may see until `then` gets True. Otherwise nothing is done,
    and the moves are for `play`, as they are if `then` gets False.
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
    _Commit(site, room, player, after, step, then).submit()
    # Made now, while the position is in the processor's cache.
    return room.board_message(attempt, after)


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
    outcomes: asyncio.Queue[bool | Exception] = asyncio.Queue()
    _Commit(site, room, attempt.player, after, step, outcomes.put_nowait).submit()
    outcome = await outcomes.get()
    if isinstance(outcome, Exception):
        try:
            raise outcome
        finally:
            # Or the error and this frame would keep each other, and the room, in memory.
            del outcome
    if not outcome:
        return None
    board = room.board_message(room.table.attempts[attempt.player], after)
    if room.race.mode == "live" and not room.table.playing:
        # The move stands whatever happens here. A sweep looks again, and so also finds a race
        # whose last two games ended at once on different servers.
        with suppress(Unavailable):
            await settle(site, room.code)
    return board


class _Commit(Struct, gc=False):
    """A step on its way to the database. `then` gets False if its board is out of date."""

    site: Site
    room: Room
    player: str
    after: Game
    step: Step
    then: Listener

    def submit(self) -> None:
        self.room.committing.add(self.step.attempt)
        self.site.commits.submit(self.step, self._end)

    def _end(self, outcome: bool | Exception) -> None:
        room, player, step = self.room, self.player, self.step
        room.committing.discard(step.attempt)
        if outcome is True:
            try:
                self.site.rooms.note_move(room, player, self.after, step)
                attempt = room.table.attempts[player]
                if len(room.connections.get(player, ())) > 1:
                    room.send_board(player, room.board_message(attempt, self.after))
                # A time-out, or a resignation elsewhere, may have followed the step at once.
                outcome = attempt.status == step.status
            except Exception as fault:
                outcome = fault
        self.then(outcome)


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
    await settle_fully(site, room)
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
    attempt = room.table.entry(player)
    if not (attempt and attempt.status == "resigned"):
        attempt, _ = await current_game(site, room, player)
    if attempt.status != "resigned":
        raise Refusal("not_running", _ENDINGS.get(attempt.status, "Your attempt had not begun."))
    return await site.rooms.board(room, player)
