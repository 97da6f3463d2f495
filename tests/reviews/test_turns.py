"""One player's hints, records and practice cost the others nothing but a turn."""

import asyncio

import pytest
from msgspec import to_builtins

from soliracer_server.reviews import limits, practice
from soliracer_server.reviews.shared_worker import Adviser, Checker
from tests.support.records import sample_record
from tests.support.watching import eventually

pytestmark = pytest.mark.parametrize("db", ["sqlite"], indirect=True)

SHUFFLING = {"game": "forty-thieves-3", "seed": "s47", "moves": ["t5-t1", "t1-t5"] * 3600}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("worker", "request_type"),
    [(Adviser, "hint"), (Checker, "practise"), (Checker, "replay_record")],
)
async def test_one_who_asks_on_many_connections_is_refused_and_another_is_not(
    club, worker, request_type
):
    ada, bo = await club.players("Ada", "Bo")

    async def fields(wire):
        if request_type == "hint":
            return {"race": await club.race(wire)}
        if request_type == "practise":
            return SHUFFLING | {"moves": SHUFFLING["moves"][: practice.QUICK_MOVES + 2]}
        return {"record": to_builtins(sample_record()), "player": "p1"}

    hers, his = await fields(ada), await fields(bo)
    tabs = [await club.again(ada) for _ in range(limits.JOBS_WAITING)]
    queue = club.server.site.get(worker).queue

    async def waiting(count):
        return len(queue) == count

    async with queue.turn("somebody else"):
        asked = [asyncio.create_task(tab.ok(request_type, **hers)) for tab in tabs]
        await eventually(lambda: waiting(len(tabs)))
        assert await ada.refused(request_type, **hers) == "rate_limited"
        asked.append(asyncio.create_task(bo.ok(request_type, **his)))
        await eventually(lambda: waiting(len(tabs) + 1))
    await asyncio.gather(*asked)


@pytest.mark.slow
async def test_the_moves_of_a_long_practice_are_charged_to_the_player_even_if_refused(club):
    await club.restart(rate_limits=True)
    ada, bo = await club.players("Ada", "Bo")
    illegal = SHUFFLING | {"moves": [*SHUFFLING["moves"], "r"]}
    codes = [await (await club.again(ada)).refused("practise", **illegal) for _ in range(4)]
    assert codes == ["illegal_move"] * 3 + ["rate_limited"]
    assert (await bo.ok("practise", **SHUFFLING))["from_move"] == 7200
