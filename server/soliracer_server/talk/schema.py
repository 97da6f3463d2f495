"""The tables of chat. A `place` is `race:CODE` or `cup:ID`."""

from ..db.migrations import Schema

_VERSION_1 = (
    # `number` gives the order. It cannot be the id, since SQLite gives a deleted one out again.
    """CREATE TABLE chat_lines (
        number {serial},
        id TEXT NOT NULL UNIQUE,
        place TEXT NOT NULL,
        player TEXT NOT NULL,
        text TEXT NOT NULL,
        said_at BIGINT NOT NULL
    )""",
    "CREATE INDEX chat_lines_by_place ON chat_lines (place, number)",
    "CREATE INDEX chat_lines_by_age ON chat_lines (said_at)",
    "CREATE INDEX chat_lines_by_player ON chat_lines (player)",
    """CREATE TABLE chat_mutes (
        place TEXT NOT NULL,
        player TEXT NOT NULL,
        PRIMARY KEY (place, player)
    )""",
    "CREATE TABLE chats_off (place TEXT PRIMARY KEY)",
)
_VERSION_2 = (
    "ALTER TABLE chat_mutes ADD COLUMN name_fixed_until BIGINT NOT NULL DEFAULT 0",
    "ALTER TABLE chat_mutes ADD COLUMN by_stand_in BOOLEAN NOT NULL DEFAULT FALSE",
    "ALTER TABLE chats_off ADD COLUMN by_stand_in BOOLEAN NOT NULL DEFAULT FALSE",
    "CREATE INDEX chat_mutes_by_player ON chat_mutes (player)",
)

# `erase_lines` deletes the lines, once it has seen where they were said.
SCHEMA = Schema(
    [_VERSION_1, _VERSION_2], kept_on_erase=["chat_lines"], scrubbed_on_erase=["chat_lines"]
)
