"""The tables of races, attempts and moves."""

from ..db.migrations import Schema

TERMS = """
    game TEXT NOT NULL,
    draw INTEGER NOT NULL,
    redeals INTEGER,
    undo BOOLEAN NOT NULL,
    time_limit_s INTEGER NOT NULL,
    tiebreak TEXT NOT NULL,
    blind BOOLEAN NOT NULL
"""

_VERSION_1 = (
    f"""CREATE TABLE races (
        code TEXT PRIMARY KEY,
        revision BIGINT NOT NULL,
        mode TEXT NOT NULL,
        state TEXT NOT NULL,
        {TERMS},
        seed TEXT NOT NULL,
        seed_public BOOLEAN NOT NULL,
        solution TEXT,
        grade TEXT,
        countdown_s INTEGER NOT NULL,
        listed BOOLEAN NOT NULL,
        league TEXT,
        day TEXT,
        private BOOLEAN NOT NULL,
        creator TEXT,
        create_key TEXT,
        host TEXT,
        player_count INTEGER NOT NULL,
        created_at BIGINT NOT NULL,
        starts_at BIGINT,
        closes_at BIGINT,
        due_at BIGINT,
        finished_at BIGINT,
        ended_by TEXT,
        rematch TEXT,
        UNIQUE (creator, create_key),
        UNIQUE (league, day)
    )""",
    "CREATE INDEX unfinished_races ON races (due_at) WHERE due_at IS NOT NULL",
    "CREATE INDEX unfinished_races_by_host ON races (host) WHERE due_at IS NOT NULL",
    """CREATE TABLE attempts (
        id {serial},
        race TEXT NOT NULL,
        player TEXT NOT NULL,
        bot BOOLEAN NOT NULL,
        house TEXT,
        revision BIGINT NOT NULL,
        removed TEXT,
        ready BOOLEAN NOT NULL,
        status TEXT NOT NULL DEFAULT 'waiting',
        started_at BIGINT,
        ends_at BIGINT,
        seq INTEGER NOT NULL DEFAULT 0,
        elapsed_ms INTEGER NOT NULL DEFAULT 0,
        score INTEGER NOT NULL DEFAULT 0,
        score_ms INTEGER NOT NULL DEFAULT 0,
        score_seq INTEGER NOT NULL DEFAULT 0,
        last_step BIGINT,
        UNIQUE (player, race)
    )""",
    # None of these indexes changes with a move, unless the move ends the attempt.
    "CREATE INDEX attempts_by_revision ON attempts (race, revision, id)",
    "CREATE INDEX playing_attempts ON attempts (race, ends_at) WHERE status = 'playing'",
    """CREATE INDEX ended_attempts ON attempts (race, score DESC, score_ms, score_seq, bot)
        WHERE removed IS NULL AND status <> 'waiting' AND status <> 'playing'""",
    "CREATE INDEX house_attempts ON attempts (race) WHERE house IS NOT NULL",
    # Steps are only appended. Each points at its attempt's previous one, so that a game loads
    # without an index by attempt, into which every move would be a scattered write.
    """CREATE TABLE steps (
        id {serial},
        previous BIGINT,
        attempt BIGINT NOT NULL,
        from_seq INTEGER NOT NULL,
        moves TEXT NOT NULL,
        elapsed_ms INTEGER NOT NULL,
        score INTEGER NOT NULL
    )""",
)
_VERSION_2 = (
    "ALTER TABLE races ADD COLUMN rated BOOLEAN NOT NULL DEFAULT FALSE",
    "ALTER TABLE races ADD COLUMN show_boards_s INTEGER",
    "ALTER TABLE races ADD COLUMN cup TEXT",
    "ALTER TABLE races ADD COLUMN chain TEXT",
    "ALTER TABLE races ADD COLUMN founder TEXT",
    "ALTER TABLE attempts ADD COLUMN dealt BOOLEAN NOT NULL DEFAULT FALSE",
    "CREATE INDEX kicked_attempts ON attempts (player) WHERE removed = 'kicked'",
)

SCHEMA = Schema([_VERSION_1, _VERSION_2], kept_on_erase=["attempts"])
