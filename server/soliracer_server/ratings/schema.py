"""The tables of ratings."""

from ..db.migrations import Schema

_VERSION_1 = (
    # `height` orders a ladder, and is null for a player who is banned.
    """CREATE TABLE ratings (
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        bot BOOLEAN NOT NULL,
        mu DOUBLE PRECISION NOT NULL,
        sigma DOUBLE PRECISION NOT NULL,
        races INTEGER NOT NULL,
        played INTEGER NOT NULL,
        tests INTEGER NOT NULL,
        height INTEGER,
        PRIMARY KEY (player, game)
    )""",
    "CREATE INDEX ladders ON ratings (game, height DESC, player)",
    "CREATE INDEX ladders_by_division ON ratings (game, bot, height DESC, player)",
    """CREATE TABLE ladder_counts (
        game TEXT NOT NULL,
        bot BOOLEAN NOT NULL,
        height INTEGER NOT NULL,
        players INTEGER NOT NULL,
        PRIMARY KEY (game, bot, height)
    )""",
    """CREATE TABLE rating_changes (
        race TEXT NOT NULL,
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        finished_at BIGINT NOT NULL,
        counted BOOLEAN NOT NULL,
        rating INTEGER NOT NULL,
        change INTEGER NOT NULL,
        withheld BOOLEAN NOT NULL,
        races INTEGER NOT NULL,
        PRIMARY KEY (race, player)
    )""",
    "CREATE INDEX rating_changes_by_player ON rating_changes (player, game, races)",
)
_VERSION_2 = (
    "ALTER TABLE ratings ADD COLUMN raced_at BIGINT NOT NULL DEFAULT 0",
    """UPDATE ratings SET raced_at = coalesce((
        SELECT max(c.finished_at) FROM rating_changes c
        WHERE c.player = ratings.player AND c.game = ratings.game AND c.counted
    ), 0)""",
    "CREATE INDEX ranked_by_last_race ON ratings (game, raced_at) WHERE height > -500000",
    "ALTER TABLE rating_changes ADD COLUMN entry TEXT",
)

# `leave_ladders` deletes an erased player's ratings, since it must mend the counts too.
SCHEMA = Schema([_VERSION_1, _VERSION_2], kept_on_erase=["ratings"])
