"""Writing a PostgreSQL table afresh while it is in use.

A plain VACUUM leaves old rows' bytes in the files, and VACUUM FULL locks the table until it is
done. So, as on SQLite, a twin is filled a little at a time, and then takes the table's place.
"""

import asyncio
import secrets

from .database import SCRATCH, Database, Unavailable, fetch_count, fetch_texts

PAGES_AT_ONCE = 10
# Whoever comes after a wait for a lock waits too, so it gives way at once and tries again.
LOCK_WAIT_MS = 30
TRIES = 40
PAUSE_S = 0.1

_KEY = """SELECT quote_ident(attname) FROM pg_index JOIN pg_attribute ON attrelid = indrelid
    WHERE indrelid = $1::text::regclass AND indisprimary AND attnum = ANY(indkey)"""
_KEPT_UP = "SELECT count(*) FROM pg_trigger WHERE tgname = $1"
_PAGES = "SELECT pg_relation_size($1::text::regclass) / current_setting('block_size')::int"
LEFT_OVER = f"""
    SELECT format('DROP FUNCTION IF EXISTS %1$I CASCADE; DROP TABLE IF EXISTS %1$I', tablename)
    FROM pg_tables WHERE schemaname = current_schema() AND starts_with(tablename, '{SCRATCH}')"""
# The statements that give the twin, $2, what LIKE does not copy from the table, $1.
_OWNER_AND_GRANTS = """
    SELECT format('ALTER TABLE %I OWNER TO %s', $2::text, relowner::regrole)
    FROM pg_class WHERE oid = $1::text::regclass
    UNION ALL SELECT format('GRANT %s ON %I TO %s', privilege_type, $2::text,
        CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
    FROM pg_class, aclexplode(relacl) WHERE oid = $1::text::regclass"""
_SEQUENCES = """
    SELECT format('ALTER SEQUENCE %s OWNED BY %I.%I', sequence, $2::text, attname) FROM (
        SELECT attname, pg_get_serial_sequence($1::text, attname) AS sequence FROM pg_attribute
        WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped
    ) columns WHERE sequence IS NOT NULL"""
_INDEX_NAMES = """
    SELECT format('ALTER INDEX %I RENAME TO %I', new.indexname, old.indexname)
    FROM pg_indexes old JOIN pg_indexes new
        ON split_part(new.indexdef, ' USING ', 2) = split_part(old.indexdef, ' USING ', 2)
    WHERE (old.schemaname, old.tablename) = (current_schema(), $1::text)
        AND (new.schemaname, new.tablename) = (current_schema(), $2::text)"""


async def write_afresh(db: Database, table: str) -> None:
    twin = SCRATCH + secrets.token_hex(4)
    key = await fetch_texts(db, _KEY, table)
    assert key, f"{table} needs a primary key"
    await _write(
        db,
        *await fetch_texts(db, LEFT_OVER),
        f"CREATE TABLE {twin} (LIKE {table} INCLUDING ALL)",
        *await fetch_texts(db, _OWNER_AND_GRANTS, table, twin),
        f"""CREATE FUNCTION {twin}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            DELETE FROM {twin} WHERE {" AND ".join(f"{name} = OLD.{name}" for name in key)};
            IF TG_OP <> 'DELETE' THEN INSERT INTO {twin} SELECT NEW.*; END IF;
            RETURN NULL;
        END $$""",
        f"""CREATE TRIGGER {twin} AFTER INSERT OR UPDATE OR DELETE ON {table}
            FOR EACH ROW EXECUTE FUNCTION {twin}()""",
    )
    # A row that has moved since then has been copied by the trigger.
    for page in range(0, await fetch_count(db, _PAGES, table), PAGES_AT_ONCE):
        rows = f"ctid >= '({page},0)' AND ctid < '({page + PAGES_AT_ONCE},0)'"
        copy = f"INSERT INTO {twin} SELECT * FROM {table} WHERE {rows} FOR SHARE"
        await _write(db, f"{copy} ON CONFLICT DO NOTHING", needs=twin)
    await _write(
        db,
        f"ANALYZE {twin}",
        # The table before its twin, as a writer locks them.
        f"LOCK TABLE {table}",
        *await fetch_texts(db, _SEQUENCES, table, twin),
        f"DROP TABLE {table}; DROP FUNCTION {twin}; ALTER TABLE {twin} RENAME TO {table}",
        *await fetch_texts(db, _INDEX_NAMES, table, twin),
        needs=twin,
    )


async def _write(db: Database, *statements: str, needs: str | None = None) -> None:
    """`needs` is a twin, which is worthless once another scrub has removed its trigger."""
    for tries_left in reversed(range(TRIES)):
        try:
            async with db.transaction() as tx:
                await tx.execute(f"SET LOCAL lock_timeout = {LOCK_WAIT_MS}")
                await tx.execute("SELECT pg_advisory_xact_lock(hashtext($1))", SCRATCH)
                if needs and not await fetch_count(tx, _KEPT_UP, needs):
                    break
                for statement in statements:
                    await tx.execute(statement)
            return
        except Unavailable:
            if not tries_left:
                raise
            await asyncio.sleep(PAUSE_S)
    raise Unavailable("another erase has taken over")
