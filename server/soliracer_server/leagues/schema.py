"""The tables of leagues and their members."""

from ..db.migrations import Schema
from ..races.schema import TERMS, gather_house_rules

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
_VERSION_2 = (
    "ALTER TABLE leagues ADD COLUMN moves INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE members ADD COLUMN why_out TEXT",
    "ALTER TABLE members ADD COLUMN organises BOOLEAN NOT NULL DEFAULT FALSE",
    """UPDATE members SET organises = TRUE
        WHERE (league, player) IN (SELECT id, organiser FROM leagues)""",
    """CREATE TABLE moved_entries (
        player TEXT NOT NULL,
        race TEXT NOT NULL,
        league TEXT NOT NULL,
        holder TEXT,
        PRIMARY KEY (player, race)
    )""",
    "CREATE INDEX moved_entries_by_holder ON moved_entries (holder, race)",
)
_VERSION_3 = tuple(gather_house_rules("leagues"))

# An erase does delete these rows, but by way of `departures`, which must first see them.
SCHEMA = Schema([_VERSION_1, _VERSION_2, _VERSION_3], kept_on_erase=["members", "moved_entries"])
