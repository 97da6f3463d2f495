"""Storing a batch of moves: the one statement that is written for each database apart.

It must be one statement, since a second trip to the database would cost as much again.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain

from msgspec import Struct
from msgspec.structs import astuple

from soliracer_engine.ranking import Status

MOST_STEPS = 2048
"""In one `advance`. SQLite takes 32,766 values in a statement."""


class Step(Struct, array_like=True, gc=False):
    """The moves of one request, joined by spaces, and the attempt as they leave it."""

    attempt: int
    from_seq: int
    seq: int
    moves: str
    elapsed_ms: int
    score: int
    score_ms: int
    score_seq: int
    status: Status


_STEP_FIELDS = Step.__struct_fields__


_STILL_AT_SEQ = "id = NEW.attempt AND seq = NEW.from_seq AND status = 'playing'"


SQLITE_TRIGGER = f"""
    CREATE TEMP VIEW advance (place, {", ".join(_STEP_FIELDS)}) AS
        SELECT NULL{", NULL" * len(_STEP_FIELDS)};
    CREATE TEMP TRIGGER advance_attempt INSTEAD OF INSERT ON advance BEGIN
        INSERT INTO steps (previous, attempt, from_seq, moves, elapsed_ms, score)
            SELECT last_step, id, seq, NEW.moves, NEW.elapsed_ms, NEW.score
            FROM attempts WHERE {_STILL_AT_SEQ};
        SELECT note_refusal(NEW.place) WHERE changes() = 0;
        UPDATE attempts
            SET seq = NEW.seq, elapsed_ms = NEW.elapsed_ms, last_step = last_insert_rowid(),
                score = NEW.score, score_ms = NEW.score_ms, score_seq = NEW.score_seq
            WHERE {_STILL_AT_SEQ};
        -- Apart, because SQLite rewrites the indexes on a column even if it keeps its value.
        UPDATE attempts SET status = NEW.status
            WHERE NEW.status <> 'playing' AND changes() = 1 AND id = NEW.attempt;
    END;
"""


@cache
def _sqlite_insert(size: int) -> str:
    """For `size` steps, and then the number of them that are not padding."""
    rows = ", ".join(f"({place}{', ?' * len(_STEP_FIELDS)})" for place in range(size))
    return f"INSERT INTO advance SELECT * FROM (VALUES {rows}) LIMIT ?"


def sqlite_advance(steps: Sequence[Step]) -> tuple[str, list[object]]:
    """The statement and its values. It calls `note_refusal` with the index of each refused step."""
    # Padded to a power of two, so that a few prepared statements serve every batch.
    size = 1 << (len(steps) - 1).bit_length()
    padding = [0] * ((size - len(steps)) * len(_STEP_FIELDS))
    return _sqlite_insert(size), [*chain.from_iterable(map(astuple, steps)), *padding, len(steps)]


# Rows are locked in the order of their ids, here and in every update of several attempts.
POSTGRES_ADVANCE = """
    WITH locked AS MATERIALIZED (
        SELECT id, seq, last_step FROM attempts WHERE id = ANY($1) ORDER BY id FOR UPDATE
    ), taken AS (
        UPDATE attempts a
        SET seq = s.seq, elapsed_ms = s.elapsed_ms, score = s.score, score_ms = s.score_ms,
            score_seq = s.score_seq, status = s.status, last_step = nextval('steps_id_seq')
        FROM locked JOIN unnest(
            $1::bigint[], $2::int[], $3::int[], $4::text[], $5::int[], $6::int[], $7::int[],
            $8::int[], $9::text[]
        ) WITH ORDINALITY AS s (
            attempt, from_seq, seq, moves, elapsed_ms, score, score_ms, score_seq, status, place
        ) ON s.attempt = locked.id AND s.from_seq = locked.seq
        WHERE a.id = ANY($1) AND a.id = locked.id AND a.status || '' = 'playing'
        RETURNING s.place, a.last_step, locked.last_step AS previous, s.attempt, s.from_seq,
            s.moves, s.elapsed_ms, s.score
    ), logged AS (
        INSERT INTO steps (id, previous, attempt, from_seq, moves, elapsed_ms, score)
        SELECT last_step, previous, attempt, from_seq, moves, elapsed_ms, score FROM taken
    )
    SELECT array_agg(place - 1) FROM taken
"""
