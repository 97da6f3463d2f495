import asyncio
import sqlite3
import stat
from contextlib import closing

import pytest

from soliracer_client import ClientError
from soliracer_client.identities import Identities, IdentityError
from soliracer_server.players import moderating
from tests.support.manual import page


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "identities.db"


async def player(path, url, name="Ada"):
    async with Identities(path).connect(url, name) as client:
        assert client.welcome.bot
        return client.welcome.player


def execute(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


async def test_there_is_one_identity_for_each_server_and_name(server, path):
    ada = await player(path, server.url)
    assert await player(path, server.ws_url.replace("127.0.0.1", "localhost"), " Ada ") == ada
    assert await player(path, server.url, "Bo") != ada
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


async def test_first_runs_at_the_same_time_agree_on_one_player(server, path):
    assert len(set(await asyncio.gather(*(player(path, server.url) for _ in range(4))))) == 1


async def test_a_forgotten_token_gets_a_new_identity_and_is_not_lost(server, path, caplog):
    first = await player(path, server.url)
    execute(path, "UPDATE identities SET token = 'x' || token")
    second = await player(path, server.url)
    assert first != second == await player(path, server.url)
    assert caplog.text.count("no longer knows Ada") == 1

    # As if the server were restored from a backup, which knows the first token only.
    execute(path, "UPDATE identities SET token = iif(rowid = 1, substr(token, 2), 'x')")
    assert await player(path, server.url) == first


async def test_a_banned_bot_is_told_so_and_does_not_start_anew(server, path):
    await moderating.ban(server.site, await player(path, server.url))
    with pytest.raises(ClientError, match="banned"):
        await player(path, server.url)


@pytest.mark.parametrize("had_claims", [False, True])
def test_a_released_file_takes_claims(tmp_path, had_claims):
    path, url = tmp_path / "identities.db", "http://127.0.0.1:8765"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(page("tests/released/identities-1.sql"))
    if had_claims:
        execute(
            path, "CREATE TABLE claims (server, name, race, source, UNIQUE (server, name, race))"
        )
    assert [Identities(path).claim(url, "Ada", "R", each) for each in "ab"] == ["a", "a"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: execute(path, "PRAGMA user_version = 3"), "newer Soliracer"),
        (lambda path: execute(path, "PRAGMA application_id = 0"), "not a file of Soliracer"),
        (lambda path: path.write_text("my diary"), "not a database"),
    ],
)
async def test_a_file_that_is_not_ours_is_refused_untouched(server, path, spoil, cause):
    await player(path, server.url)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(IdentityError, match=cause):
        await player(path, server.url)
    assert path.read_bytes() == before
