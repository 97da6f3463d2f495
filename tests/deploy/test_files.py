"""The container and systemd files, as far as they can be checked without running either."""

import json
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
import typer

from soliracer_server.cli.app import command_line
from soliracer_server.leagues.league_file import DEFAULT_LEAGUES, read_league_file
from tests.deploy.proxies import DEPLOY
from tests.support.manual import ROOT
from tests.support.needs import need
from tests.support.postgres import free_port
from tests.support.programs import SOLIRACER, environment, output_of, run

DOCKERFILE = (DEPLOY / "Dockerfile").read_text().replace("\\\n", "")


@pytest.fixture(scope="module")
def compose():
    for command in (["docker", "compose"], ["docker-compose"]):
        probe = [*command, "version"]
        if shutil.which(command[0]) and not subprocess.run(probe, capture_output=True).returncode:
            return command
    return need(None, "Docker Compose")


async def compose_config(compose, file, tmp_path, settings=""):
    (tmp_path / "env").write_text(settings)
    env = {name: value for name, value in environment().items() if name != "POSTGRES_PASSWORD"}
    return await run(
        *compose, "--env-file", tmp_path / "env", "-f", DEPLOY / file, "config", env=env
    )


async def test_the_compose_file_for_one_server_needs_no_settings(compose, tmp_path):
    status, out, err = await compose_config(compose, "compose.yaml", tmp_path)
    assert status == 0, err
    assert f"context: {ROOT}\n" in out
    assert "127.0.0.1" in out
    assert f"source: {DEPLOY / 'leagues.toml'}\n" in out
    assert tuple(read_league_file(DEPLOY / "leagues.toml")) == DEFAULT_LEAGUES


def test_the_compose_files_drop_none_of_the_servers_settings():
    read = {
        option.envvar for option in typer.main.get_command(command_line()).commands["serve"].params
    }

    def dropped(file):
        return read - set(re.findall(r"\$\{(\w+)", (DEPLOY / file).read_text()))

    assert dropped("compose.yaml") == set()
    its_own = ("DB", "HOST", "PORT", "PUBLIC_URL", "TRUSTED_PROXIES")
    assert dropped("compose.cluster.yaml") == {f"SOLIRACER_{name}" for name in its_own}


async def test_the_clusters_compose_file_needs_a_password(compose, tmp_path):
    status, _, err = await compose_config(compose, "compose.cluster.yaml", tmp_path)
    assert (status != 0, "POSTGRES_PASSWORD" in err) == (True, True)
    settings = "POSTGRES_PASSWORD=a@b/c\nSOLIRACER_DOMAIN=cards.example.org\n"
    status, out, err = await compose_config(compose, "compose.cluster.yaml", tmp_path, settings)
    assert status == 0, err
    # Some versions print the servers' template after them.
    services = out.partition("\nx-server:")[0]
    assert services.count("PGPASSWORD: a@b/c\n") == 2
    assert services.count("SOLIRACER_PUBLIC_URL: https://cards.example.org\n") == 2


async def test_the_units_are_valid_and_the_servers_is_hardened(tmp_path):
    analyze = need(shutil.which("systemd-analyze"), "systemd-analyze")
    for unit in DEPLOY.glob("soliracer*"):
        text = unit.read_text().replace("/opt/soliracer/bin/soliracer", SOLIRACER)
        (tmp_path / unit.name).write_text(text)
    status, out, err = await run(analyze, "verify", *tmp_path.iterdir())
    assert (status, "soliracer" in out + err) == (0, False), out + err
    unit = tmp_path / "soliracer.service"
    await output_of(analyze, "security", "--offline=true", "--threshold=20", unit)


def test_every_variable_in_deploy_is_one_that_is_read():
    read = {
        option.envvar for option in typer.main.get_command(command_line()).commands["serve"].params
    }
    read |= set(re.findall(r"\{\$(\w+)", (DEPLOY / "Caddyfile").read_text()))
    files = [*DEPLOY.glob("[!.]*"), ROOT / "docs/deployment.md"]
    assert {name for f in files for name in re.findall(r"SOLIRACER_\w+", f.read_text())} <= read


async def test_what_the_dockerfile_copies_builds_the_whole_package(tmp_path):
    let_in = re.findall(r"^!([^/\n]+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    copies = re.findall(r"^COPY (?!--)(.+) \S+$", DOCKERFILE, re.MULTILINE)
    assert sorted(" ".join(copies).split()) == sorted(let_in)
    for name in let_in:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, tmp_path / name)
    await output_of(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert "soliracer_server/web/index.html" in wheel.namelist()


async def test_the_images_health_check_tells_a_healthy_server(server):
    python, *arguments = json.loads(re.search(r"HEALTHCHECK .*? CMD (.*)", DOCKERFILE)[1])
    assert python == "python"

    async def check(port):
        env = environment(SOLIRACER_PORT=str(port))
        return (await run(sys.executable, *arguments, env=env)).status

    port = server.url.rpartition(":")[2]
    assert await check(port) == 0
    server.site.draining = True
    assert await check(port) == await check(free_port()) == 1
