"""The product as users get it: installed away from the checkout, with only what it declares."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tomllib
import venv
from contextlib import AsyncExitStack

import pytest

from soliracer_client import connect
from soliracer_engine import read_record
from tests.support.manual import ROOT, blocks
from tests.support.programs import environment, line_with, output_of, started

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600), pytest.mark.xdist_group("install")]


def call(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The working tree as it would be published, whether or not it is committed."""
    folder = tmp_path_factory.mktemp("source")
    call(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder, cwd=ROOT)
    shutil.unpack_archive(next(folder.glob("*.tar.gz")), folder / "unpacked", filter="data")
    return next((folder / "unpacked").iterdir())


def install(requirement, folder, **variables):
    """The `bin` of a new environment that holds `requirement` and its dependencies."""
    venv.create(folder, symlinks=True)
    pip = (sys.executable, "-m", "uv", "pip", "install", "--python", folder / "bin" / "python")
    flags = ("--quiet", "--constraint", ROOT / "constraints.txt")
    subprocess.run((*pip, *flags, requirement), check=True, env=environment(**variables))
    return folder / "bin"


@pytest.fixture(scope="module")
def from_wheel(source, tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", dist, cwd=source)
    return install(next(dist.glob("*.whl")), tmp_path_factory.mktemp("from-wheel"))


@pytest.fixture(scope="module")
def git_url(source):
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.com")
    for step in ("init --quiet", "add --all", "commit --quiet --no-gpg-sign --message=Source"):
        call(*git, *step.split(), cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module")
def from_git_with_no_compiler(git_url, tmp_path_factory):
    return install(git_url, tmp_path_factory.mktemp("from-git"), CC="false")


@pytest.fixture(params=["from_wheel", "from_git_with_no_compiler"])
def installed(request):
    return request.getfixturevalue(request.param)


def newcomer(bin_folder, home, **variables):
    path = f"{bin_folder}{os.pathsep}{os.defpath}"
    homes = {"HOME": str(home), "XDG_DATA_HOME": str(home)}
    return environment(PATH=path, PYTHONPATH="", PYTHONDONTWRITEBYTECODE="", **homes, **variables)


@pytest.mark.parametrize("game", ["forty-thieves-3", "triple-left"])
async def test_bots_race_to_the_end_and_are_ranked(installed, game, tmp_path):
    # On some deals the random bot takes thousands of moves, and on this one it does not.
    command = ("soliracer", "race", "--game", game, "--bots", "greedy,greedy,random", "--seed", "a")
    out = await output_of(*command, cwd=tmp_path, env=newcomer(installed, tmp_path))
    rows = re.findall(r"^ +(\d) +(greedy|random)\b.* (?:won|stuck|resigned) *$", out, re.MULTILINE)
    assert sorted(name for _, name in rows) == ["greedy", "greedy", "random"]
    assert rows[0][0] == "1"


async def test_the_client_alone_is_small_and_runs_the_readmes_bot(git_url, server, tmp_path):
    folder = install(f"{git_url}#subdirectory=client", tmp_path / "client")
    packages = {path.name.split("-")[0] for path in folder.parent.rglob("*.dist-info")}
    assert packages == {"soliracer_client", "msgspec", "platformdirs", "websockets"}
    program = blocks("README.md", "python")[0].code
    async with connect(server.url, name="Host") as host:
        race = await host.create(seed="example", mode="open", play=False)
        command = ("python", "-c", program, server.url, race.race)
        out = await output_of(*command, cwd=tmp_path, env=newcomer(folder, tmp_path))
        [row] = (await host.watch(race)).standings
    assert out == f"{row.score} cards\n"


def test_the_client_alone_has_the_version_and_the_bounds_of_the_whole():
    whole, client = (
        tomllib.loads((ROOT / name / "pyproject.toml").read_text())["project"]
        for name in (".", "client")
    )
    assert client["version"] == whole["version"]
    assert set(client["dependencies"]) < set(whole["dependencies"])


async def test_the_bot_guide_can_be_followed_word_for_word(from_wheel, tmp_path):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    # The guide relies on the default port, which may be taken where the tests run.
    elsewhere = {"SOLIRACER_PORT": str(port), "SOLIRACER_URL": f"http://127.0.0.1:{port}"}
    (folder := tmp_path / "empty").mkdir()
    terminal = {"cwd": folder, "env": newcomer(from_wheel, tmp_path / "home", **elsewhere)}

    printed = {}
    async with AsyncExitStack() as terminals:
        for prose, language, code in blocks("docs/bots.md"):
            if language == "python":
                (folder / re.findall(r"Save this as\s`(.+?)`", prose)[-1]).write_text(code)
            elif "second terminal" in prose:
                server = await terminals.enter_async_context(
                    started(*shlex.split(code), **terminal)
                )
                await line_with(str(port), server.stdout)
            elif "--quick" in code or "--stay" in code:
                # These go on for minutes, or for ever.
                async with started(*shlex.split(code), **terminal) as bot:
                    await line_with("Lookahead", bot.stdout)
            else:
                printed[code.split()[1]] = await output_of("sh", "-ec", code, **terminal)

    assert re.search(r"^my_bot plays .*\nRank [12] of 2: ", printed["bot"])
    assert all(name in printed["arena"] for name in ("greedy", "my_bot", "Lookahead", "95%"))
    assert read_record((folder / "record.json").read_bytes()).player_count == 1
