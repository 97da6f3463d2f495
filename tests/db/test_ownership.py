"""A feature's tables are its own: others call its queries, or join the views that it offers."""

import asyncio
import re

import pytest

from soliracer_server.app.features import SCHEMAS
from soliracer_server.db.database import fetch_texts
from soliracer_server.db.opening import open_database
from soliracer_server.db.sqlite import ALL_TABLES
from tests.core.source import FOLDERS, nodes_in

NAMED_IN_SQL = re.compile(r"\b(?:FROM|JOIN|INTO|UPDATE)\s+(\w+)(?:\s+\w+,\s+(\w+)\s+\w)?")
# The statement that commits moves is written for each database, and so lies beside them.
ALSO_OWNS = {"net": "core", "db/steps.py": "races"}


async def find_owners(path):
    owners, so_far = {}, {}
    for feature, schema in SCHEMAS.items():
        so_far[feature] = schema
        if schema.migrations:
            db = await open_database(path, so_far)
            owners = dict.fromkeys(await fetch_texts(db, ALL_TABLES), feature) | owners
            await db.close()
    return owners | {"migrations": "db"}


@pytest.fixture(scope="module")
def owners(tmp_path_factory):
    """A table belongs to the feature whose migration made it."""
    return asyncio.run(find_owners(tmp_path_factory.mktemp("owners") / "site.db"))


@pytest.mark.parametrize("folder", FOLDERS)
def test_sql_names_only_the_features_own_tables(folder, owners):
    assert owners["attempts"] == "races"
    trespasses = [
        f"{place}: {table} belongs to {owners[table]}"
        for place, node in nodes_in(folder)
        if isinstance(text := getattr(node, "value", None), str) and "/schema.py" not in place
        for tables in NAMED_IN_SQL.findall(text)
        for table in tables
        if owners.get(table, folder)
        not in (folder, ALSO_OWNS.get(folder), ALSO_OWNS.get(place.partition(":")[0]))
    ]
    assert not trespasses, "\n".join(trespasses)
