"""The client's methods and the runner, against a real server."""

import asyncio
import threading
import typing

import pytest

from soliracer_client import BOTS, Client, ClientError, StrategyError, connect, play, requests
from soliracer_client.protocol.catalogue import REPLY_TO
from soliracer_client.protocol.common import Request
from soliracer_engine import verify_record
from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from soliracer_server.core import limits
from tests.client.relay import relay_to
from tests.support.process import ServerProcess
from tests.support.vectors import WINS

DAY_MS = 24 * 3600 * 1000


def finished(race):
    return race.state == "finished"


@pytest.fixture
async def ada(server):
    async with connect(server.url, name="Ada") as client:
        yield client


@pytest.fixture
async def bo(server):
    async with connect(server.ws_url, name="Bo", bot=True) as client:
        yield client


def test_request_is_typed_with_the_reply_that_each_request_gets():
    hints = typing.get_type_hints(Client.request)
    assert hints["request"] == Request[hints["return"]]
    assert all(ask.__orig_bases__ == (Request[reply],) for ask, reply in REPLY_TO.items())


async def test_a_live_race_from_the_lobby_to_its_record_and_rematch(ada, bo):
    win = WINS["klondike"]
    race = await ada.create("klondike", seed=win["seed"], options=win["options"], countdown_s=0)
    winning = asyncio.create_task(
        play(bo, f" {race.race.lower()} ", lambda board: win["moves"][board.seq])
    )
    await ada.race(race, until=lambda race: any(row.ready for row in race.standings))
    await ada.start(race)
    await ada.move(await ada.board(race), "d")
    await ada.resign(race)
    assert (await winning).status == "won"

    await ada.race(race, until=finished)
    record = await ada.record(race)
    assert [(row.rank, row.name, row.bot) for row in record.players] == [
        (1, "Bo", True),
        (2, "Ada", False),
    ]
    assert verify_record(record, commitment=race.commitment).players == 2

    again = await ada.rematch(race)
    assert (await bo.race(race, until=lambda race: race.rematch)).rematch == again.race
    assert (await bo.rematch(race)).player_count == 2
    assert (await bo.leave(again)).player_count == 1


async def test_errors_carry_the_protocols_code(server, ada):
    race = await ada.start(await ada.create(mode="open"))
    board = await ada.board(race)
    for code, failing in (
        ("not_found", ada.join("BBBBBB")),
        ("bad_message", ada.create("chess")),
        ("illegal_move", ada.move(board, "r")),
        ("not_allowed", ada.record(race)),
        ("not_found", ada.record("BBBBBB")),
        ("bad_token", connect(server.url, token="forgotten").__aenter__()),
    ):
        with pytest.raises(ClientError) as caught:
            await failing
        assert caught.value.code == code


async def test_a_paged_record_is_fetched_whole(server, ada, bo, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_PAGE_ROWS", 1)
    race = await bo.join(await ada.create(countdown_s=0))
    await ada.start(race)
    for client in (ada, bo):
        await play(client, race, lambda _: None)
    await ada.race(race, until=finished)
    assert verify_record(await ada.record(race)).players == 2


async def test_one_client_plays_several_races_at_once(ada):
    races = [await ada.create(game, mode="open") for game in ("klondike", "forty-thieves")]
    boards = await asyncio.gather(*(play(ada, race, BOTS["greedy"]) for race in races))
    assert [board.race for board in boards] == [race.race for race in races]
    assert all(board.status != "playing" and board.seq for board in boards)


async def test_a_private_league_from_its_founding_to_its_table(ada, bo):
    league = await ada.request(requests.CreateLeague(name="Office", game="klondike"))
    with pytest.raises(ClientError):
        await bo.daily(league=league.league)
    await bo.request(requests.JoinLeague(league=league.league, link=league.invite_link))
    today = await bo.daily(league=league.league)
    assert (today.mode, today.day, today.player_count) == ("open", league.today, 0)

    board = await play(bo, today, BOTS["greedy"])
    table = await ada.request(requests.GetTable(race=today.race, division="bots"))
    assert [(row.name, row.score) for row in table.standings] == [("Bo", board.view.score)]
    assert await play(bo, today, BOTS["greedy"]) == await bo.board(today)


async def test_a_private_record_is_for_members_and_holders_of_the_link(tmp_path):
    now = [20_000 * DAY_MS]
    settings = Settings(db=tmp_path / "races.db", port=0, leagues=(), clock=lambda: now[0])
    async with (
        running(settings) as server,
        connect(server.url, name="Ada") as ada,
        connect(server.url, name="Bo") as outsider,
    ):
        league = await ada.request(requests.CreateLeague(name="Office", game="klondike"))
        today = await ada.daily(league=league.league)
        await play(ada, today, lambda _: None)
        now[0] += DAY_MS
        await ada.race(today, until=finished)
        await ada.request(requests.Unwatch(race=today.race))

        record = await ada.record(today.race)
        assert await outsider.record(today.race, link=league.view_link) == record
        with pytest.raises(ClientError):
            await outsider.record(today.race)


async def test_the_clock_ends_an_attempt_whose_strategy_never_answers(ada):
    release = threading.Event()
    race = await ada.create(mode="open", time_limit_s=1)
    try:
        assert (await play(ada, race, lambda _: release.wait())).status == "timeout"
    finally:
        release.set()


async def test_play_carries_on_after_a_move_on_another_connection(server, ada):
    seen = []
    async with connect(server.url, token=ada.welcome.token) as phone:

        async def choose(board):
            seen.append(board.seq)
            if board.seq == 0:
                await phone.move(board, "d")
                return "t6-t7"
            return None

        race = await ada.create("klondike", seed="example", mode="open")
        board = await play(ada, race, choose)
    assert (seen, board.seq, board.status) == ([0, 1], 1, "resigned")


async def test_play_resigns_at_the_limit_of_moves(server):
    def few_moves(frame):
        if frame["type"] == "welcome":
            return [{**frame, "limits": {**frame["limits"], "moves_per_attempt": 5}}]
        return None

    async with relay_to(server.ws_url) as relay:
        relay.on_frame = few_moves
        async with connect(relay.url, name="Ada") as client:
            race = await client.create("klondike", seed="example", mode="open")
            board = await play(client, race, lambda _: "d")
    assert (board.seq, board.status) == (5, "resigned")


@pytest.mark.parametrize(
    ("strategy", "cause"), [(lambda _: 1 / 0, "Zero"), (lambda _: "r", "redeal")]
)
async def test_a_failing_strategy_resigns_and_is_blamed(ada, strategy, cause):
    race = await ada.create("klondike", mode="open")
    with pytest.raises(StrategyError, match=rf"test_client\.py, line .*{cause}"):
        await play(ada, race, strategy)
    assert (await ada.board(race)).status == "resigned"


@pytest.mark.slow
async def test_a_game_goes_on_through_a_crash_of_the_server(tmp_path):
    win = WINS["klondike"]
    with ServerProcess(tmp_path / "races.db") as server:

        def choose(board):
            if board.seq == 20:
                server.kill()
                server.start()
            return win["moves"][board.seq]

        async with connect(server.url, name="Ada") as client:
            race = await client.create(
                "klondike", seed=win["seed"], options=win["options"], mode="open"
            )
            assert (await play(client, race, choose)).status == "won"
