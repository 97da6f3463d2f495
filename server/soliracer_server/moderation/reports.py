"""Making a report, and reading those that are open."""

from collections.abc import Collection

from soliracer_client.protocol import replies, requests

from ..core import codes
from ..core.notices import Notice
from ..core.peer import Peer
from ..core.refusal import Refusal
from ..core.site import Site
from ..core.topics import player_topic
from ..cups.access import find_cup
from ..db.database import fetch_count
from ..db.rows import Row, columns, insert
from ..players import refusals, tokens
from ..players import store as players
from ..players.names import clean_title
from ..players.store import PlayerRow
from ..races.access import find_room
from ..races.store import attempts
from ..races.store.rows import RaceRow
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
    place: str | None = None


class ReportsAltered(Notice, frozen=True):
    pass


async def find_player(site: Site, typed: str) -> PlayerRow:
    player = await players.get(site.db, codes.read_id(typed))
    if player is None or player.erased:
        raise refusals.no_such_player()
    if player.house:
        raise refusals.house_bot()
    return player


async def report(site: Site, peer: Peer, request: requests.Report) -> replies.Ok:
    if not await moderators.ids(site.db):
        raise Refusal("not_allowed", "no_moderator", "This site has no moderator to read a report.")
    row = await _drawn_up(site, peer, request)
    site.throttle(limits.REPORTS_PER_ADDRESS, "reports from your address").take(peer.address)
    async with site.db.transaction() as tx:
        # Or an erase that is under way would miss this copy of what they typed.
        for player in sorted({row.player, row.accused}):
            await players.lock(tx, player)
        await tokens.lock_unbarred(tx, row.player)
        if any(each.erased for each in await players.barred_among(tx, [row.accused])):
            raise refusals.no_such_player()
        if await insert(tx, "reports", row):
            await site.notices.publish(tx, ReportsAltered())
        own = await fetch_count(tx, "SELECT count(*) FROM reports WHERE player = $1", row.player)
        in_all = await fetch_count(tx, "SELECT count(*) FROM reports")
        if own > limits.OPEN_REPORTS_PER_PLAYER or in_all > limits.OPEN_REPORTS:
            raise Refusal(
                "full",
                "reports_full",
                "Too many reports are waiting for the moderators. Try later.",
            )
    return replies.Ok()


async def _drawn_up(site: Site, peer: Peer, request: requests.Report) -> ReportRow:
    """Only what the sender may see can be reported, and the server does the quoting."""
    accused, who = await find_player(site, request.player), peer.visitor(request.link)
    quote, line_id, race, place = accused.own_name, None, None, None
    if request.line is not None:
        line = await lines.get(site.db, codes.read_id(request.line))
        if line is None or line.player != accused.id:
            raise Refusal(
                "not_found",
                "no_such_line",
                "That player has no such line. It may have been deleted.",
            )
        await find_venue(site, who, *Place.from_key(line.place))
        quote, line_id, place = line.text, line.id, line.place
    elif request.race is not None:
        race = (await find_room(site, who, request.race)).code
        if await attempts.get(site.db, race, accused.id) is None:
            raise Refusal(
                "not_found", "no_entry_to_report", "That player has no entry in this race."
            )
    reason = " ".join(request.reason.split())
    return ReportRow(
        id=codes.id_from(f"{who.player} {accused.id} {line_id or race or quote} {reason}".rstrip()),
        player=who.player,
        accused=accused.id,
        quote=quote,
        line=line_id,
        race=race,
        place=place,
        reason=reason and clean_title(reason, "A reason", limits.REASON_LENGTH),
        created_at=site.now(),
    )


async def open_reports(site: Site, peer: Peer, request: requests.GetReports) -> replies.Reports:
    """Not those about the moderator who asks, who must not learn who made them."""
    await moderators.require(site.db, peer)
    sql = f"""SELECT {columns(ReportRow)} FROM reports WHERE accused <> $2
        ORDER BY created_at, id LIMIT {PAGE_ROWS + 1} OFFSET $1"""
    rows = await site.db.fetch(ReportRow, sql, request.offset, peer.player.id)
    names = await players.own_names(
        site.db, {it for row in rows for it in (row.player, row.accused)}
    )
    shown = []
    for row in rows[:PAGE_ROWS]:
        where = Place.from_key(row.place) if row.place else Place(race=row.race)
        shown.append(
            replies.OpenReport(
                report=row.id,
                at=row.created_at,
                player=row.accused,
                name=names[row.accused],
                quote=row.quote,
                line=row.line,
                line_deleted=row.line is not None and await lines.get(site.db, row.line) is None,
                race=where.race,
                cup=where.cup if where.cup and await _can_open(site, peer, where.cup) else None,
                reason=row.reason,
                by=row.player,
                by_name=names[row.player],
            )
        )
    return replies.Reports(reports=shown, more=len(rows) > PAGE_ROWS)


async def _can_open(site: Site, moderator: Peer, cup: str) -> bool:
    """A report does not open a private league's cup, which tells of far more than one race."""
    try:
        await find_cup(site, moderator.visitor(), cup)
    except Refusal:
        return False
    return True


async def count_for(site: Site, moderator: str) -> int:
    return await fetch_count(site.db, "SELECT count(*) FROM reports WHERE accused <> $1", moderator)


async def tell_moderators(site: Site, notice: ReportsAltered) -> None:
    for moderator in await moderators.ids(site.db):
        if site.topics.get(topic := player_topic(moderator)):
            site.topics.send(
                [topic], replies.ReportsChanged(reports=await count_for(site, moderator))
            )


async def moderators_if_reported(site: Site, race: RaceRow) -> Collection[str]:
    """An open report lets them into a private league's race, and no further."""
    sql = "SELECT count(*) FROM reports WHERE race = $1 OR place = $2"
    is_reported = await fetch_count(site.db, sql, race.code, Place(race=race.code).key)
    return await moderators.ids(site.db) if is_reported else ()
