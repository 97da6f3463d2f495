"""The queries of an idle server with the default leagues, as each database counts them."""

import asyncio
from collections import Counter

from soliracer_server.app.server import running
from soliracer_server.app.settings import Settings
from soliracer_server.db.database import fetch_count
from tests.support.needs import need
from tests.support.postgres import Postgres, find_binaries
from tests.support.wire import Wire

QUERIES_PER_S = 5


async def count(bench, name, server, statements):
    """Over a minute, in which every chore but the hourly ones is done once."""
    seconds = bench.size(60, 8)
    idler = await Wire.open(server.ws_url, "Idler")
    # It is not idle until its dailies are open, and it has its stock of deals.
    site, sql = server.site, "SELECT count(*) FROM races"
    while await fetch_count(site.db, sql) < len(site.settings.leagues):
        await asyncio.sleep(1)
    found = None
    while found != (
        found := server.site.metrics.registry.get_sample_value("soliracer_deals_found_total")
    ):
        await asyncio.sleep(bench.size(20, 4))
    before = len(statements())
    await asyncio.sleep(seconds)
    made = statements()[before:]
    bench.report(f"queries a second on {name}", len(made) / seconds, at_most=QUERIES_PER_S)
    for sql, times in Counter(" ".join(sql.split())[:56] for sql in made).most_common(6):
        bench.report(f"  {sql}", times / seconds)
    await idler.close()


async def run(bench):
    async with running(Settings(db=bench.folder / "site.db", port=0)) as server:
        traced = []
        for connection in (server.site.db._writer, *server.site.db._readers):
            await connection.raw.set_trace_callback(traced.append)
        await count(bench, "SQLite", server, lambda: traced)

    postgres = bench.stack.enter_context(Postgres(need(find_binaries(), "PostgreSQL")))
    url = postgres.new_database()
    postgres.sql(url, f"ALTER DATABASE {url.rpartition('/')[2]} SET log_statement = 'all'")

    def logged():
        entries = (postgres.folder / "log").read_text().split("LOG:  ")
        kept = (each for each in entries if each.startswith(("statement", "execute")))
        return [each.partition(": ")[2].partition("\n")[0] for each in kept]

    async with running(Settings(db=url, port=0)) as server:
        await count(bench, "PostgreSQL", server, logged)
