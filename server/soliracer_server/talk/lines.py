"""The stored lines, and what becomes of them when their player is barred or renamed."""

from soliracer_client.protocol.replies import Said

from ..core.notices import Notice
from ..core.site import Site
from ..db.database import Reader, Transaction, fetch_one, fetch_texts
from ..db.rows import Row
from ..players import store as players
from . import limits
from .places import Place

PRUNED_AT_ONCE = 500
# An older chat is hardly open anywhere, and is right after a reload.
NEWEST_CHATS = 100


class Line(Row, kw_only=True):
    """`name` and `bot` are joined in from the player."""

    number: int
    id: str
    place: str
    player: str
    name: str
    bot: bool
    text: str
    said_at: int

    def message(self) -> Said:
        race, cup = Place.from_key(self.place)
        return Said(
            race=race,
            cup=cup,
            line=self.id,
            player=self.player,
            name=self.name,
            bot=self.bot,
            text=self.text,
            at=self.said_at,
        )


class LineSaid(Notice, frozen=True):
    line: str
    place: str


class LineDeleted(Notice, frozen=True):
    line: str
    place: str


class ChatAltered(Notice, frozen=True):
    """It was switched, or shows other lines or names."""

    place: str


_SELECT = f"""SELECT l.number, l.id, l.place, l.player, p.name, p.bot, l.text, l.said_at
    FROM chat_lines l JOIN {players.NAMES} p ON p.id = l.player"""


def _kept_since(site: Site) -> int:
    return site.now() - limits.LINE_KEPT_DAYS * 24 * 3600 * 1000


async def get(db: Reader, line: str) -> Line | None:
    return await fetch_one(db, Line, f"{_SELECT} WHERE l.id = $1", line)


async def recent(site: Site, place: Place, ruled_from: Place) -> list[Line]:
    """Oldest first, and without those of the muted and the banned."""
    sql = f"""{_SELECT} WHERE l.place = $1 AND l.said_at + 0 > $3
        AND p.barred_at IS NULL AND NOT EXISTS (
            SELECT 1 FROM chat_mutes m WHERE m.place = $2 AND m.player = l.player)
        ORDER BY l.number DESC LIMIT {limits.LINES_SHOWN}"""
    return (await site.db.fetch(Line, sql, place.key, ruled_from.key, _kept_since(site)))[::-1]


async def add(site: Site, tx: Transaction, line: str, place: Place, player: str, text: str) -> None:
    """Nothing, if `line` is there already, or an erase has overtaken the request."""
    await players.lock(tx, player)
    if await players.barred_among(tx, [player]):
        return
    sql = """INSERT INTO chat_lines (id, place, player, text, said_at) VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT DO NOTHING"""
    if await tx.execute(sql, line, place.key, player, text, site.now()):
        await site.notices.publish(tx, LineSaid(line, place.key), place.race)


async def delete(site: Site, tx: Transaction, line: str) -> bool:
    """From every open page too. False if there is no such line."""
    places = await fetch_texts(tx, "DELETE FROM chat_lines WHERE id = $1 RETURNING place", line)
    for place in places:
        await site.notices.publish(tx, LineDeleted(line, place), Place.from_key(place).race)
    return bool(places)


async def prune(site: Site) -> None:
    sql = f"SELECT id FROM chat_lines WHERE said_at <= $1 ORDER BY said_at LIMIT {PRUNED_AT_ONCE}"
    while old := await fetch_texts(site.db, sql, _kept_since(site)):
        async with site.db.transaction() as tx:
            await tx.execute(f"DELETE FROM chat_lines WHERE id {tx.one_of('$1')}", old)


async def places_of(db: Reader, player: str) -> list[str]:
    sql = f"""SELECT place FROM chat_lines WHERE player = $1
        GROUP BY place ORDER BY max(number) DESC LIMIT {NEWEST_CHATS}"""
    return await fetch_texts(db, sql, player)


async def show_afresh(site: Site, tx: Transaction, player: str) -> None:
    """Have the open pages that show the player's lines read them again."""
    for place in await places_of(tx, player):
        await site.notices.publish(tx, ChatAltered(place), Place.from_key(place).race)


async def note_change(site: Site, player: str) -> None:
    """The same, for a change that is committed already."""
    if await places_of(site.db, player):
        async with site.db.transaction() as tx:
            await show_afresh(site, tx, player)


async def erase_lines(site: Site, tx: Transaction, player: str) -> None:
    await show_afresh(site, tx, player)
    await tx.execute("DELETE FROM chat_lines WHERE player = $1", player)
