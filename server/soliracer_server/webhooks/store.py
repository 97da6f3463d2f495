"""Webhooks, and the outbox of posts that have yet to arrive."""

from typing import Literal

from soliracer_client.protocol.replies import WebhookService

from ..db.database import Reader, Transaction, fetch_count, fetch_one, fetch_texts
from ..db.rows import Row, columns

PostEvent = Literal[
    "test", "cup_starting", "cup_moved", "cup_cancelled", "cup_finished", "daily_finished"
]


class WebhookRow(Row, kw_only=True):
    """Nothing is sent before `held_until`: a post is under way, or the receiver asked for a rest.

    `claim` names the try that is under way. `tunnel_url` is the address by which its organiser
    came, if the server did not know it.
    """

    league: str
    url: str
    service: WebhookService
    stopped: bool = False
    held_until: int = 0
    claim: str | None = None
    delivered_at: int | None = None
    failed_at: int | None = None
    failure: str | None = None
    tunnel_url: str | None = None


class Post(Row, kw_only=True):
    """`subject` is a cup's id or a race's code. Names are read as it is sent, and not kept."""

    id: str
    league: str
    event: PostEvent
    subject: str
    created_at: int
    due_at: int
    tries: int = 0


async def get(db: Reader, league: str, *, lock: bool = False) -> WebhookRow | None:
    sql = f"""SELECT {columns(WebhookRow)} FROM webhooks WHERE league = $1
        {db.for_update if lock else ""}"""
    return await fetch_one(db, WebhookRow, sql, league)


async def restart(tx: Transaction, league: str) -> bool:
    """End a stop, or a rest that the receiver asked for. False if the league has no webhook."""
    sql = """UPDATE webhooks SET stopped = FALSE,
        held_until = CASE WHEN claim IS NULL THEN 0 ELSE held_until END WHERE league = $1"""
    return await tx.execute(sql, league) > 0


async def set_tunnel_url(tx: Transaction, league: str, url: str) -> None:
    await tx.execute("UPDATE webhooks SET tunnel_url = $2 WHERE league = $1", league, url)


async def remove(tx: Transaction, league: str) -> None:
    await tx.execute("DELETE FROM webhooks WHERE league = $1", league)
    await drop_posts(tx, league)


async def leagues_due(db: Reader, now: int, limit: int) -> list[str]:
    sql = """SELECT league FROM webhook_posts p WHERE due_at <= $1
        AND (SELECT held_until FROM webhooks w WHERE w.league = p.league) <= $1
        GROUP BY league ORDER BY min(due_at) LIMIT $2"""
    return await fetch_texts(db, sql, now, limit)


async def next_due(db: Reader) -> int | None:
    sql = """SELECT min(CASE WHEN due_at > held_until THEN due_at ELSE held_until END)
        FROM webhook_posts p JOIN webhooks w ON w.league = p.league"""
    [(at,)] = await db.fetch(tuple[int | None], sql)
    return at


async def first_due(db: Reader, league: str, now: int) -> Post | None:
    sql = f"""SELECT {columns(Post)} FROM webhook_posts WHERE league = $1 AND due_at <= $2
        ORDER BY created_at, id LIMIT 1"""
    return await fetch_one(db, Post, sql, league, now)


async def count_posts(db: Reader, league: str) -> int:
    return await fetch_count(db, "SELECT count(*) FROM webhook_posts WHERE league = $1", league)


async def withdraw(tx: Transaction, league: str, event: PostEvent, subject: str) -> bool:
    """False if no such post was waiting."""
    sql = "DELETE FROM webhook_posts WHERE league = $1 AND event = $2 AND subject = $3"
    return await tx.execute(sql, league, event, subject) > 0


async def put_off(tx: Transaction, post: Post, due_at: int) -> None:
    sql = "UPDATE webhook_posts SET due_at = $2, tries = tries + 1 WHERE id = $1"
    await tx.execute(sql, post.id, due_at)


async def bring_forward(tx: Transaction, league: str, now: int) -> None:
    await tx.execute("UPDATE webhook_posts SET due_at = $2 WHERE league = $1", league, now)


async def drop_post(tx: Transaction, post: Post) -> None:
    await tx.execute("DELETE FROM webhook_posts WHERE id = $1", post.id)


async def drop_posts(tx: Transaction, league: str) -> None:
    await tx.execute("DELETE FROM webhook_posts WHERE league = $1", league)
