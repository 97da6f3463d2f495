"""The operator's link, for a player who has lost every way in."""

from ..core.site import Site
from ..db.database import fetch_texts
from ..net.addresses import http_url
from ..net.listener import Listener
from ..players import tokens

USUAL_ADDRESS = "http://127.0.0.1:8765"


async def note_address(site: Site) -> None:
    """For the operator's command, which has only the database to go by."""
    url = site.public_url or http_url(site.settings.host, site.get(Listener).port)
    sql = (
        "INSERT INTO site_address (id, url) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET url = $1"
    )
    async with site.db.transaction() as tx:
        await tx.execute(sql, url)


async def sign_in_link(site: Site, player: str) -> str:
    async with site.db.transaction() as tx:
        await tokens.lock_unbarred(tx, player)
        token = await tokens.issue(tx, player, "link", site.now())
        address = next(iter(await fetch_texts(tx, "SELECT url FROM site_address")), USUAL_ADDRESS)
    return f"{address}/me#once&token={token}"
