"""What moderators have done, and for how long that and the reports are kept."""

from collections.abc import Collection

from soliracer_client.protocol import replies, requests
from soliracer_client.protocol.common import ModerationAction

from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Transaction, fetch_count, fetch_texts
from ..players import store as players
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
    sql = f"""SELECT created_at, action, subject, detail, moderator FROM moderation_log
        ORDER BY id DESC LIMIT {PAGE_ROWS + 1} OFFSET $1"""
    rows = await site.db.fetch(tuple[int, ModerationAction, str, str, str], sql, request.offset)
    names = await players.own_names(site.db, {each for row in rows for each in (row[2], row[4])})
    actions = [
        replies.LoggedAction(
            at=at,
            action=action,
            player=player,
            name=names[player],
            detail=detail,
            by=by,
            by_name=names[by],
        )
        for at, action, player, detail, by in rows[:PAGE_ROWS]
    ]
    return replies.ModerationLog(actions=actions, more=len(rows) > PAGE_ROWS)


async def forget_words(site: Site, tx: Transaction, player: str) -> None:
    """What a moderator did stays on record, without the erased player's names and lines."""
    await tx.execute("DELETE FROM reports WHERE accused = $1", player)
    sql = """UPDATE moderation_log SET detail = ''
        WHERE subject = $1 AND action IN ('rename', 'delete_line', 'dismiss')"""
    await tx.execute(sql, player)


async def refuse_removed_name(site: Site, player: str, name: str) -> None:
    sql = "SELECT detail FROM moderation_log WHERE subject = $1 AND action = 'rename'"
    if name.casefold() in map(str.casefold, await fetch_texts(site.db, sql, player)):
        raise Refusal(
            "not_allowed",
            "name_was_removed",
            "A moderator took that name from you: choose another.",
        )


async def named_among(site: Site, tx: Transaction, ids: list[str]) -> Collection[str]:
    among = tx.one_of("$1")
    sql = f"""SELECT accused FROM reports WHERE accused {among}
        UNION SELECT subject FROM moderation_log WHERE subject {among}
        UNION SELECT moderator FROM moderation_log WHERE moderator {among}"""
    return await fetch_texts(tx, sql, ids)


async def prune(site: Site) -> None:
    kept = {"reports": limits.REPORT_KEPT_DAYS, "moderation_log": limits.LOG_KEPT_DAYS}
    for table, days in kept.items():
        old, before = f"FROM {table} WHERE created_at <= $1", site.now() - days * DAY_MS
        if await fetch_count(site.db, f"SELECT count(*) {old}", before):
            async with site.db.transaction() as tx:
                await tx.execute(f"DELETE {old}", before)
