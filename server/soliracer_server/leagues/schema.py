"""The tables of leagues and their members."""

from ..db.migrations import Schema
from ..races.schema import TERMS

_VERSION_1 = (
    f"""CREATE TABLE leagues (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        {TERMS},
        time_zone TEXT NOT NULL,
        public BOOLEAN NOT NULL,
        approval BOOLEAN NOT NULL,
        best_days INTEGER,
        organiser TEXT,
        invite_link TEXT,
        view_link TEXT,
        creator TEXT,
        create_key TEXT,
        created_at BIGINT NOT NULL,
        ended_at BIGINT,
        UNIQUE (creator, create_key)
    )""",
    "CREATE INDEX public_leagues ON leagues (id) WHERE public",
    """CREATE TABLE members (
        league TEXT NOT NULL,
        player TEXT NOT NULL,
        membership TEXT NOT NULL,
        joined_at BIGINT NOT NULL,
        PRIMARY KEY (league, player)
    )""",
    "CREATE INDEX members_by_player ON members (player)",
)

SCHEMA = Schema([_VERSION_1])
