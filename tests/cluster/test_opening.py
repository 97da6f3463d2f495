"""Whatever is wrong with a database or its URL, the message is one line with no password."""

import errno
import socket
import ssl
import sys
from urllib.parse import quote

import asyncpg
import pytest

from soliracer_server.db.database import CannotOpen, StatementRefused
from soliracer_server.db.postgres_url import read_url
from tests.support.postgres import PASSWORD, free_port
from tests.support.programs import SOLIRACER, run
from tests.support.store import open_store

ODD_PASSWORDS = [
    f"hush{mark}hush" for mark in ("@", "/", "?", "#", ":", " ", "%", "[", "]", ",", "é", "@x/y?z#")
]


async def refusal(location, **options):
    with pytest.raises(CannotOpen) as caught:
        await (await open_store(location, **options)).close()
    message = str(caught.value)
    assert "\n" not in message
    assert "hush" not in message
    assert PASSWORD not in message
    return message


async def test_a_password_works_whatever_it_holds_encoded_or_not(postgres):
    name = postgres.new_database().rpartition("/")[2]
    admin, place = postgres.url("postgres"), f"127.0.0.1:{postgres.port}/{name}"
    postgres.sql(admin, f"CREATE ROLE {name} LOGIN; ALTER DATABASE {name} OWNER TO {name}")
    password = "".join(ODD_PASSWORDS)
    postgres.sql(admin, f"ALTER ROLE {name} PASSWORD '{password}'")
    encoded = quote(password, safe="")
    for url in (
        f"postgresql://{name}:{password}@{place}",
        f" Postgres://{name}:{encoded}@{place}\r\n",
        f"postgresql://{place}?user={name}&password={encoded}",
    ):
        db = await open_store(url)
        await db.close()
        assert db.description == f"postgresql://{place}"


@pytest.mark.parametrize("password", ODD_PASSWORDS)
def test_no_part_of_a_password_is_taken_for_a_host(password):
    url = read_url(f"postgresql://ann:{password}@127.0.0.1:5432,[::1]:5433/site?sslmode=require")
    assert url.description == "postgresql://127.0.0.1:5432,[::1]:5433/site"
    assert "hush" not in repr(url)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ann:hush/site",
        "postgresql://ann:hush@127.0.0.1:port/site",
        "postgresql://ann:hush@127.0.0.1:99999/site",
        "postgresql://ann:hush@[::1/site",
        "postgresql://ann:hush@127.0.0.1:{port},/site",
        "postgresql://127.0.0.1:{port}/site?password=hush@hush",
        "postgresql://127.0.0.1:{port}/site?password=hush&hush",
        "postgresql://127.0.0.1:{port}/site&password=hush",
        "postgresql:/ann:hush@127.0.0.1/site",
        "postgres:ann:hush@127.0.0.1/site",
        "postgresql+asyncpg://ann:hush@127.0.0.1/site",
        "ann:hush@127.0.0.1/site",
        "host=127.0.0.1 Password = hush",
    ],
)
async def test_a_malformed_url_is_refused_and_makes_no_file(url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "postgresql://" in await refusal(url.replace("{port}", str(free_port())))
    assert not list(tmp_path.iterdir())


async def test_each_reason_not_to_open_a_database_is_named(postgres):
    url = postgres.new_database()
    assert "authentication failed" in await refusal(url.replace(PASSWORD, "hush@hush"))
    assert "does not exist" in await refusal(postgres.url("missing"))
    assert "refused" in await refusal(url.replace(f":{postgres.port}/", f":{free_port()}/"))
    assert "sslmode" in await refusal(f"{url}?sslmode=maybe")
    assert "not a Soliracer database" in await refusal(url, create=False)

    postgres.sql(url, "CREATE TABLE invoices ()")
    assert "not a Soliracer database" in await refusal(url)
    postgres.sql(url, "CREATE TABLE soliracer_schema AS SELECT 999 AS version")
    assert "newer Soliracer" in await refusal(url)
    postgres.sql(url, "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    assert "UTF8" in await refusal(postgres.url("latin"))


@pytest.mark.parametrize("place", ["{a}:{0},{a}:{1}/{2}?", "/{2}?host={a},{a}&port={0},{1}&"])
async def test_a_first_host_that_is_silent_is_left_for_the_second(postgres, place):
    name = postgres.new_database().rpartition("/")[2]
    with socket.create_server(("127.0.0.1", 0)) as silent:
        place = place.format(silent.getsockname()[1], postgres.port, name, a="127.0.0.1")
        db = await open_store(f"postgresql://soliracer:{PASSWORD}@{place}connect_timeout=1")
        assert await db.fetch(tuple[str], "SELECT current_database()") == [(name,)]
        await db.close()


async def test_the_systems_certificates_can_be_trusted_and_then_tls_is_required(postgres):
    url = f"{postgres.url('postgres')}?sslrootcert=system"
    tls = read_url(url).tls
    assert (tls.check_hostname, tls.verify_mode) == (True, ssl.CERT_REQUIRED)
    assert "rejected ssl" in (await refusal(url)).lower()
    assert "must be verify-full" in await refusal(f"{url}&sslmode=require")


async def test_a_file_that_the_driver_cannot_read_is_named(postgres, monkeypatch):
    def closed_home(*_, **__):
        raise PermissionError(errno.EACCES, "", "/home/ann/.postgresql/root.crt")

    monkeypatch.setattr(asyncpg, "connect", closed_home)
    message = await refusal(postgres.url("postgres"))
    assert message.endswith("permission denied for /home/ann/.postgresql/root.crt.")


async def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    monkeypatch.delitem(sys.modules, "soliracer_server.db.postgres")
    url = f"postgresql://ann:hush@127.0.0.1:{free_port()}/site"
    assert "[postgres]" in await refusal(url)


async def test_serve_prints_the_refusal_and_nothing_else(postgres):
    url = postgres.url("postgres").replace(PASSWORD, "hush/hush")
    status, out, err = await run(SOLIRACER, "serve", "--port", 0, "--db", url)
    assert (status, out) == (1, "")
    assert err == (
        f"Error: Cannot open postgresql://127.0.0.1:{postgres.port}/postgres: "
        'password authentication failed for user "soliracer".\n'
    )


async def test_a_value_that_can_never_be_stored_is_a_fault_and_is_not_quoted(postgres):
    db = await open_store(postgres.new_database())
    try:
        with pytest.raises(StatementRefused) as caught:
            await db.fetch(tuple[int], "SELECT $1::text::int", "hush")
        assert "hush" not in str(caught.value)
    finally:
        await db.close()
