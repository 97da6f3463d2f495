"""The way of a move: the engine, then the commit, then the board."""

from contextlib import suppress
from copy import copy
from typing import Literal, cast

import msgspec

from soliracer_client.protocol.replies import Board
from soliracer_engine import IllegalMove, View

from ...core import limits
from ...core.peer import encode
from ...core.refusal import Refusal
from ...core.site import Site
from ...db.database import Unavailable
from ..editing import editing, settle, settle_fully
from ..game import Game, is_retry, take_step
from ..live.exchange import HintExchange
from ..live.room import Room
from ..live.rooms import Rooms
from ..store import attempts
from ..store.rows import Attempt

_ENDINGS = {
    "won": "You have already won this game.",
    "stuck": "Your game has ended: no move was left.",
    "resigned": "You have resigned this game.",
    "timeout": "Your time is up.",
}


async def play(
    site: Site, room: Room, player: str, seq: int, moves: list[str], not_before: int = 0
) -> Board:
    """Commit `moves`, which are in canonical form, or recognise a retry, or refuse.

    A seat that the server plays ahead of its clock gives their time as `not_before`.
    """
    # Memory may be behind the database, so only a success may be decided from it.
    attempt, game, fresh = room.leaderboard.attempts.get(player), room.games.get(player), False
    for _ in range(4):
        now = max(site.now(), not_before)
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
            return await _answer_retry_or_refuse(site, room, attempt, seq, moves)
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
    # Encoded now, while the position is in the processor's cache. Nobody sees it before the commit.
    board = room.board_message(attempt, after)
    board.view = cast(View, msgspec.Raw(encode(board.view)))
    room.committing.add(attempt.id)
    try:
        if not await site.commits.submit(step):
            return None
    finally:
        room.committing.discard(attempt.id)
    player = attempt.player
    site.get(HintExchange).note_move(room, player, after, step)
    attempt = room.leaderboard.attempts[player]
    # The move may have ended the game, or a time-out or a resignation have followed it at once.
    if attempt.status != "playing":
        board = room.board_message(attempt, after)
    if len(room.connections.get(player, ())) > 1:
        room.send_board(player, copy(board))
    if room.race.mode == "live" and not room.leaderboard.playing:
        # The move stands whatever happens here. A sweep looks again, and so also finds a race
        # whose last two games ended at once on different servers.
        with suppress(Unavailable):
            await settle(site, room.code)
    return board


async def _answer_retry_or_refuse(
    site: Site, room: Room, attempt: Attempt, seq: int, moves: list[str]
) -> Board:
    """Answer moves that are not for the present board of a running attempt."""
    could_be_stored = seq + len(moves) <= attempt.seq
    if could_be_stored and is_retry(await attempts.log(site.db, attempt.id, seq), seq, moves):
        return await site.get(Rooms).board(room, attempt.player)
    if attempt.ended:
        raise Refusal("not_running", _ENDINGS[attempt.status])
    raise Refusal("bad_seq", f"Your board is at seq {attempt.seq}, and these moves are for {seq}.")


async def current_game(site: Site, room: Room, player: str) -> tuple[Attempt, Game]:
    """A begun attempt as the database has it now, after any start or time-out that was due."""
    attempt = room.leaderboard.attempts.get(player)
    await site.get(Rooms).refresh(room, also=[attempt.id] if attempt else [])
    await settle_fully(site, room)
    attempt = room.leaderboard.attempts.get(player)
    if room.race.mode == "live" and (attempt is None or attempt.removed):
        raise Refusal("not_allowed", "You are not playing in this race.")
    if attempt is None or attempt.status == "waiting":
        raise Refusal("not_running", "Your attempt in this race has not begun.")
    game = await site.get(Rooms).game(room, player)
    return room.leaderboard.attempts[player], game


async def resign(
    site: Site, room: Room, player: str, status: Literal["resigned", "timeout"] = "resigned"
) -> Board:
    """A seat that the server plays ahead of its clock ends with `timeout`."""
    async with editing(site, room.code) as edit:
        await edit.resign(player, status)
    attempt = room.leaderboard.entry(player)
    if not (attempt and attempt.status == status):
        attempt, _ = await current_game(site, room, player)
    if attempt.status != status:
        raise Refusal("not_running", _ENDINGS.get(attempt.status, "Your attempt had not begun."))
    return await site.get(Rooms).board(room, player)
