import os
import socket
import subprocess

import pytest

from tests.support.process import SOLIRACER, ServerProcess
from tests.support.wire import Wire


def run(*arguments, **variables):
    command, env = [*SOLIRACER, *map(str, arguments)], os.environ | variables
    return subprocess.run(command, capture_output=True, text=True, env=env, timeout=60)


def one_line_failure(done):
    assert done.returncode != 0
    [line] = done.stderr.splitlines()
    return line


def test_it_starts_with_no_set_up_in_the_data_folder(tmp_path):
    env = os.environ | {"HOME": str(tmp_path), "XDG_DATA_HOME": "", "SOLIRACER_PORT": "0"}
    with subprocess.Popen(
        [*SOLIRACER, "serve"], env=env, stdout=subprocess.PIPE, text=True
    ) as server:
        banner = "".join(server.stdout.readline() for _ in range(3))
        server.terminate()
        server.wait()
    [database] = tmp_path.rglob("soliracer.db")
    assert server.returncode == 0
    assert "http://127.0.0.1:" in banner
    assert str(database) in banner


async def test_invitations_carry_the_public_url(tmp_path):
    with ServerProcess(tmp_path / "site.db", "--public-url", "Cards.example.org/") as server:
        ada = await Wire.open(server.ws_url, "Ada")
        assert ada.welcome["public_url"] == "https://cards.example.org"
        assert "Friends open https://cards.example.org" in server.banner
        await ada.close()


def test_a_busy_port_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = run("serve", SOLIRACER_PORT=port, SOLIRACER_DB=str(tmp_path / "site.db"))
    assert f"port {port}: address already in use" in one_line_failure(done)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("notes.txt", "not a Soliracer database"), (".", "a folder"), ("notes.txt/a", "Cannot open")],
)
def test_a_path_that_is_not_our_database_is_one_line(tmp_path, name, cause):
    (tmp_path / "notes.txt").write_text("milk\n" * 500)
    assert cause in one_line_failure(run("serve", "--port", 0, "--db", tmp_path / name))
    assert (tmp_path / "notes.txt").read_text() == "milk\n" * 500


def test_help_and_version():
    assert run("--version").stdout.startswith("soliracer 1.")
    assert "--no-rate-limits" in run("serve", "--help").stdout


def test_output_that_is_not_utf8_escapes_what_it_cannot_show():
    done = run("race", "--game=klondike", "--seed=日本", "--bots=greedy", PYTHONIOENCODING="ascii")
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)
    assert r"\u65e5\u672c" in done.stdout
