"""The way of a move: the engine, then the commit, then the board."""

from contextlib import suppress
from typing import Literal

from soliracer_client.protocol.lean import PartialBoard
from soliracer_client.protocol.replies import Board
from soliracer_client.protocol.requests import Move
from soliracer_engine import IllegalMove
from soliracer_engine.moves import parse_move

from ...core.peer import Peer
from ...core.refusal import Refusal
from ...core.site import Site
from ...db.database import Unavailable
from ...db.steps import Step
from .. import fair_play
from ..editing import editing, settle, settle_fully
from ..game import Game, take_step
from ..live.room import Room
from ..live.rooms import Rooms
from ..outages import Outages
from ..store.rows import Attempt
from .allowed import Allowed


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


def allow_usual_move(site: Site, peer: Peer, request: Move) -> Allowed | None:
    """The first try of `play`, if it needs nothing but its commit. Raises `RulesError`."""
    room = peer.topics.get(request.race)
    if type(room) is not Room or room.race.relaxed:
        return None
    player, now = peer.player.id, site.now()
    attempt, game = room.leaderboard.attempts.get(player), room.games.get(player)
    if not (attempt and game and game.seq == request.seq and _is_on_the_clock(attempt, now)):
        return None
    if not site.get(Outages).is_sure_of(room.race, now):
        return None
    after, step = take_step(game, attempt, list(map(parse_move, request.moves)), now)
    if step.status != "playing":
        return None
    # Only a counted move can raise the pace.
    if after.counted > game.counted and _shows_a_machine(site, room, attempt, after, step):
        return None
    room.committing.add(attempt.id)
    return Allowed(site, room, player, peer, game, after, step)


async def play(
    site: Site,
    room: Room,
    player: str,
    seq: int,
    moves: list[str],
    not_before: int = 0,
    peer: Peer | None = None,
) -> Board | PartialBoard:
    """Commit `moves`, which are in canonical form, or recognise a retry, or refuse.

    A seat that the server plays ahead of its clock gives their time as `not_before`. The board
    is whole unless it is for a `peer` that takes a partial one.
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
                board = await _commit(site, room, peer, attempt, game, moves, now)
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


def _shows_a_machine(site: Site, room: Room, attempt: Attempt, after: Game, step: Step) -> bool:
    return (
        not attempt.bot
        and fair_play.is_machine_pace(after.counted, step.elapsed_ms, attempt.stood_ms)
        and site.settings.rate_limits
        and room.race.allows.judges_pace
    )


async def _commit(
    site: Site,
    room: Room,
    peer: Peer | None,
    attempt: Attempt,
    game: Game,
    moves: list[str],
    now: int,
) -> Board | PartialBoard | None:
    """None if the database had moved on."""
    after, step = take_step(game, attempt, moves, now)
    if _shows_a_machine(site, room, attempt, after, step):
        # Before the move is committed, since it may be the one that finishes the race.
        async with editing(site, room.code) as edit:
            await edit.mark_machine(attempt.player)
    room.committing.add(attempt.id)
    is_stored = False
    try:
        is_stored = await site.commits.submit(step)
    finally:
        board = Allowed(site, room, attempt.player, peer, game, after, step).conclude(is_stored)
    if board and room.is_played_out:
        # The move stands whatever happens here. A sweep looks again.
        with suppress(Unavailable):
            await settle(site, room.code)
    return board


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
