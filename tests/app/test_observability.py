"""What an operator sees: the flags, the log, the metrics and the data files."""

import json
import re
import resource
import signal
import socket
import sqlite3
import stat
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
import typer.main
from prometheus_client.parser import text_string_to_metric_families
from typer.testing import CliRunner
from websockets import InvalidStatus

from soliracer_server.cli import serve
from soliracer_server.cli.app import command_line
from tests.support.manual import page
from tests.support.postgres import PASSWORD
from tests.support.process import ServerProcess
from tests.support.programs import SOLIRACER, environment
from tests.support.racing import MOVES, started_race
from tests.support.store import open_store
from tests.support.watching import metric
from tests.support.wire import Wire, get_json, http_get


@pytest.mark.slow
async def test_the_log_is_json_on_request_and_no_secret_reaches_it_or_a_metric(db, request):
    def sql(statement):
        if isinstance(db, str):
            return request.getfixturevalue("postgres").sql(db, statement).split()
        with closing(sqlite3.connect(db)) as connection, connection:
            return [value for (value,) in connection.execute(statement)]

    with ServerProcess(db, env=environment(SOLIRACER_LOG_JSON="1")) as process:
        ada = await Wire.open(process.ws_url, "Ada Lovelace")
        league = await ada.ok("create_league", name="Office", game="klondike")
        race = await ada.patiently("daily", league=league["league"])
        code, links = race["race"], [league["invite_link"], league["view_link"]]
        await ada.ok("start", race=code)
        await ada.play(code, ["d"])
        await get_json(f"{process.url}/api/races/{code}/table.json?link={links[1]}")
        await http_get(f"{process.url}/{ada.token}")
        await ada.refused(ada.token)
        await ada.refused("hello", protocol=ada.token)
        # An exception with the race's row in hand.
        sql("UPDATE races SET kind = 'broken'")
        assert await ada.refused("watch", race=code) == "unavailable"
        metrics = (await http_get(f"{process.url}/metrics"))[2].decode()
        await ada.socket.send(ada.token * 3000)
        await ada.socket.wait_closed()
        assert process.stop() == 0
        log = process.log

    seeds = sql("SELECT seed FROM races UNION SELECT seed FROM deals")
    assert seeds
    for secret in (ada.token, "Lovelace", PASSWORD, *links, *seeds):
        assert secret not in log + metrics + process.banner
    entries = [json.loads(line) for line in log.splitlines()]
    assert all({"time", "level", "logger", "message"} <= entry.keys() for entry in entries)
    assert f"Serving on 127.0.0.1 port {process.port}" in log
    assert entries[-1]["message"].startswith("Stopping")
    assert f"Race {code} was created: klondike, open" in log
    assert any("Traceback" in entry.get("exception", "") for entry in entries)


async def test_the_metrics_count_what_happens(server):
    ada = await Wire.open(server.ws_url, "Ada")
    code = await started_race(ada)
    await ada.play(code, MOVES[:7])
    await ada.play(code, MOVES[:7])
    await ada.refused("move", race=code, seq=99, moves=["d"])
    await ada.ok("resign", race=code)
    assert await metric(server, "connections") == 1
    assert await metric(server, "players_created_total") == 1
    assert await metric(server, "moves_total") == 7
    assert await metric(server, "commit_seconds_count") == 7
    assert await metric(server, "errors_total", code="bad_seq") == 1
    assert await metric(server, "races_created_total", mode="live") == 1
    assert await metric(server, "races_finished_total", ended_by="players") == 1
    assert await get_json(f"{server.url}/healthz") == {"status": "ok"}


async def test_the_manual_lists_every_metric(server):
    text = (await http_get(f"{server.url}/metrics"))[2].decode()
    served = {
        family.name + "_total" * (family.type == "counter")
        for family in text_string_to_metric_families(text)
        if family.name.startswith("soliracer_") and not family.name.endswith("_created")
    } | set(re.findall(r"^# TYPE (soliracer_\w+) counter", text, re.M))
    assert served == set(re.findall(r"^\| `(soliracer_\w+)", page("docs/operating.md"), re.M))


def test_the_manual_lists_every_flag_of_serve_with_its_variable():
    flags = typer.main.get_command(command_line()).commands["serve"].params
    rows = re.findall(r"^\| `(--[\w-]+)[^|]*\| `(\w+)`", page("docs/operating.md"), re.M)
    assert dict(rows) == {flag.opts[0]: flag.envvar for flag in flags}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--trusted-proxies", "10.0.0.0/8, proxy"], "'proxy' is not an address"),
        (["--public-url", "https://cards.example/play?now"], "not a site's address"),
        (["--public-url", "https://cards.example/../play"], "not a site's address"),
        (["--allowed-origins", "https://cards.example/play"], "with no path"),
        (["--site-name", "x" * 41], "takes up to 40"),
        (["--allowed-origins", "*"], "not a site's address"),
        (["--public-url", "https://me:secret@cards.example"], "not a site's address"),
        (["--leagues", "missing.toml"], "Cannot read missing.toml"),
        (["--db", "data/"], "is a folder"),
        (["--db", "~nobody-at-all/site.db"], "no known user"),
    ],
)
def test_a_bad_flag_is_named_before_anything_is_created(flags, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A folder is no database, so a flag that was wrongly accepted starts no server.
    done = CliRunner().invoke(
        command_line(), ["serve", "--db", str(tmp_path), "--port", "0", *flags]
    )
    assert done.exit_code != 0
    assert cause in done.stderr
    assert done.stderr.count("\n") == 1


@pytest.fixture
def settings_from(monkeypatch, tmp_path):
    """What `serve` makes of these variables."""

    def settings_from(**variables):
        made = []
        monkeypatch.setattr(serve, "_serve_until_stopped", lambda settings, _: settings)
        monkeypatch.setattr(serve, "run", made.append)
        env = {f"SOLIRACER_{name.upper()}": value for name, value in variables.items()}
        done = CliRunner().invoke(command_line(), ["serve"], env=env | {"HOME": str(tmp_path)})
        assert done.exit_code == 0, done.output
        return made[0]

    return settings_from


def test_a_host_is_read_as_typed_and_an_empty_one_lets_nobody_else_in(settings_from):
    for typed, host in {" ": "127.0.0.1", "[::1]": "::1", "LocalHost ": "localhost"}.items():
        assert settings_from(host=typed).host == host


def test_an_address_without_a_scheme_gets_the_one_that_it_would_have(settings_from):
    for typed, url in {
        "Cards.Example.org/": "https://cards.example.org",
        "cards.example.org:443": "https://cards.example.org:443",
        "cards.example.org:8765": "http://cards.example.org:8765",
        "192.168.1.20:8765": "http://192.168.1.20:8765",
        "192.168.1.20": "http://192.168.1.20",
        "[fd00::20]": "http://[fd00::20]",
        "teacher.local": "http://teacher.local",
        "localhost": "http://localhost",
        " Club.example/Games/cards/ ": "https://club.example/Games/cards",
        "https://192.168.1.20:8443": "https://192.168.1.20:8443",
    }.items():
        assert settings_from(public_url=typed).public_url == url


def test_a_path_in_a_variable_may_start_at_home(settings_from, tmp_path):
    (tmp_path / "leagues.toml").write_text("[leagues.klondike]")
    settings = settings_from(leagues="~/leagues.toml", db="~/site.db")
    assert [league.id for league in settings.leagues] == ["klondike"]
    assert Path(settings.db) == tmp_path / "site.db"


def test_an_empty_variable_leaves_the_default_as_the_compose_files_expect(settings_from):
    flags = typer.main.get_command(command_line()).commands["serve"].params
    assert settings_from(**{flag.name: "" for flag in flags}) == settings_from()


@pytest.mark.slow
async def test_a_server_that_is_short_of_files_says_so_and_refuses_what_would_not_fit(tmp_path):
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, serve.SPARE_FILES + 2))

    with ServerProcess(tmp_path / "site.db", preexec_fn=few_files) as process:
        wires = [await Wire.open(process.ws_url, name) for name in ("Ada", "Bo")]
        with pytest.raises(InvalidStatus, match="503"):
            await Wire.open(process.ws_url)
        await wires[0].ok("ping")
        assert "(ulimit -n) leaves room for 2 connections" in process.log


@pytest.mark.slow
def test_ctrl_c_ends_a_start_that_waits_for_its_database():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(60)
        url = f"postgresql://me@127.0.0.1:{silent.getsockname()[1]}/site"
        with (
            subprocess.Popen(
                [SOLIRACER, "serve", "--port", "0", "--db", url],
                env=environment(),
                stderr=subprocess.PIPE,
                # A shell starts its background jobs deaf to Ctrl-C.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as process,
            silent.accept()[0],
        ):
            process.send_signal(signal.SIGINT)
            assert (process.stderr.read(), process.wait()) == (b"", 0)


async def test_the_data_files_are_their_owners_alone_even_if_they_were_not(tmp_path):
    db = tmp_path / "new" / "site.db"
    for _ in ("created", "reopened"):
        database = await open_store(db)
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in db.parent.iterdir()}
        await database.close()
        assert modes == {"site.db": 0o600, "site.db-wal": 0o600, "site.db-shm": 0o600}
        db.chmod(0o644)
