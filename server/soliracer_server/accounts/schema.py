"""The tables of passkeys and their challenges."""

from ..db.migrations import Schema

_VERSION_1 = (
    # `id` is a hash of the credential's id, which may be too long to index.
    """CREATE TABLE passkeys (
        id TEXT PRIMARY KEY,
        player TEXT NOT NULL,
        origin TEXT NOT NULL,
        public_key TEXT NOT NULL,
        sign_count BIGINT NOT NULL,
        created_at BIGINT NOT NULL,
        used_at BIGINT
    )""",
    "CREATE INDEX passkeys_by_player ON passkeys (player)",
    """CREATE TABLE passkey_challenges (
        player TEXT PRIMARY KEY,
        challenge TEXT NOT NULL,
        expires_at BIGINT NOT NULL
    )""",
    "CREATE INDEX passkey_challenges_by_age ON passkey_challenges (expires_at)",
    "CREATE TABLE site_address (id INTEGER PRIMARY KEY, url TEXT NOT NULL)",
)
_VERSION_2 = (
    "ALTER TABLE passkeys ADD COLUMN name TEXT NOT NULL DEFAULT 'Passkey'",
    "ALTER TABLE passkeys ADD COLUMN credential_id TEXT",
    "ALTER TABLE passkeys DROP COLUMN sign_count",
)

SCHEMA = Schema(
    [_VERSION_1, _VERSION_2],
    transient=["passkey_challenges", "site_address"],
    secret_columns=["passkeys.public_key"],
    scrubbed_on_erase=["passkeys"],
)
