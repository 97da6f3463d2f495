"""The life of a cup.

waiting --its start--> running: a round, a break, a round ... --> finished
waiting --its organiser, or nobody entered--> cancelled
"""

from msgspec.structs import replace

from soliracer_client.protocol.replies import WhyCancelled

from ..core.refusal import Refusal
from ..core.site import Site
from ..core.words import moment
from ..deals.choosing import DealChoice
from ..deals.stock import DealStock
from ..leagues import store as leagues
from ..leagues.consequences import note
from ..players import store as players
from ..races import lifecycle as race_lifecycle
from ..races.creating import creating
from ..races.store.edit import RaceEdit
from ..races.store.rows import RaceRow
from ..results.hooks import Occasion
from . import entering, limits, scoring, tables, timing
from . import store as cups
from .editing import CupEdit, add_cup, editing_in
from .hooks import cup_finished, cup_starting
from .rows import CupRow
from .tables import Snapshot

COUNTDOWN_S = 3
# A large field takes longer to sit down.
PLAYERS_PER_EXTRA_S = 250
# Once all who came have ended, a round waits this long from its deal for the others.
NO_SHOW_S = 10


async def advance(site: Site, edit: CupEdit, *, any_deal: bool = False) -> None:
    """Do what is due between rounds. With `any_deal`, a round waits for no winnable one."""
    cup, now = edit.cup, site.now()
    if cup.race is not None or cup.due_at is None or cup.due_at > now:
        return
    if cup.state == "waiting":
        is_time = cup.starts_at <= now
        if (has_ended := await _has_league_ended(edit)) or (is_time and not cup.player_count):
            await cancel(site, edit, "league_ended" if has_ended else "no_entrants")
            return
        if not cup.announced:
            cup.announced, cup.due_at = True, cup.starts_at
            await site.run(cup_starting, edit.tx, cup)
        if not is_time:
            return
        cup.state = "running"
        await _continue_series(site, edit)
    snapshot = await tables.read(edit.tx, cup)
    if _is_decided(snapshot):
        await _finish(site, edit, snapshot)
    else:
        await _open_round(site, edit, snapshot.still_in, cup.winnable and not any_deal)


async def _open_round(site: Site, edit: CupEdit, field: list[str], winnable: bool) -> None:
    cup, now = edit.cup, site.now()
    race = race_lifecycle.new_race(cup.terms_of(cup.opened + 1), now, closes_at=None, kind="cup")
    race.cup, race.league, race.private = cup.id, cup.league, cup.league is not None
    race.unrated_by, race.show_boards_s = cup.unrated_by, cup.show_boards_s
    race.rated = race.unrated_by is None
    race.countdown_s = COUNTDOWN_S + len(field) // PLAYERS_PER_EXTRA_S
    want_deal(site, cup)
    async with creating(site, edit.tx, race, DealChoice(winnable=winnable, scheduled=True)) as new:
        await new.enter_all(field)
        race_lifecycle.start_countdown(race, now)
    await cups.mark_seated(edit.tx, cup.id)
    cup.opened, cup.race, cup.next_round_at, cup.paused = cup.opened + 1, race.code, None, False
    cup.due_at = now + (race.countdown_s + NO_SHOW_S) * 1000
    want_deal(site, cup)


def want_deal(site: Site, cup: CupRow) -> None:
    """For the next round to open."""
    if cup.winnable and cup.opened < cup.rounds:
        site.get(DealStock).want(cup.terms_of(cup.opened + 1).rules, cup.creator, scheduled=True)


async def _after_round(site: Site, edit: CupEdit) -> None:
    """A break, or the end."""
    cup, now = edit.cup, site.now()
    if cup.format == "knockout" or cup.opened == cup.rounds:
        snapshot = await tables.read(edit.tx, cup)
        if _is_decided(snapshot):
            await _finish(site, edit, snapshot)
            return
    timing.set_next_round(cup, now + cup.break_s * 1000, now)


def _is_decided(snapshot: Snapshot) -> bool:
    cup = snapshot.cup
    return scoring.is_decided(cup.format, cup.rounds - cup.opened, snapshot.still_in)


async def _finish(site: Site, edit: CupEdit, snapshot: Snapshot) -> None:
    _close(edit.cup, site.now())
    edit.cup.state = "finished"
    await _name_winners(edit, snapshot)
    await site.run(cup_finished, edit.tx, edit.cup)


async def _name_winners(edit: CupEdit, snapshot: Snapshot) -> None:
    """One who is banned or erased leaves the table instead of winning. A past win stands."""
    tx, cup = edit.tx, edit.cup
    before = set(await cups.winners(tx, cup.id))
    if await players.barred_among(tx, set(snapshot.winners) - before):
        for barred in await players.barred_among(
            tx, {r.player for r in snapshot.standings} - before
        ):
            await entering.remove(edit, snapshot.entrants[barred.id])
        snapshot = await tables.read(tx, cup)
    await cups.mark_winners(tx, cup.id, snapshot.winners)
    if before and before != set(snapshot.winners):
        note("winner_changes", "The cup, which has finished, changes hands.")


async def note_correction(edit: CupEdit) -> None:
    """After a void or a removal, which may give a finished cup another winner."""
    edit.is_news = True
    if edit.cup.state == "finished":
        snapshot = await tables.read(edit.tx, edit.cup)
        if not _is_decided(snapshot):
            raise Refusal(
                "not_allowed",
                "cup_needs_another_round",
                "That would call for another round, and the cup is over.",
            )
        await _name_winners(edit, snapshot)


async def cancel(site: Site, edit: CupEdit, why: WhyCancelled) -> None:
    cup = edit.cup
    _close(cup, site.now())
    cup.state, cup.why_cancelled = "cancelled", why
    if cup.player_count == 1:
        note(
            "cancelled_with_entrant",
            "The cup “{name}” of {when} is cancelled for good, with its 1 entrant.",
            **details_of(cup),
        )
    else:
        note(
            "cancelled",
            "The cup “{name}” of {when} is cancelled for good, with its {count:,} entrants.",
            count=cup.player_count,
            **details_of(cup),
        )
    await _continue_series(site, edit)


def details_of(cup: CupRow) -> dict[str, str | int]:
    return {"name": cup.name, "when": moment(cup.starts_at, cup.time_zone), "at": cup.starts_at}


def _close(cup: CupRow, now: int) -> None:
    cup.finished_at, cup.due_at, cup.next_round_at, cup.paused = now, None, None, False


async def _has_league_ended(edit: CupEdit) -> bool:
    league = await leagues.get(edit.tx, edit.cup.league) if edit.cup.league else None
    return league is not None and league.ended_at is not None


async def _continue_series(site: Site, edit: CupEdit) -> None:
    """As a cup starts or is cancelled, so that a series always has one that waits."""
    cup, now = edit.cup, site.now()
    unplayed = cup.unplayed + 1 if cup.state == "cancelled" else 0
    if cup.repeat and unplayed >= limits.UNPLAYED_CUPS_PER_SERIES:
        cup.repeat = None
        note(
            "series_lapses",
            "Its series stops, since {count} in a row were not played.",
            count=unplayed,
        )
    if cup.repeat is None or await _has_league_ended(edit):
        cup.repeat = None
        return
    following = replace(
        cup,
        id=cup.next_id,
        # A calendar has had this date under the earlier cup's revision.
        revision=cup.revision + 1,
        create_key=None,
        state="waiting",
        why_cancelled=None,
        announced=False,
        was_put_off=False,
        player_count=0,
        created_at=now,
        changed_at=now,
        finished_at=None,
        slot_at=timing.next_slot(cup, now),
        unplayed=unplayed,
    )
    timing.set_start(following, following.slot_at, now)
    await add_cup(site, edit.tx, following)
    cup.next_cup = following.id
    note("series_goes_on", "Its series goes on, on {when}.", **details_of(following))


async def score_round(site: Site, race_edit: RaceEdit) -> None:
    """In the transaction that finishes its race."""
    race, tx = race_edit.race, race_edit.tx
    if race.cup is None:
        return
    async with editing_in(site, tx, race.cup) as edit:
        edit.cup.race = None
        await cups.save_result(tx, race, edit.cup.opened)
        await _after_round(site, edit)


async def score_again(site: Site, race_edit: RaceEdit, player: str, voided: bool) -> None:
    race, tx = race_edit.race, race_edit.tx
    if race.cup is None or race.state != "finished":
        return
    async with editing_in(site, tx, race.cup) as edit:
        cup = edit.cup
        number = await cups.round_number(tx, cup, race.code)
        if number is None or race.code == cup.race:
            return
        if cup.format == "knockout" and number < cup.opened:
            raise Refusal(
                "not_allowed",
                "next_round_opened",
                "The next round has opened on this round's result: remove the entrant instead.",
            )
        await cups.save_result(tx, race, number)
        await note_correction(edit)


async def round_occasion(site: Site, race: RaceRow) -> Occasion | None:
    cup = await cups.get(site.db, race.cup) if race.cup else None
    number = await cups.round_number(site.db, cup, race.code) if cup else None
    return Occasion(f"{cup.name} · round {number}", cup.path) if cup and number else None
