import asyncio
import json
import sys
import threading

import pytest

from soliracer_client.strategy import Seat, StrategyError
from soliracer_engine import deal
from tests.support.boards import board_of

START = deal("klondike", "strategy")


def answering(answer, position=START):
    return Seat(lambda board: answer).ask_blocking(board_of(position))


async def ask_every_way(strategy):
    return [
        await Seat(strategy).ask(board_of(START)),
        await Seat(strategy, own_loop=True).ask(board_of(START)),
        await asyncio.to_thread(Seat(strategy).ask_blocking, board_of(START)),
    ]


async def draws_later(board):
    await asyncio.sleep(0)
    return "d"


class DrawsLater:
    async def __call__(self, board):
        return await draws_later(board)


@pytest.mark.parametrize("strategy", [lambda board: " D ", draws_later, DrawsLater, DrawsLater()])
async def test_functions_classes_and_instances_may_be_plain_or_async(strategy):
    assert await ask_every_way(strategy) == [["d"]] * 3


async def test_a_class_has_one_instance_and_one_thread_for_each_game():
    class Once:
        def __init__(self):
            self.moves, self.thread = ["d"], threading.current_thread()

        def __call__(self, board):
            assert self.thread is threading.current_thread()
            return self.moves.pop() if self.moves else None

    for seat in (Seat(Once), Seat(Once)):
        assert [await seat.ask(board_of(START)) for _ in range(2)] == [["d"], None]


@pytest.mark.parametrize("is_async", [False, True])
async def test_a_blocking_strategy_leaves_the_event_loop_free(is_async):
    begun, released = threading.Event(), threading.Event()

    def blocks(board):
        begun.set()
        return "d" if released.wait(30) else None

    async def blocks_in_async(board):
        return blocks(board)

    seat = Seat(blocks_in_async if is_async else blocks, own_loop=is_async)
    asking = asyncio.create_task(seat.ask(board_of(START)))
    await asyncio.to_thread(begun.wait)
    released.set()
    assert await asking == ["d"]


def test_a_list_may_end_with_a_draw_and_may_undo():
    start = deal("forty-thieves-3", "strategy")
    move = start.legal_moves()[0]
    assert answering((move.upper(), "u", "d"), start) == [move, "u", "d"]
    assert answering("u", start.play(move)) == ["u"]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("w-f", "The waste is empty."),
        ("u", "There is nothing to undo"),
        ("draw", "'draw' is not a move"),
        (["d", "d"], "must be the last of its moves"),
        ([], "return None to resign"),
        (["d"] * 201, "1 to 200 moves"),
        (7, "Return a move, a list of moves, or None"),
        ([None], "Return a move, a list of moves, or None"),
    ],
)
def test_a_refused_answer_names_the_strategy_the_reason_and_the_position(answer, reason):
    with pytest.raises(StrategyError) as caught:
        answering(answer)
    assert caught.value.summary.startswith(f"{__file__}, line ")
    assert reason in caught.value.summary
    assert "klondike at seq 0" in str(caught.value)
    assert f"t2          ?? {START.view.tableau[1][1]}" in str(caught.value)
    assert " ".join(START.legal_moves()) in str(caught.value)


def test_an_exception_shows_only_the_authors_frames():
    def helper():
        return json.loads("{")

    with pytest.raises(StrategyError) as caught:
        Seat(lambda board: helper()).ask_blocking(board_of(START))
    line = helper.__code__.co_firstlineno + 1
    assert caught.value.summary.startswith(f"{__file__}, line {line}, in helper: JSONDecodeError")
    files = [text for text in str(caught.value).splitlines() if text.startswith("  File")]
    assert [__file__ in text for text in files] == [True, True]


async def test_an_async_strategy_that_finds_no_next_move_is_shown_the_line():
    async def choose(board):
        return next(move for move in board.legal if move == "u")

    line = choose.__code__.co_firstlineno + 1
    with pytest.raises(StrategyError, match=f"line {line}, in choose: StopIteration"):
        await Seat(choose).ask(board_of(START))


@pytest.mark.parametrize("own_loop", [False, True])
async def test_exiting_is_an_error_like_any_other(own_loop):
    async def exits(board):
        sys.exit(3)

    for strategy in (exits, lambda board: sys.exit(3)):
        with pytest.raises(StrategyError, match="SystemExit: 3"):
            await Seat(strategy, own_loop=own_loop).ask(board_of(START))


async def test_only_the_callers_own_cancellation_passes_through():
    async def awaits_a_cancelled_future(board):
        future = asyncio.Future()
        future.cancel()
        await future

    with pytest.raises(StrategyError, match="CancelledError"):
        await Seat(awaits_a_cancelled_future).ask(board_of(START))
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.1):
            await Seat(lambda _: asyncio.Event().wait()).ask(board_of(START))


def test_an_exceptions_message_stays_one_printable_line():
    def fails(board):
        raise ValueError("é\n\udc80\x1b[31m")

    with pytest.raises(StrategyError) as caught:
        Seat(fails).ask_blocking(board_of(START))
    assert caught.value.summary.endswith(r"ValueError: é \udc80\x1b[31m")


def test_a_strategy_changes_only_its_own_copy_of_the_board():
    def tampers(board):
        board.view.foundations["S"] = (13,)
        board.legal.append("w-f")
        return "w-f"

    with pytest.raises(StrategyError, match="The waste is empty"):
        Seat(tampers).ask_blocking(board_of(START))
    assert START.view.foundations["S"] == (0,)
