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
from .. import fair_play
from ..editing import editing, settle, settle_fully
from ..game import Game, take_step
from ..live.exchange import Exchange
from ..live.room import Room
from ..live.rooms import Rooms
from ..outages import Outages
from ..store.rows import Attempt


def _not_running(attempt: Attempt | None) -> Refusal:
    match attempt and attempt.status:
        case "won":
            return Refusal("not_running", "already_won", "You have already won this game.")
        case "stuck":
            return Refusal("not_running", "already_stuck", "Your game has ended: no move was left.")
        case "resigned" | "timeout" if attempt and attempt.cut_short:
            return Refusal("not_running", "cut_short", "Your game was ended before its time.")
        case "resigned":
            return Refusal("not_running", "already_resigned", "You have resigned this game.")
        case "timeout":
            return Refusal("not_running", "time_is_up", "Your time is up.")
    return Refusal("not_running", "attempt_not_begun", "Your attempt in this race has not begun.")


async def play(
    site: Site, room: Room, player: str, seq: int, moves: list[str], not_before: int = 0
) -> Board:
    """Commit `moves`, which are in canonical form, or recognise a retry, or refuse.

    A seat that the server plays ahead of its clock gives their time as `not_before`.
    """
    outages = site.get(Outages)
    # Memory may be behind the database, so only a success may be decided from it.
    attempt, game, fresh = room.leaderboard.attempts.get(player), room.games.get(player), False
    for _ in range(4):
        now = site.now()
        if game and game.seq == seq and not outages.is_sure_of(room.race, now):
            await outages.catch_up()
            await settle_fully(site, room)
            attempt, now = room.leaderboard.attempts.get(player), outages.now()
        now = max(now, not_before)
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
            "not_allowed",
            "attempt_too_long",
            "An attempt has at most {most:,} moves: resign.",
            most=limits.MOVES_PER_ATTEMPT,
        )
    after, step = take_step(game, attempt, moves, now)
    if not attempt.bot and fair_play.is_machine_pace(
        after.counted, step.elapsed_ms, attempt.stood_ms
    ):
        await _mark_machine(site, room, attempt.player)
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
    site.get(Exchange).note_move(room, player, after, step)
    attempt = room.leaderboard.attempts[player]
    # The move may have ended the game, or a time-out or a resignation have followed it at once.
    if attempt.status != "playing":
        board = room.board_message(attempt, after)
    if len(room.connections.get(player, ())) > 1:
        room.send_board(player, copy(board))
    if room.is_played_out:
        # The move stands whatever happens here. A sweep looks again.
        with suppress(Unavailable):
            await settle(site, room.code)
    return board


async def _mark_machine(site: Site, room: Room, player: str) -> None:
    """Before the move is committed, since it may be the one that finishes the race."""
    if site.settings.rate_limits and room.race.allows.judges_pace:
        async with editing(site, room.code) as edit:
            await edit.mark_machine(player)


async def _answer_retry_or_refuse(
    site: Site, room: Room, attempt: Attempt, seq: int, moves: list[str]
) -> Board:
    """Answer moves that are not for the present board of a running attempt."""
    if seq + len(moves) <= attempt.seq:
        line = await site.get(Rooms).line(room, attempt)
        if [move for move, _ in line.moves[seq : seq + len(moves)]] == moves:
            return await site.get(Rooms).board(room, attempt.player)
    if attempt.ended:
        raise _not_running(attempt)
    raise Refusal(
        "bad_seq",
        "wrong_seq",
        "Your board is at seq {seq}, and these moves are for {given}.",
        seq=attempt.seq,
        given=seq,
    )


async def current_game(site: Site, room: Room, player: str) -> tuple[Attempt, Game]:
    """A begun attempt as the database has it now, after any start or time-out that was due."""
    attempt = room.leaderboard.attempts.get(player)
    await site.get(Rooms).refresh(room, also=[attempt.id] if attempt else [])
    await settle_fully(site, room)
    attempt = room.leaderboard.attempts.get(player)
    if room.race.mode == "live" and (attempt is None or attempt.removed):
        raise Refusal("not_allowed", "not_playing_in_race", "You are not playing in this race.")
    if attempt is None or attempt.status == "waiting":
        raise _not_running(attempt)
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
        raise _not_running(attempt)
    return await site.get(Rooms).board(room, player)
