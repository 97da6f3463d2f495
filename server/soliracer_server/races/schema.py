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
OPEN_RELAXED = "kind = 'relaxed' AND state = 'running'"
# Neither names `due_at`, so that no plan can take the index of all unfinished races instead.
WITH_HOUSE_BOTS = "has_house_bots AND state <> 'finished'"
ON_THE_LIST = "listed AND state <> 'finished' AND (mode = 'open' OR state = 'waiting')"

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


def gather_house_rules(table: str) -> tuple[str, ...]:
    """The migration from a column for each house rule to one for them all."""
    return (
        f"ALTER TABLE {table} ADD COLUMN house_rules TEXT NOT NULL DEFAULT ''",
        f"UPDATE {table} SET house_rules = "
        """'{"draw":' || draw || ',"redeals":' || coalesce(CAST(redeals AS TEXT), 'null')
            || ',"undo":' || CASE WHEN undo THEN 'true' ELSE 'false' END || '}'""",
        *(f"ALTER TABLE {table} DROP COLUMN {name}" for name in ("draw", "redeals", "undo")),
    )


_VERSION_3 = (
    *gather_house_rules("races"),
    "ALTER TABLE races ADD COLUMN kind TEXT NOT NULL DEFAULT ''",
    """UPDATE races SET kind = CASE
        WHEN day IS NOT NULL THEN 'daily'
        WHEN cup IS NOT NULL THEN 'cup'
        WHEN mode = 'open' THEN 'challenge'
        WHEN creator IS NULL THEN 'quick'
        WHEN seed_public AND player_count = 1 AND starts_at = created_at THEN 'practice'
        ELSE 'friends' END""",
    "ALTER TABLE races ADD COLUMN unrated_by TEXT",
    "ALTER TABLE races ADD COLUMN resumed_at BIGINT NOT NULL DEFAULT 0",
    "ALTER TABLE races ADD COLUMN stood_ms BIGINT NOT NULL DEFAULT 0",
    "ALTER TABLE races ADD COLUMN from_move INTEGER",
    "UPDATE races SET from_move = 0 WHERE kind = 'practice'",
    """UPDATE races SET from_move = length(s.moves) - length(replace(s.moves, ' ', '')) + 1
        FROM steps s CROSS JOIN attempts a
        WHERE s.from_seq = 0 AND s.elapsed_ms = 0 AND a.id = s.attempt
        AND races.code = a.race AND races.kind = 'practice'""",
    "ALTER TABLE attempts ADD COLUMN stood_ms BIGINT NOT NULL DEFAULT 0",
    "ALTER TABLE attempts ADD COLUMN twin TEXT",
    "ALTER TABLE attempts ADD COLUMN machine BOOLEAN NOT NULL DEFAULT FALSE",
    "ALTER TABLE attempts ADD COLUMN second_look BOOLEAN NOT NULL DEFAULT FALSE",
    "ALTER TABLE attempts ADD COLUMN hinted BOOLEAN NOT NULL DEFAULT FALSE",
    "ALTER TABLE attempts ADD COLUMN cut_short TEXT",
    "DROP INDEX ended_attempts",
    """CREATE INDEX ended_attempts ON attempts (race, score DESC, score_ms, score_seq, bot)
        WHERE removed IS NULL AND status <> 'waiting' AND status <> 'playing'
        AND NOT second_look""",
    """CREATE TABLE origins (
        race TEXT NOT NULL,
        origin_hash TEXT NOT NULL,
        player TEXT NOT NULL,
        PRIMARY KEY (race, player)
    )""",
    "CREATE INDEX origins_by_hash ON origins (race, origin_hash)",
    "CREATE TABLE origin_key (id INTEGER PRIMARY KEY, secret TEXT NOT NULL)",
    """CREATE TABLE pulse (
        id INTEGER PRIMARY KEY,
        beat_at BIGINT NOT NULL,
        resumed_at BIGINT NOT NULL
    )""",
    "CREATE TABLE outages (began_at BIGINT NOT NULL, ended_at BIGINT PRIMARY KEY)",
)
_VERSION_4 = (
    "ALTER TABLE attempts ADD COLUMN came_late BOOLEAN NOT NULL DEFAULT FALSE",
    "CREATE INDEX rematches ON races (chain, created_at) WHERE chain IS NOT NULL",
    f"CREATE INDEX relaxed_games_by_close ON races (closes_at) WHERE {OPEN_RELAXED}",
    f"CREATE INDEX relaxed_games_by_host ON races (host) WHERE {OPEN_RELAXED}",
    "ALTER TABLE races ADD COLUMN has_house_bots BOOLEAN NOT NULL DEFAULT FALSE",
    """UPDATE races SET has_house_bots = TRUE
        WHERE code IN (SELECT race FROM attempts WHERE house IS NOT NULL)""",
    f"CREATE INDEX races_with_house_bots ON races (starts_at) WHERE {WITH_HOUSE_BOTS}",
    f"CREATE INDEX listed_races ON races (created_at) WHERE {ON_THE_LIST}",
)

SCHEMA = Schema(
    [_VERSION_1, _VERSION_2, _VERSION_3, _VERSION_4],
    secret_columns=["origins.origin_hash"],
    not_backed_up=["origins", "origin_key"],
    # Or erasing the guest who scouted a deal would clear their twin.
    kept_on_erase=["attempts", "origins"],
)
