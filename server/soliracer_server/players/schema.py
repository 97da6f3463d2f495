"""The tables of players and their tokens."""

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
_VERSION_2 = (
    """CREATE TABLE tokens (
        token_hash TEXT PRIMARY KEY,
        player TEXT NOT NULL,
        kind TEXT NOT NULL,
        created_at BIGINT NOT NULL
    )""",
    "CREATE INDEX tokens_by_player ON tokens (player)",
    # The erased players of whom old copies may still lie in the files.
    "CREATE TABLE erasures (erased TEXT PRIMARY KEY, scrub_at BIGINT NOT NULL)",
)

SCHEMA = Schema([_VERSION_1, _VERSION_2], scrubbed_on_erase=["players", "tokens"])
