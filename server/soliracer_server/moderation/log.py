"""What moderators have done, and for how long that and the reports are kept."""

from soliracer_client.protocol import replies, requests
from soliracer_client.protocol.common import ModerationAction

from ..core.peer import Peer
from ..core.site import Site
from ..db.database import Transaction, fetch_count
from . import limits, moderators

PAGE_ROWS = 50
DAY_MS = 24 * 3600 * 1000


async def write(
    site: Site, tx: Transaction, moderator: str, request: requests.Moderate, detail: str
) -> None:
    sql = """INSERT INTO moderation_log (moderator, action, subject, detail, created_at)
        VALUES ($1, $2, $3, $4, $5)"""
    await tx.execute(sql, moderator, request.action, request.player, detail, site.now())


async def read(site: Site, peer: Peer, request: requests.GetModerationLog) -> replies.ModerationLog:
    await moderators.require(site.db, peer)
    sql = f"""SELECT l.created_at, l.action, l.subject,
            (SELECT name FROM players WHERE id = l.subject), l.detail, l.moderator,
            (SELECT name FROM players WHERE id = l.moderator)
        FROM moderation_log l ORDER BY l.id DESC LIMIT {PAGE_ROWS + 1} OFFSET $1"""
    rows = await site.db.fetch(
        tuple[int, ModerationAction, str, str, str, str, str], sql, request.offset
    )
    actions = [
        replies.LoggedAction(
            at=at, action=action, player=player, name=name, detail=detail, by=by, by_name=by_name
        )
        for at, action, player, name, detail, by, by_name in rows[:PAGE_ROWS]
    ]
    return replies.ModerationLog(actions=actions, more=len(rows) > PAGE_ROWS)


async def forget_words(site: Site, tx: Transaction, player: str) -> None:
    """What a moderator did stays on record, without the erased player's names and lines."""
    await tx.execute("DELETE FROM reports WHERE accused = $1", player)
    sql = """UPDATE moderation_log SET detail = ''
        WHERE subject = $1 AND action IN ('rename', 'delete_line', 'dismiss')"""
    await tx.execute(sql, player)


async def prune(site: Site) -> None:
    kept = {"reports": limits.REPORT_KEPT_DAYS, "moderation_log": limits.LOG_KEPT_DAYS}
    for table, days in kept.items():
        old, before = f"FROM {table} WHERE created_at <= $1", site.now() - days * DAY_MS
        if await fetch_count(site.db, f"SELECT count(*) {old}", before):
            async with site.db.transaction() as tx:
                await tx.execute(f"DELETE {old}", before)
