"""The tables of webhooks and of their outbox."""

from ..db.migrations import Schema

_VERSION_1 = (
    """CREATE TABLE webhooks (
        league TEXT PRIMARY KEY,
        url TEXT NOT NULL,
        service TEXT NOT NULL,
        stopped BOOLEAN NOT NULL,
        held_until BIGINT NOT NULL,
        claim TEXT,
        delivered_at BIGINT,
        failed_at BIGINT,
        failure TEXT
    )""",
    """CREATE TABLE webhook_posts (
        id TEXT PRIMARY KEY,
        league TEXT NOT NULL,
        event TEXT NOT NULL,
        subject TEXT NOT NULL,
        created_at BIGINT NOT NULL,
        due_at BIGINT NOT NULL,
        tries INTEGER NOT NULL,
        UNIQUE (league, event, subject)
    )""",
)

_VERSION_2 = ("ALTER TABLE webhooks ADD COLUMN tunnel_url TEXT",)

SCHEMA = Schema([_VERSION_1, _VERSION_2])
