"""All that changes a rating: a race's finish, a void, and the operator."""

from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from soliracer_engine.ranking import rank_key

from ..core.site import Site
from ..db.database import Transaction
from ..players import store as players
from ..races.fair_play import stake_of
from ..races.store import attempts
from ..races.store.edit import RaceEdit
from ..races.store.rows import Attempt, RaceRow
from . import store
from .house import house_skill
from .model import Result, Skill, rate_race
from .store import Change

_LAST_PLACE = (1, 0)


class Entry(msgspec.Struct):
    """A part in a race as it was rated, so that a restoration can rate the race again."""

    earned: Result
    voided: bool

    @property
    def result(self) -> Result:
        return self.earned._replace(place=_LAST_PLACE) if self.voided else self.earned


async def rate_finished_race(site: Site, edit: RaceEdit) -> None:
    race, tx = edit.race, edit.tx
    if not race.rated or race.ended_by == "expiry":
        return
    seated = [
        each
        for each in await attempts.of_race(tx, race.code)
        if (each.dealt or not each.removed) and each.twin != "twin"
    ]
    field = [each for each in seated if stake_of(each) != "none"]
    barred = await players.barred_among(tx, [each.player for each in seated])
    erased = {player.id for player in barred if player.erased}
    is_bot = {
        each.player: each.is_declared_bot
        for each in field
        if len(field) > 1 and not each.house and each.player not in erased
    }
    await store.lock(tx, race.game, is_bot)
    before = await _skills_before(tx, race, seated)
    entries = {each.player: _entry(race, each, before[each.player]) for each in field}
    rated = await _rate(entries)
    # One who cannot gain, and did not lose, has not raced as far as their rating knows.
    after = {player: rated[player] for player in is_bot if rated[player] != before[player]}
    await store.save(tx, race.game, after, site.now(), banned={player.id for player in barred})
    await store.drop_unraced(tx, race.game, is_bot.keys() - after.keys())
    kept = entries if any(each.voided for each in entries.values()) else {}
    changes = [
        _change(race, player, skill, after.get(player), kept.get(player))
        for player, skill in before.items()
        if player not in erased
    ]
    await store.save_changes(tx, changes)


async def _skills_before(
    tx: Transaction, race: RaceRow, entries: list[Attempt]
) -> dict[str, Skill]:
    stored = await store.skills(tx, race.game, (each.player for each in entries))
    return {
        each.player: house_skill(race.game, each.house, race.time_limit_s)
        if each.house
        else stored.get(each.player, Skill())
        for each in entries
    }


def _entry(race: RaceRow, attempt: Attempt, skill: Skill) -> Entry:
    place = rank_key(race.tiebreak, attempt.score, attempt.score_ms, attempt.score_seq)
    earned = Result(skill, place, scored=attempt.score > 0, stake=stake_of(attempt))
    return Entry(earned, voided=attempt.removed is not None)


async def _rate(entries: Mapping[str, Entry]) -> dict[str, Skill]:
    rated = await rate_race([each.result for each in entries.values()])
    return dict(zip(entries, rated, strict=True))


def _change(
    race: RaceRow, player: str, before: Skill, after: Skill | None, entry: Entry | None
) -> Change:
    assert race.finished_at is not None
    now = after or before
    return Change(
        race=race.code,
        player=player,
        game=race.game,
        finished_at=race.finished_at,
        counted=after is not None,
        rating=now.rating,
        change=now.rating - before.rating,
        races=now.races,
        entry=msgspec.json.encode(entry).decode() if entry else None,
    )


async def follow_void(site: Site, edit: RaceEdit, player: str, void: bool) -> None:
    """A void takes back what a finished race gave, and a loss stands. Restoring undoes any void."""
    tx = edit.tx
    change = await store.change_of(tx, edit.race.code, player) if edit.race.rated else None
    if change is None:
        return
    if not void and change.entry and msgspec.json.decode(change.entry, type=Entry).voided:
        changes = await store.changes_in(tx, change.race)
        await _revise(tx, change.game, changes, await _rated_with(player, changes))
    elif change.counted:
        await _revise(tx, change.game, [change], [replace(change, withheld=void)])


async def _rated_with(restored: str, changes: Sequence[Change]) -> list[Change]:
    """As they would be had `restored` not been counted last."""
    entries = {it.player: msgspec.json.decode(it.entry, type=Entry) for it in changes if it.entry}
    old = await _rate(entries)
    entries[restored].voided = False
    new = await _rate(entries)
    revised = []
    for each in changes:
        more = new[each.player].rating - old[each.player].rating if each.counted else 0
        entry = each.entry and msgspec.json.encode(entries[each.player]).decode()
        revised.append(
            replace(each, rating=each.rating + more, change=each.change + more, entry=entry)
        )
    return revised


async def _revise(tx: Transaction, game: str, old: Sequence[Change], new: Sequence[Change]) -> None:
    """Later races stand, so a rating moves by just the difference."""
    pairs = zip(old, new, strict=True)
    await store.add_points(tx, game, {a.player: b.kept - a.kept for a, b in pairs})
    await store.save_changes(tx, new)


async def leave_ladders(site: Site, player: str) -> None:
    """After a ban or an erase, and after any race that it has finished."""
    async with site.db.transaction() as tx:
        row = await players.get(tx, player)
        if row and row.barred_at is not None:
            await store.set_on_ladders(tx, player, False)
            if row.erased:
                await store.forget(tx, player)


async def return_to_ladders(site: Site, tx: Transaction, player: str) -> None:
    await store.set_on_ladders(tx, player, True)


async def rows_fields(site: Site, race: RaceRow) -> Mapping[str, Mapping[str, object]]:
    changes = await store.changes_in(site.db, race.code) if race.rated else []
    return {change.player: change.shown for change in changes}


async def own_row_fields(site: Site, race: RaceRow, player: str) -> Mapping[str, object]:
    change = await store.change_of(site.db, race.code, player) if race.rated else None
    return change.shown if change else {}
