import asyncio

import pytest

from soliracer_server.core.fair_queue import FairQueue
from soliracer_server.core.refusal import Refusal


async def served(queue, askers):
    """Each asker is an address and a player, as two letters."""
    order = []

    async def ask(asker):
        async with queue.turn(asker[1], asker[0]):
            order.append(asker)
            await asyncio.sleep(0)

    await asyncio.gather(*map(ask, askers.split()))
    return " ".join(order)


async def test_asking_more_or_under_more_names_gets_no_more_turns():
    assert await served(FairQueue(), "Xa Xa Xa Xb Xb") == "Xa Xb Xa Xb Xa"
    assert await served(FairQueue(), "Xa Xb Xc Yd Yd") == "Xa Yd Xb Yd Xc"


async def test_one_player_leaves_the_second_place_free_wherever_they_ask_from():
    queue = FairQueue(at_once=2)
    async with queue.turn("a", "X"):
        again = asyncio.create_task(served(queue, "Xa Ya"))
        assert await served(queue, "Xb") == "Xb"
        assert len(queue) == 2
    await again
    assert not queue._waiting


async def test_a_player_has_only_so_many_waiting_and_a_cancelled_one_gives_way():
    queue = FairQueue(most_waiting=1)
    async with queue.turn("a", "X"):
        waiting, called = (asyncio.create_task(served(queue, each)) for each in ("Xa", "Xb"))
        while len(queue) < 2:
            await asyncio.sleep(0)
        with pytest.raises(Refusal, match="waiting"):
            await served(queue, "Xa")
        waiting.cancel()
    called.cancel()
    await asyncio.gather(waiting, called, return_exceptions=True)
    assert await served(queue, "Xa Xb") == "Xa Xb"
    assert not queue._waiting
