import asyncio
import signal
import sys
from pathlib import Path

import pytest

from tests.ratings.racing import finish, rated_race, rating_of
from tests.support.process import ServerProcess
from tests.support.wire import Wire

pytestmark = pytest.mark.slow

POINTS = ("before lock", "after save", "after save_changes", "after the commit")


async def test_a_server_killed_around_the_finish_changes_each_rating_once(db, tmp_path):
    plan = tmp_path / "plan"
    program = sys.executable, Path(__file__).with_name("dying_server.py"), plan
    with ServerProcess(db, program=program) as server:
        ada, bob = [await Wire.open(server.ws_url, name) for name in ("Ada", "Bob")]
        expected = {ada.player: 1500, bob.player: 1500}
        for count, point in enumerate(POINTS, start=1):
            code = (await ada.ok("create", game="klondike", rated=True, countdown_s=0))["race"]
            await bob.ok("join", race=code)
            await ada.ok("start", race=code)
            await bob.ok("resign", race=code)
            await score_if_possible(ada, code)
            plan.write_text(point)
            with pytest.raises(ConnectionError):
                await ada.ask("resign", race=code)
            assert await asyncio.to_thread(server.process.wait) == -signal.SIGKILL
            server.kill()
            await asyncio.to_thread(server.start)

            ada, bob = [await Wire.open(server.ws_url, token=each.token) for each in (ada, bob)]
            has_finished = (await ada.ok("watch", race=code))["state"] == "finished"
            assert has_finished == (point == "after the commit")
            await ada.ok("resign", race=code)
            for row in (await ada.ok("table", race=code))["standings"]:
                expected[row["player"]] += row["rating_change"]
            for player in (ada, bob):
                rating = await rating_of(ada, player)
                assert (rating["rating"], rating["races"]) == (expected[player.player], count)
        assert expected[ada.player] > 1500 > expected[bob.player]
        for player in (ada, bob):
            await player.close()


async def score_if_possible(player, code):
    board = await player.event("board", race=code)
    while board["legal"] and not board["view"]["score"] and board["seq"] < 40:
        move = min(board["legal"], key=lambda move: (move[-2:] != "-f", move not in ("d", "r")))
        board = await player.ok("move", race=code, seq=board["seq"], moves=[move])


async def test_races_of_the_same_players_that_finish_at_once_all_count(club):
    players = await club.players("Ada", "Bob", "Cy")
    orders = [players[turn:] + players[:turn] for turn in range(3)] * 2
    codes = [await rated_race(club, *order) for order in orders]
    twins = [[await club.again(player) for player in order] for order in orders]
    for code, order in zip(codes, twins, strict=True):
        await order[0].ok("join", race=code)
    tables = await asyncio.gather(*map(lambda code, order: finish(code, *order), codes, twins))
    for player in players:
        changes = sum(rows[player.welcome["name"]]["rating_change"] for rows in tables)
        rating = await rating_of(player, player)
        assert (rating["rating"], rating["races"]) == (1500 + changes, len(codes))
