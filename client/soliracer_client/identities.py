"""The tokens that let a bot come back as the same player, one for each server and name.

They are kept in SQLite, which makes every change atomic and lets several bots run at once.
"""

import logging
import sqlite3
import unicodedata
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from .address import parse_address
from .client import PATIENCE_S, Client, connect
from .errors import ClientError

MIGRATIONS = (
    "CREATE TABLE identities (server TEXT, name TEXT, token TEXT)",
    # Some files of the first format have it.
    "CREATE TABLE IF NOT EXISTS claims"
    " (server TEXT, name TEXT, race TEXT, source TEXT, UNIQUE (server, name, race))",
)
APPLICATION_ID = int.from_bytes(b"SRid")
TOKENS_TRIED = 3
"""Older tokens are kept, because a server that forgot one may be restored from its backup."""
CLAIMS_KEPT = 1000

log = logging.getLogger("soliracer_client")


class IdentityError(Exception):
    """The file of identities cannot be used. The text is one line that names the cause."""


class Identities:
    """A file of tokens, which only its owner can read."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_data_path("soliracer", appauthor=False) / "identities.db"

    @asynccontextmanager
    async def connect(
        self, url: str, name: str, patience_s: float = PATIENCE_S
    ) -> AsyncIterator[Client]:
        """Connect as the bot that this file knows by `name`, or else as a new one."""
        server, name = _server(url), _storable(name)
        async with AsyncExitStack() as stack:
            while True:
                known = self._tokens(server, name)
                if client := await _returning(stack, url, known, patience_s):
                    break
                client = await stack.enter_async_context(
                    connect(url, name=name, bot=True, patience_s=patience_s)
                )
                if self._add(server, name, client.welcome.token, known):
                    if known:
                        log.warning("The server no longer knows %s, who starts anew.", name)
                    break
                # Another run saved its new player first, so that one is the identity.
                await stack.aclose()
            yield client

    def claim(self, url: str, name: str, race: str, source: str) -> str:
        """The strategy that plays as `name` in `race`: `source`, unless another came first."""
        seat = _server(url), _storable(name), _storable(race).upper()
        own = _storable(source)
        with self._transaction() as db:
            query = "SELECT source FROM claims WHERE server = ? AND name = ? ORDER BY rowid DESC"
            (last,) = db.execute(f"{query} LIMIT 1", seat[:2]).fetchone() or (own,)
            is_new = db.execute("INSERT OR IGNORE INTO claims VALUES (?, ?, ?, ?)", (*seat, own))
            if is_new.rowcount and last != own:
                log.warning(
                    "This bot plays on as %s, who was last %s. A --name keeps them apart.",
                    name,
                    last,
                )
            db.execute(
                "DELETE FROM claims WHERE rowid <= (SELECT max(rowid) FROM claims) - ?",
                (CLAIMS_KEPT,),
            )
            query = "SELECT source FROM claims WHERE server = ? AND name = ? AND race = ?"
            holder: str = db.execute(query, seat).fetchone()[0]
        return source if holder == own else holder

    def _tokens(self, server: str, name: str) -> list[str]:
        with self._transaction() as db:
            return _newest_tokens(db, server, name)

    def _add(self, server: str, name: str, token: str, known: list[str]) -> bool:
        with self._transaction() as db:
            if _newest_tokens(db, server, name) != known:
                return False
            db.execute("INSERT INTO identities VALUES (?, ?, ?)", (server, name, token))
            return True

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not self.path.exists():
                self.path.touch(mode=0o600)
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as db, db:
                db.execute("BEGIN IMMEDIATE")
                self._prepare(db)
                yield db
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise IdentityError(f"Cannot keep identities in {self.path}: {cause}.") from None

    def _prepare(self, db: sqlite3.Connection) -> None:
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            self.path.chmod(0o600)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        elif db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise IdentityError(f"{self.path} is not a file of Soliracer identities.")
        [(version,)] = db.execute("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise IdentityError(f"{self.path} was written by a newer Soliracer: upgrade this one.")
        for number, statement in enumerate(MIGRATIONS[version:], start=version + 1):
            db.execute(statement)
            db.execute(f"PRAGMA user_version = {number}")


def _server(url: str) -> str:
    # Both spellings of this machine name one server.
    return parse_address(url).url.replace("//localhost:", "//127.0.0.1:", 1)


def _storable(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip().encode(errors="replace").decode())


def _newest_tokens(db: sqlite3.Connection, server: str, name: str) -> list[str]:
    query = "SELECT token FROM identities WHERE server = ? AND name = ? ORDER BY rowid DESC LIMIT ?"
    return [token for (token,) in db.execute(query, (server, name, TOKENS_TRIED))]


async def _returning(
    stack: AsyncExitStack, url: str, tokens: list[str], patience_s: float
) -> Client | None:
    for token in tokens:
        try:
            return await stack.enter_async_context(connect(url, token=token, patience_s=patience_s))
        except ClientError as error:
            if error.code != "bad_token" or error.reason == "banned":
                raise
    return None
