"""The tables of moderators, mutes, reports and the log."""

from ..db.migrations import Schema

_VERSION_1 = (
    "CREATE TABLE moderators (player TEXT PRIMARY KEY)",
    "CREATE TABLE mutes (player TEXT PRIMARY KEY, ends_at BIGINT NOT NULL)",
    # `player` is who made the report, so the accused does not find it in their own data.
    """CREATE TABLE reports (
        id TEXT PRIMARY KEY,
        player TEXT NOT NULL,
        accused TEXT NOT NULL,
        quote TEXT NOT NULL,
        line TEXT,
        race TEXT,
        reason TEXT NOT NULL,
        created_at BIGINT NOT NULL
    )""",
    "CREATE INDEX reports_by_player ON reports (player)",
    "CREATE INDEX reports_by_age ON reports (created_at)",
    """CREATE TABLE moderation_log (
        id {serial},
        moderator TEXT NOT NULL,
        action TEXT NOT NULL,
        subject TEXT NOT NULL,
        detail TEXT NOT NULL,
        created_at BIGINT NOT NULL
    )""",
    "CREATE INDEX moderation_log_by_subject ON moderation_log (subject)",
    "CREATE INDEX moderation_log_by_age ON moderation_log (created_at)",
)
_VERSION_2 = (
    # The chat in which a reported line was said.
    "ALTER TABLE reports ADD COLUMN place TEXT",
    "UPDATE reports SET place = (SELECT place FROM chat_lines WHERE id = reports.line)",
)

SCHEMA = Schema([_VERSION_1, _VERSION_2], scrubbed_on_erase=["reports", "moderation_log"])
