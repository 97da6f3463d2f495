"""The table of players."""

from ..db.migrations import Schema

_VERSION_1 = (
    """CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        bot BOOLEAN NOT NULL,
        token_hash TEXT UNIQUE,
        created_at BIGINT NOT NULL,
        barred_at BIGINT
    )""",
    "CREATE INDEX barred_players ON players (barred_at) WHERE barred_at IS NOT NULL",
)

SCHEMA = Schema([_VERSION_1], scrubbed_on_erase=["players"])
