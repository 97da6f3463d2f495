"""The tables of players, their tokens and their blocks."""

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
_VERSION_3 = (
    # A scrub fills a constraint's index a little at a time, but a named one while moves wait.
    """CREATE TABLE new_tokens (
        token_hash TEXT PRIMARY KEY,
        player TEXT NOT NULL,
        kind TEXT NOT NULL,
        created_at BIGINT NOT NULL,
        UNIQUE (player, token_hash)
    )""",
    "INSERT INTO new_tokens SELECT token_hash, player, kind, created_at FROM tokens",
    "DROP TABLE tokens",
    "ALTER TABLE new_tokens RENAME TO tokens",
    """INSERT INTO tokens (token_hash, player, kind, created_at)
        SELECT token_hash, id, 'first', created_at FROM players WHERE token_hash IS NOT NULL""",
    # SQLite cannot drop a UNIQUE column.
    """CREATE TABLE new_players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        bot BOOLEAN NOT NULL,
        created_at BIGINT NOT NULL,
        barred_at BIGINT,
        house BOOLEAN NOT NULL DEFAULT FALSE,
        erased BOOLEAN NOT NULL DEFAULT FALSE,
        name_before_ban TEXT,
        seen_at BIGINT
    )""",
    """INSERT INTO new_players SELECT id, name, bot, created_at, barred_at,
        token_hash IS NULL AND barred_at IS NULL, token_hash IS NULL AND barred_at IS NOT NULL,
        NULL, 0 FROM players""",
    "DROP TABLE players",
    "ALTER TABLE new_players RENAME TO players",
    """UPDATE players SET name_before_ban = name, name = 'Banned player'
        WHERE barred_at IS NOT NULL AND NOT erased""",
    "CREATE INDEX barred_players ON players (barred_at) WHERE barred_at IS NOT NULL",
    "CREATE INDEX guests ON players (seen_at) WHERE seen_at IS NOT NULL",
    """CREATE TABLE blocks (
        player TEXT NOT NULL,
        blocked TEXT NOT NULL,
        name TEXT NOT NULL,
        created_at BIGINT NOT NULL,
        PRIMARY KEY (player, blocked)
    )""",
    "CREATE INDEX blocks_by_blocked ON blocks (blocked)",
)

SCHEMA = Schema(
    [_VERSION_1, _VERSION_2, _VERSION_3],
    secret_columns=["tokens.token_hash"],
    scrubbed_on_erase=["players", "tokens", "blocks"],
)
