"""The tables and chores that every feature leans on."""

from ..db.migrations import Schema
from .chores import Chore, ChoreDue
from .features import Feature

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
_VERSION_3 = (
    """CREATE TABLE topic_notices (
        id {serial},
        topic TEXT NOT NULL,
        sent_at BIGINT NOT NULL,
        kind TEXT NOT NULL,
        body TEXT NOT NULL
    )""",
    "CREATE INDEX notices_by_topic ON topic_notices (topic, sent_at)",
)

CORE = Feature(
    name="core",
    schema=Schema(
        [_VERSION_1, _VERSION_2, _VERSION_3],
        transient=["health", "notices", "topic_notices", "servers", "presence"],
    ),
    notices={ChoreDue: lambda site, notice: site.chores.take_notice(notice)},
    chores=[
        Chore("notices", lambda site: site.notices.deliver(), on_news=True),
        Chore("topic notices", lambda site: site.notices.of_topics.deliver()),
        Chore("old notices", lambda site: site.notices.prune(), every_s=600),
        Chore("presence", lambda site: site.presence.store(), every_s=0.25),
    ],
    on_start=[lambda site: site.notices.start(), lambda site: site.presence.start(site.closing)],
)
