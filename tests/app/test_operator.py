"""The operator's commands, run as programs beside a server that is serving."""

import asyncio
import os
import pty
import sqlite3
import subprocess
from contextlib import closing

import pytest
from typer.testing import CliRunner

from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from soliracer_server.cli.app import command_line
from soliracer_server.db.database import Unavailable
from soliracer_server.leagues import store as leagues
from soliracer_server.players import evictions, moderating
from soliracer_server.players import store as players
from tests.support.club import Club
from tests.support.programs import SOLIRACER, Result, environment, output_of
from tests.support.racing import MOVES, finished_race, started_race
from tests.support.watching import eventually, verified_rows
from tests.support.wire import Wire


def serving(db):
    return running(Settings(db=db, port=0, rate_limits=False, leagues=()))


@pytest.fixture
async def site(db):
    async with serving(db) as server:
        yield server


async def command(*arguments):
    """On a thread and connections of its own, which spares starting an interpreter."""
    done = await asyncio.to_thread(CliRunner().invoke, command_line(), list(map(str, arguments)))
    assert done.exception is None or isinstance(done.exception, SystemExit), done.exception
    return Result(done.exit_code, done.stdout, done.stderr)


async def succeeds(*arguments):
    result = await command(*arguments)
    assert result.status == 0, result.err
    return result.out


async def complaint(*arguments):
    result = await command(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1), result
    return result.err


async def league_of(organiser, *members):
    league = await organiser.ok("create_league", name="Office", game="klondike")
    for wire in members:
        await wire.ok("join_league", league=league["league"], link=league["invite_link"])
    return league["league"]


async def hello_again(server, wire):
    again = await Wire.open(server.ws_url)
    return await again.ask("hello", protocol=1, token=wire.token)


@pytest.mark.parametrize("words", [("backup", "copy.db"), ("players", "ban", "abc")])
async def test_no_command_creates_or_takes_over_a_database(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").touch()
    (tmp_path / "letter").write_text("Dear Ada,\n" * 100)
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE players (id)")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "no database at" in await complaint(*words, "--db", "typo/site.db")
    for path in before:
        assert "not a Soliracer database" in await complaint(*words, "--db", path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


async def test_no_command_sets_up_an_empty_postgres(postgres):
    url = postgres.new_database()
    assert "not a Soliracer database" in await complaint("players", "find", "--db", url)
    assert postgres.sql(url, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == "0"


async def test_players_are_found_by_any_part_of_a_name_however_it_is_typed(site, db):
    names = ("Zoë", "ZOE [red]B", "100%_")
    zoe, other, percent = [await Wire.open(site.ws_url, name) for name in names]
    await zoe.ok("add_bot", race=(await zoe.ok("create"))["race"])

    async def ids(*words):
        lines = (await succeeds("players", "find", *words, "--db", db)).splitlines()
        return [line.split()[0] for line in lines[1:]]

    assert await ids(" zoe ") == [zoe.player, other.player]
    assert await ids("Zoë", "[RED]") == await ids(other.player.upper()) == [other.player]
    assert await ids("%") == [percent.player]
    assert len(await ids()) == 3
    assert "ZOE [red]B" in await succeeds("players", "find", "red", "--db", db)
    assert "No player" in await complaint("players", "find", "Bot", "--db", db)
    assert "players find" in await complaint("players", "ban", "Zoë", "--db", db)


async def test_a_new_name_reaches_live_standings_and_old_records(site, db):
    ada, bo = await Wire.open(site.ws_url, "Rude"), await Wire.open(site.ws_url, "Bo")
    over = await finished_race(ada, bo)
    code = await started_race(bo, ada)

    await succeeds("players", "rename", f" {ada.player.upper()} ", "Ada", "L", "--db", db)

    await bo.event("standings", lambda event: "Ada L" in str(event["standings"]), race=code)
    assert (await verified_rows(site, over))[ada.player].name == "Ada L"
    assert "1 to 32" in await complaint("players", "rename", ada.player, "x" * 33, "--db", db)
    assert (await hello_again(site, ada))["name"] == "Ada L"


@pytest.mark.slow
async def test_a_ban_shuts_a_player_out_and_leaves_nobody_waiting_until_it_is_lifted(site, db):
    ada, bo = await Wire.open(site.ws_url, "Ada"), await Wire.open(site.ws_url, "Bo")
    shared, own = await league_of(ada, bo), await league_of(ada)
    lobby = (await ada.ok("create"))["race"]
    await bo.ok("join", race=lobby)
    house = (await ada.ok("add_bot", race=lobby))["standings"][-1]["player"]
    code = await started_race(ada, bo)
    await ada.play(code, MOVES[:40])
    await bo.ok("resign", race=code)

    await succeeds("players", "ban", ada.player, "--db", db)

    await ada.socket.wait_closed()
    assert ada.socket.close_code == 1008
    assert (await hello_again(site, ada))["code"] == "bad_token"
    assert (await bo.event("race", race=lobby, host=bo.player))["player_count"] == 2
    await bo.event("race", race=code, state="finished")
    row = (await verified_rows(site, code))[ada.player]
    assert (row.name, row.status, len(row.moves)) == ("Banned player", "resigned", 40)
    assert (await bo.ok("league", league=shared))["organiser"] == bo.player
    assert "banned" in await succeeds("players", "find", "ada", "--db", db)
    assert "house bot" in await complaint("players", "ban", house, "--db", db)

    await succeeds("players", "unban", ada.player, "--db", db)

    ada = await Wire.open(site.ws_url, token=ada.token)
    assert (await ada.ok("league", league=shared))["membership"] == "member"
    assert (await ada.ok("league", league=own))["organiser"] == ada.player


async def test_a_server_that_was_long_cut_off_still_carries_out_a_ban(tmp_path, monkeypatch):
    club = Club(tmp_path / "site.db")
    await club.start()
    try:
        ada, bo = await club.players("Ada", "Bo")
        lobby = await club.lobby(ada, bo)
        outages = [Unavailable("connection refused")]

        async def withdraw_at_the_second_try(site, player):
            if outages:
                raise outages.pop()
            await moderating.withdraw(site, player)

        monkeypatch.setattr(evictions, "withdraw", withdraw_at_the_second_try)
        async with club.server.site.db.transaction() as tx:
            await players.ban(tx, ada.player, club.now)
        club.wait(3600)
        await bo.event("race", race=lobby, host=bo.player)
        assert (ada.socket.close_code, outages) == (1008, [])
    finally:
        await club.stop()


async def test_a_ban_leaves_a_league_that_was_handed_over_meanwhile(server, monkeypatch):
    ada, bo, cy = [await Wire.open(server.ws_url, name) for name in ("Ada", "Bo", "Cy")]
    league = await league_of(ada, bo, cy)
    known_to = leagues.known_to

    async def then_handed_over(db, player):
        found = await known_to(db, player)
        async with db.transaction() as tx:
            await tx.execute("UPDATE leagues SET organiser = $1", cy.player)
            await tx.execute("UPDATE members SET organises = (player = $1)", cy.player)
        return found

    monkeypatch.setattr(leagues, "known_to", then_handed_over)
    await moderating.ban(server.site, ada.player)
    assert (await bo.ok("league", league=league))["organiser"] == cy.player


@pytest.mark.slow
async def test_an_erased_player_is_gone_and_the_records_still_verify(site, db):
    ada, bo = await Wire.open(site.ws_url, "Ada"), await Wire.open(site.ws_url, "Bo")
    over = await finished_race(bo, ada)
    before = await verified_rows(site, over)
    shared, own = await league_of(ada, bo), await league_of(ada)
    view_link = (await ada.ok("league", league=own))["view_link"]
    assert "--yes" in await complaint("players", "erase", ada.player, "--db", db)
    assert (await hello_again(site, ada))["name"] == "Ada"

    await succeeds("players", "erase", ada.player, "--yes", "--db", db)

    await ada.socket.wait_closed()
    assert (await hello_again(site, ada))["code"] == "bad_token"

    async def rows_without_her_name():
        rows = await verified_rows(site, over)
        return rows[ada.player].name == "Erased player" and rows

    # The server hears of it by a notice, which closes her socket first.
    after = await eventually(rows_without_her_name)
    assert after[ada.player].moves == before[ada.player].moves
    assert after[bo.player] == before[bo.player]
    assert [row["name"] for row in (await bo.ok("members", league=shared))["members"]] == ["Bo"]
    assert (await bo.ok("league", league=shared))["organiser"] == bo.player
    assert (await bo.ok("league", league=own, link=view_link))["ended"]
    assert "erased" in await complaint("players", "unban", ada.player, "--db", db)
    await succeeds("players", "erase", ada.player, "--yes", "--db", db)


@pytest.mark.slow
async def test_erasing_clears_every_name_and_the_token_from_the_files(server, tmp_path):
    ada = await Wire.open(server.ws_url, "Ada Firstname")
    for number in range(80):
        await (await Wire.open(server.ws_url, f"Player {number}")).close()
    await finished_race(ada)
    await ada.ok("rename", name="Ada Secondname, which is longer")
    [(token_hash,)] = await server.site.db.fetch(
        tuple[str], "SELECT token_hash FROM tokens WHERE player = $1", ada.player
    )
    traces = ["Firstname", "Secondname", token_hash]

    def left_in_files():
        # Read by another program: closing a file here would release the server's locks on it.
        stored = subprocess.check_output(["cat", *tmp_path.glob("site.db*")])
        return [trace for trace in traces if trace.encode() in stored]

    assert left_in_files() == traces
    await output_of(SOLIRACER, "players", "erase", ada.player, "-y", "--db", tmp_path / "site.db")
    assert left_in_files() == []
    assert "Player 79" in await succeeds("players", "find", "79", "--db", tmp_path / "site.db")


@pytest.mark.slow
async def test_erasing_asks_first_at_a_terminal(server, tmp_path):
    ada = await Wire.open(server.ws_url, "Ada")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"n\n")
    done = await asyncio.to_thread(
        subprocess.run,
        [SOLIRACER, "players", "erase", ada.player],
        env=environment(SOLIRACER_DB=str(tmp_path / "site.db")),
        stdin=terminal,
        capture_output=True,
        text=True,
    )
    os.close(keyboard)
    os.close(terminal)
    assert (done.returncode, done.stdout[:9]) == (1, "Erase Ada")
    assert (await hello_again(server, ada))["name"] == "Ada"
