"""Making a report, and reading those that are open."""

from soliracer_client.protocol import replies, requests

from ..core import codes
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import fetch_count
from ..db.rows import Row, insert
from ..players import store as players
from ..players.moderating import is_erased
from ..players.names import clean_title
from ..players.store import PlayerRow
from ..races.access import find_room
from ..races.store import attempts
from ..talk import lines
from ..talk.places import Place, find_venue
from . import limits, moderators

PAGE_ROWS = 50


class ReportRow(Row, kw_only=True):
    id: str
    player: str
    accused: str
    quote: str
    line: str | None = None
    race: str | None = None
    reason: str
    created_at: int


async def find_player(site: Site, typed: str) -> PlayerRow:
    player = await players.get(site.db, codes.read_id(typed))
    if player is None or is_erased(player):
        raise Refusal("not_found", f"There is no player with the id {typed.strip()[:40]!r}.")
    if player.token_hash is None:
        raise Refusal("not_allowed", "That is a house bot, which the server itself plays.")
    return player


async def report(site: Site, peer: Peer, request: requests.Report) -> replies.Ok:
    if not await moderators.there_is_one(site.db):
        raise Refusal("not_allowed", "This site has no moderator to read a report.")
    row = await _drawn_up(site, peer, request)
    site.throttle(limits.REPORTS_PER_ADDRESS, "reports from your address").take(peer.address)
    async with site.db.transaction() as tx:
        # Or an erase that is under way would miss this copy of what they typed.
        for player in sorted({row.player, row.accused}):
            await players.lock(tx, player)
        if await players.barred_among(tx, [row.player, row.accused]):
            return replies.Ok()
        await insert(tx, "reports", row)
        own = await fetch_count(tx, "SELECT count(*) FROM reports WHERE player = $1", row.player)
        in_all = await fetch_count(tx, "SELECT count(*) FROM reports")
        if own > limits.OPEN_REPORTS_PER_PLAYER or in_all > limits.OPEN_REPORTS:
            raise Refusal("full", "Too many reports are waiting for the moderators. Try later.")
    return replies.Ok()


async def _drawn_up(site: Site, peer: Peer, request: requests.Report) -> ReportRow:
    """Only what the sender may see can be reported, and the server does the quoting."""
    accused, who = await find_player(site, request.player), peer.visitor(request.link)
    quote, line_id, race = accused.name, None, None
    if request.line is not None:
        line = await lines.get(site.db, codes.read_id(request.line))
        if line is None or line.player != accused.id:
            raise Refusal("not_found", "That player has no such line. It may have been deleted.")
        await find_venue(site, who, *Place.from_key(line.place))
        quote, line_id = line.text, line.id
    elif request.race is not None:
        race = (await find_room(site, who, request.race)).code
        if await attempts.get(site.db, race, accused.id) is None:
            raise Refusal("not_found", "That player has no entry in this race.")
    reason = " ".join(request.reason.split())
    return ReportRow(
        id=codes.id_from(f"{who.player} {accused.id} {line_id or race or quote}"),
        player=who.player,
        accused=accused.id,
        quote=quote,
        line=line_id,
        race=race,
        reason=reason and clean_title(reason, "A reason", limits.REASON_LENGTH),
        created_at=site.now(),
    )


class _Shown(ReportRow, kw_only=True):
    name: str
    by_name: str


async def open_reports(site: Site, peer: Peer, request: requests.GetReports) -> replies.Reports:
    """Not those about the moderator who asks, who must not learn who made them."""
    await moderators.require(site.db, peer)
    sql = f"""SELECT r.id, r.player, r.accused, r.quote, r.line, r.race, r.reason, r.created_at,
            (SELECT name FROM players WHERE id = r.accused),
            (SELECT name FROM players WHERE id = r.player)
        FROM reports r WHERE r.accused <> $2
        ORDER BY r.created_at, r.id LIMIT {PAGE_ROWS + 1} OFFSET $1"""
    rows = await site.db.fetch(_Shown, sql, request.offset, peer.player.id)
    shown = [
        replies.OpenReport(
            report=row.id,
            at=row.created_at,
            player=row.accused,
            name=row.name,
            quote=row.quote,
            line=row.line,
            race=row.race,
            reason=row.reason,
            by=row.player,
            by_name=row.by_name,
        )
        for row in rows[:PAGE_ROWS]
    ]
    return replies.Reports(reports=shown, more=len(rows) > PAGE_ROWS)
