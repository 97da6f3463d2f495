import asyncio
import re
import signal
import socket
import time

import pytest

from soliracer_client import connect, play, requests
from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from soliracer_server.cli.bot_runner import print_rank
from soliracer_server.leagues.league_file import PublicLeague
from tests.ratings.racing import rated_race
from tests.support.programs import SOLIRACER, line_with, output_of, result_of, run, started

DAY_MS = 24 * 3600 * 1000


@pytest.fixture
def bot(tmp_path):
    return SOLIRACER, "bot", "--identities", tmp_path / "identities.db"


@pytest.fixture
async def host(server):
    async with connect(server.url, name="Host") as client:
        yield client


def has_a_ready_bot(race):
    return any(row.bot and row.ready for row in race.standings)


async def test_it_gets_ready_for_a_live_race_and_exits_when_its_attempt_ends(bot, server, host):
    race = await host.create("klondike", seed="example", countdown_s=0)
    async with started(*bot, server.ws_url, "--race", race.race.lower()) as process:
        await host.race(race, until=has_a_ready_bot)
        await host.start(race)
        result = await result_of(process)
    assert (result.status, result.err) == (0, "")
    assert re.search(r"Rank 1 of 2 so far: \d+ of 52 cards", result.out)


async def test_it_is_the_same_player_in_each_run_with_the_same_name(bot, server, host):
    race = await host.create("klondike", mode="open", play=False)
    link = f"{server.url}/r/{race.race}"
    assert "greedy plays" in await output_of(*bot, link)
    assert "greedy has already played" in await output_of(*bot, "--race", link)
    assert "Bo plays" in await output_of(*bot, link, "--name", "Bo")
    assert sorted(row.name for row in (await host.watch(race)).standings) == ["Bo", "greedy"]


@pytest.fixture
def namesakes(tmp_path):
    for folder in ("old", "new"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "bot.py").write_text("def choose(board): return None")


async def test_files_of_one_name_are_two_players_in_a_race(bot, server, host, tmp_path, namesakes):
    async def enter(race, spec, cwd=tmp_path):
        return await output_of(*bot, server.url, "--race", race.race, "--strategy", spec, cwd=cwd)

    first, second = [await host.create("klondike", mode="open", play=False) for _ in range(2)]
    await enter(first, "old/bot.py:choose")
    assert "so this bot is new/bot" in await enter(first, "new/bot.py:choose")
    assert "new/bot has already played" in await enter(first, "bot:choose", tmp_path / "new")
    players = {row.name: row.player for row in (await host.watch(first)).standings}
    assert sorted(players) == ["bot", "new/bot"]

    # Alone in a race, a bot that was copied to another folder is the player that it was.
    flags = ("--race", second.race, "--strategy", "new/bot.py:choose")
    result = await run(*bot, server.url, *flags, cwd=tmp_path)
    assert re.search(r"plays on as bot, who was last .*old.bot\.py:choose", result.err)
    assert [row.player for row in (await host.watch(second)).standings] == [players["bot"]]


async def test_a_namesake_in_a_daily_is_asked_for_a_name(bot, server, host, tmp_path, namesakes):
    league = await host.request(requests.CreateLeague(name="Office", game="klondike"))
    link = f"{server.url}/l/{league.league}#invite={league.invite_link}"
    command = (*bot, "--league", link, "--once", "--strategy")
    await output_of(*command, "old/bot.py:choose", cwd=tmp_path)
    result = await run(*command, "new/bot.py:choose", cwd=tmp_path)
    assert result.status == 1
    assert re.search(r"old.bot\.py:choose has entered .* --name", result.err)


async def test_it_starts_a_race_whose_hosting_it_inherits(bot, server, host):
    race = await host.create("klondike", countdown_s=0)
    async with started(*bot, server.url, "--race", race.race) as process:
        await host.race(race, until=has_a_ready_bot)
        await host.leave(race)
        assert (await play(host, race, lambda _: None)).status == "resigned"
        assert (await result_of(process)).status == 0


async def test_it_follows_a_rematch(bot, server, host):
    race = await host.create("klondike", countdown_s=0)
    async with started(*bot, server.url, "--race", race.race, "--rematch") as process:
        for _ in range(2):
            await host.race(race, until=has_a_ready_bot)
            await host.start(race)
            await play(host, race, lambda _: None)
            await line_with("Waiting for a rematch", process.stdout)
            await host.race(race, until=lambda race: race.state == "finished")
            assert (await host.record(race)).player_count == 2
            race = await host.rematch(race)


async def test_with_no_race_it_gets_a_final_rank_against_greedy(bot, server):
    out = await output_of(*bot, server.url, "--game", "klondike")
    assert re.search(r"Rank [12] of 2: \d+ of 52 cards", out)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_being_stopped_ends_the_race_that_it_created(bot, server, host, tmp_path, stop):
    (tmp_path / "slow.py").write_text("import time\ndef choose(board): time.sleep(150)")
    flags = ("--strategy", "slow.py:choose", "--against", "slow.py:choose")
    async with started(*bot, server.url, *flags, cwd=tmp_path) as process:
        code = (await line_with("plays", process.stdout)).strip().rpartition("/")[2]
        process.send_signal(stop)
        result = await result_of(process)
    assert (result.status, result.err) == (128 + stop, "")
    race = await host.race(await host.watch(code), until=lambda race: race.state == "finished")
    assert [row.status for row in race.standings] == ["resigned"] * 2


async def test_a_failing_opponent_is_named_and_the_rank_is_still_given(bot, server, tmp_path):
    (tmp_path / "bad.py").write_text(
        "import asyncio\nasyncio.run(asyncio.sleep(0))\ndef choose(board): return 'r'"
    )
    flags = ("--game", "klondike", "--against", "bad.py:choose")
    result = await run(*bot, server.url, *flags, cwd=tmp_path)
    assert (result.status, "Rank 1 of 2" in result.out) == (1, True)
    assert result.err.startswith("Error: bad (sparring) failed and resigned.")


async def test_it_joins_a_private_league_by_its_link_once_approved(bot, server, host):
    league = await host.request(
        requests.CreateLeague(name="Office", game="klondike", approval=True)
    )
    link = f"{server.url}/l/{league.league}#invite={league.invite_link}"
    result = await run(*bot, "--league", link, "--once")
    assert (result.status, "has yet to approve" in result.err) == (1, True)

    members = await host.request(requests.GetMembers(league=league.league))
    [player] = [member.player for member in members.members if member.bot]
    await host.request(requests.SetMember(league=league.league, player=player, membership="member"))
    assert "Rank 1 of 1" in await output_of(*bot, server.url, "--league", league.league, "--once")


async def test_it_plays_each_days_daily_and_a_failure_costs_one_day(bot, tmp_path):
    (tmp_path / "moody.py").write_text(
        "calls = []\n"
        "def choose(board):\n"
        "    calls.append(board)\n"
        "    assert len(calls) > 1, 'not today'\n"
    )
    noon, origin, days = 20_000 * DAY_MS + DAY_MS // 2, time.monotonic(), 0

    def clock():
        return noon + days * DAY_MS + int((time.monotonic() - origin) * 1000)

    settings = Settings(
        db=tmp_path / "races.db", port=0, leagues=[PublicLeague(id="klondike")], clock=clock
    )
    flags = ("--daily", "--game", "klondike", "--strategy", "moody.py:choose")
    async with (
        running(settings) as server,
        started(*bot, server.url, *flags, cwd=tmp_path) as child,
    ):
        assert "2024-10-04" in await line_with("plays Klondike", child.stdout)
        await line_with("not today", child.stderr)
        await line_with("Waiting for the next daily", child.stdout)
        days = 1
        await line_with("Rank 1 of 1:", child.stdout)
        assert "2024-10-05" in await line_with("plays Klondike", child.stdout)
        await line_with("Rank 1 of 1 so far", child.stdout)


async def test_a_failing_strategy_is_shown_to_its_author(bot, server, tmp_path):
    (tmp_path / "bad.py").write_text("def choose(board):\n    return 'r'\n")
    result = await run(*bot, server.url, "--strategy", "bad.py:choose", cwd=tmp_path)
    assert result.status == 1
    assert re.search(r"bad\.py, line 1.*redeal.*\nThe position", result.err)


async def test_bad_input_gets_one_line(bot, server):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        causes = {
            (f"127.0.0.1:{unheard.getsockname()[1]}",): "connection refused",
            ("BBBBBB",): "--race BBBBBB",
            ("ftp://127.0.0.1",): "is not a server's address",
            (server.url, "--race", "BBBBBB"): "BBBBBB",
            (server.url, "--race", "BBBBBB", "--daily"): "not both",
            (server.url, "--name", "x" * 33): "32",
            (server.url, "--daily", "--once"): "no public daily",
        }
        results = await asyncio.gather(*(run(*bot, *flags) for flags in causes))
    for result, cause in zip(results, causes.values(), strict=True):
        assert (result.status, result.err.count("\n")) == (1, 1), result.err
        assert cause in result.err


async def test_a_bot_is_told_that_a_twin_unrates_it(club, capsys):
    same = {"additional_headers": {"X-Forwarded-For": "203.0.113.5"}}
    one, other = [await club.connect(name, bot=True, **same) for name in ("One", "Other")]
    code = await rated_race(club, one, other)
    async with connect(club.server.url, token=one.token) as client:
        await print_rank(client, await client.watch(code))
    assert "does not rate the bot: another player" in capsys.readouterr().out
