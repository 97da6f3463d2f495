"""A database with every feature's tables, and no server."""

from soliracer_server.app.features import SCHEMAS
from soliracer_server.db.opening import open_database


async def open_store(location, schemas=SCHEMAS, **options):
    return await open_database(location, schemas, **options)
