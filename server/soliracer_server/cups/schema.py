"""The tables of cups, their entrants and their rounds."""

from ..db.migrations import Schema

_VERSION_1 = (
    """CREATE TABLE cups (
        id TEXT PRIMARY KEY,
        revision BIGINT NOT NULL,
        name TEXT NOT NULL,
        game TEXT NOT NULL,
        format TEXT NOT NULL,
        rounds INTEGER NOT NULL,
        time_limit_s INTEGER NOT NULL,
        break_s INTEGER NOT NULL,
        winnable BOOLEAN NOT NULL,
        show_boards_s INTEGER,
        listed BOOLEAN NOT NULL,
        league TEXT,
        creator TEXT NOT NULL,
        create_key TEXT,
        state TEXT NOT NULL,
        starts_at BIGINT NOT NULL,
        announced BOOLEAN NOT NULL,
        opened INTEGER NOT NULL,
        race TEXT,
        next_round_at BIGINT,
        paused BOOLEAN NOT NULL,
        due_at BIGINT,
        player_count INTEGER NOT NULL,
        created_at BIGINT NOT NULL,
        finished_at BIGINT,
        repeat TEXT,
        time_zone TEXT NOT NULL,
        series TEXT NOT NULL,
        anchor_at BIGINT NOT NULL,
        slot_at BIGINT NOT NULL,
        unplayed INTEGER NOT NULL,
        next_cup TEXT,
        UNIQUE (creator, create_key)
    )""",
    "CREATE INDEX unfinished_cups ON cups (due_at) WHERE due_at IS NOT NULL",
    "CREATE INDEX cups_by_league ON cups (league, starts_at) WHERE league IS NOT NULL",
    """CREATE TABLE cup_entrants (
        cup TEXT NOT NULL,
        player TEXT NOT NULL,
        joined_at BIGINT NOT NULL,
        withdrew_in INTEGER,
        removed BOOLEAN NOT NULL DEFAULT FALSE,
        seated BOOLEAN NOT NULL DEFAULT FALSE,
        won BOOLEAN NOT NULL DEFAULT FALSE,
        PRIMARY KEY (cup, player)
    )""",
    "CREATE INDEX cup_entrants_by_player ON cup_entrants (player)",
    "CREATE INDEX cup_winners ON cup_entrants (cup) WHERE won",
    # `result` is a `scoring.Round` as JSON, so that a table is a few rows to read.
    """CREATE TABLE cup_rounds (
        cup TEXT NOT NULL,
        number INTEGER NOT NULL,
        race TEXT NOT NULL,
        result TEXT NOT NULL,
        PRIMARY KEY (cup, number)
    )""",
)

_VERSION_2 = (
    "ALTER TABLE cups RENAME COLUMN game TO game_list",
    "ALTER TABLE cups ADD COLUMN house_rules TEXT",
    "ALTER TABLE cups ADD COLUMN was_put_off BOOLEAN NOT NULL DEFAULT FALSE",
    "ALTER TABLE cups ADD COLUMN why_cancelled TEXT",
    "ALTER TABLE cups ADD COLUMN changed_at BIGINT NOT NULL DEFAULT 0",
    "UPDATE cups SET changed_at = coalesce(finished_at, created_at)",
    "ALTER TABLE cup_entrants ADD COLUMN has_left BOOLEAN NOT NULL DEFAULT FALSE",
    "ALTER TABLE cup_entrants ADD COLUMN machine BOOLEAN NOT NULL DEFAULT FALSE",
    "UPDATE cup_entrants SET has_left = TRUE WHERE withdrew_in IS NOT NULL AND NOT removed",
)

SCHEMA = Schema(
    [_VERSION_1, _VERSION_2], kept_on_erase=["cup_entrants"], scrubbed_on_erase=["cups"]
)
