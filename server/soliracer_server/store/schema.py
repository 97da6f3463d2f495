"""The schema, as the migrations that build it. A released migration never changes: add another.

`{serial}` stands for each database's self-numbering primary key.
"""

from .database import CannotOpen, Transaction

_TERMS = """
    game TEXT NOT NULL,
    draw INTEGER NOT NULL,
    redeals INTEGER,
    undo BOOLEAN NOT NULL,
    time_limit_s INTEGER NOT NULL,
    tiebreak TEXT NOT NULL,
    blind BOOLEAN NOT NULL
"""

_VERSION_1 = (
    """CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        bot BOOLEAN NOT NULL,
        token_hash TEXT UNIQUE,
        created_at BIGINT NOT NULL,
        barred_at BIGINT
    )""",
    "CREATE INDEX barred_players ON players (barred_at) WHERE barred_at IS NOT NULL",
    f"""CREATE TABLE leagues (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        {_TERMS},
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
    f"""CREATE TABLE races (
        code TEXT PRIMARY KEY,
        revision BIGINT NOT NULL,
        mode TEXT NOT NULL,
        state TEXT NOT NULL,
        {_TERMS},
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
    """CREATE TABLE deals (
        id {serial},
        rules TEXT NOT NULL,
        seed TEXT NOT NULL,
        solution TEXT NOT NULL
    )""",
    "CREATE TABLE health (checked_at BIGINT NOT NULL)",
    "INSERT INTO health (checked_at) VALUES (0)",
)

MIGRATIONS: list[tuple[str, ...]] = [_VERSION_1]

DATA_TABLES = ("players", "leagues", "members", "races", "attempts", "steps", "deals")


def refuse_newer(version: int, description: str) -> None:
    if version > len(MIGRATIONS):
        raise CannotOpen(
            f"{description} was written by a newer Soliracer (schema {version}; this one knows "
            f"{len(MIGRATIONS)}). Upgrade to open it."
        )


async def migrate(tx: Transaction, version: int, *, serial: str) -> int:
    """Run the migrations after `version`, and return the version reached."""
    for migration in MIGRATIONS[version:]:
        for statement in migration:
            await tx.execute(statement.replace("{serial}", serial))
    return len(MIGRATIONS)
