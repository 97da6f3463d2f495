"""The tables and timers that every feature leans on."""

from ..db.migrations import Schema
from .features import Feature
from .timers import Timer

_VERSION_1 = (
    "CREATE TABLE health (checked_at BIGINT NOT NULL)",
    "INSERT INTO health (checked_at) VALUES (0)",
)
_VERSION_2 = (
    """CREATE TABLE notices (
        id {serial},
        sent_at BIGINT NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL
    )""",
    "CREATE TABLE servers (id TEXT PRIMARY KEY, seen_at BIGINT NOT NULL)",
    """CREATE TABLE presence (
        topic TEXT NOT NULL,
        player TEXT NOT NULL,
        server TEXT NOT NULL,
        PRIMARY KEY (topic, player, server)
    )""",
)

CORE = Feature(
    name="core",
    schema=Schema([_VERSION_1, _VERSION_2], transient=["health", "notices", "servers", "presence"]),
    timers=[
        Timer("notices", 0.01, lambda site: site.notices.wait_and_deliver()),
        Timer("old notices", 60, lambda site: site.notices.prune()),
        Timer("presence", 0.25, lambda site: site.presence.store()),
    ],
    on_start=[lambda site: site.notices.start()],
)
