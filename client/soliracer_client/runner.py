"""Playing a strategy in a race, from entering it to the end of the attempt."""

import asyncio
import random
import time
from contextlib import suppress

from .client import Client
from .errors import ClientError
from .protocol.replies import Board, Race
from .strategy import Seat, Strategy, StrategyError


async def play(client: Client, race: Race | str, strategy: Strategy, *, pace_s: float = 0) -> Board:
    """Enter `race`, play `strategy` until the attempt ends, and return the last board.

    In a live race this says that you are ready and waits for the host's start; in an open race
    it starts your clock. An attempt that is under way is resumed. A strategy that fails resigns,
    and `StrategyError` is raised. With `pace_s`, a move takes about that long, as a person's does,
    until everyone else has ended behind you.
    """
    return await play_seat(client, race, Seat(strategy), pace_s)


async def play_seat(client: Client, race: Race | str, seat: Seat, pace_s: float = 0) -> Board:
    """`play`, for a caller that seats the strategy itself."""
    board = await client.board(await _enter(client, race))
    # The clock can run out while the strategy thinks, and the strategy may never answer.
    moving = asyncio.create_task(_keep_moving(client, seat, board, pace_s))
    ending = asyncio.create_task(client.board(board.race, until=_has_ended))
    try:
        await asyncio.wait((moving, ending), return_when=asyncio.FIRST_COMPLETED)
        if moving.done():
            moving.result()
        return await ending
    except StrategyError:
        with suppress(ClientError):
            await client.resign(board.race)
        raise
    finally:
        moving.cancel()
        ending.cancel()
        await asyncio.gather(moving, ending, return_exceptions=True)


async def _enter(client: Client, race: Race | str) -> Race:
    race = await client.join(race)
    if race.mode == "open" and race.state == "running":
        await client.start(race)
    elif race.state == "waiting":
        await client.ready(race)
    return race


async def _keep_moving(client: Client, seat: Seat, board: Board, pace_s: float) -> None:
    while not _has_ended(board):
        asked_at = time.monotonic()
        moves_left = client.welcome.limits.moves_per_attempt - board.seq
        moves = await seat.ask(board) if moves_left > 0 else None
        if pace_s and moves and not _has_won(await client.race(board.race), client.welcome.player):
            due_at = asked_at + len(moves) * pace_s * random.uniform(0.5, 1.5)
            await asyncio.sleep(due_at - time.monotonic())
        try:
            if moves is None:
                board = await client.resign(board.race)
            else:
                board = await client.move(board, *moves[:moves_left])
        except ClientError as error:
            if error.code == "illegal_move":
                raise seat.refused(board, moves, error.message) from None
            if error.code not in ("bad_seq", "not_running"):
                raise
            # Another connection moved, or the attempt is over. A join brings the present board.
            await client.join(board.race)
            if error.code == "not_running":
                return
            board = await client.board(board.race)


def _has_won(race: Race, player: str) -> bool:
    """Everyone else has ended behind `player`, so a pace would only keep them from the result."""
    if race.mode != "live" or not 1 < race.player_count == len(race.standings):
        return False
    first, *others = race.standings
    return first.player == player and all(
        row.status != "playing" and row.score < first.score for row in others
    )


def _has_ended(board: Board) -> bool:
    return board.status != "playing"
