"""All that changes a rating: a race's finish, a void, and the operator."""

from collections.abc import Mapping

from soliracer_engine.ranking import rank_key

from ..core.site import Site
from ..db.database import Transaction
from ..players import store as players
from ..players.moderating import is_erased
from ..races.store import attempts
from ..races.store.edit import RaceEdit
from ..races.store.rows import Attempt, RaceRow
from . import store
from .house import house_skill
from .model import Result, Skill, rate_race
from .store import Change

_LAST_PLACE = (1, 0)


async def rate_finished_race(site: Site, edit: RaceEdit) -> None:
    race, tx = edit.race, edit.tx
    if not race.rated or race.ended_by == "expiry":
        return
    entries = [
        attempt
        async for chunk in attempts.changed_since(tx, race.code, revision=0)
        for attempt in chunk
        if attempt.dealt or not attempt.removed
    ]
    field = [each for each in entries if each.dealt]
    barred = await players.barred_among(tx, [each.player for each in entries])
    erased = {player.id for player in barred if is_erased(player)}
    counted = {
        each.player: each.bot
        for each in field
        if len(field) > 1 and not each.house and each.player not in erased
    }
    await store.lock(tx, race.game, counted)
    before = await _skills_before(tx, race, entries)
    rated = await rate_race([_result(race, each, before[each.player]) for each in field])
    after = {
        each.player: skill
        for each, skill in zip(field, rated, strict=True)
        if each.player in counted
    }
    await store.save(tx, race.game, after, banned={player.id for player in barred})
    await store.add_changes(
        tx,
        [
            _change(race, player, skill, after.get(player))
            for player, skill in before.items()
            if player not in erased
        ],
    )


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


def _result(race: RaceRow, attempt: Attempt, skill: Skill) -> Result:
    place = rank_key(race.tiebreak, attempt.score, attempt.score_ms, attempt.score_seq)
    return Result(skill, _LAST_PLACE if attempt.removed else place, scored=attempt.score > 0)


def _change(race: RaceRow, player: str, before: Skill, after: Skill | None) -> Change:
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
    )


async def withhold_gain(site: Site, edit: RaceEdit, player: str, void: bool) -> None:
    """A void takes back what a finished race gave, and a restoration returns it. A loss stands."""
    tx, game = edit.tx, edit.race.game
    change = await store.change_of(tx, edit.race.code, player) if edit.race.rated else None
    row = await players.get(tx, player)
    if row is None or change is None or change.change <= 0 or change.withheld == void:
        return
    await store.lock(tx, game, {player: row.bot})
    skill = (await store.skills(tx, game, [player]))[player]
    skill = skill._replace(mu=skill.mu + (-change.change if void else change.change))
    await store.save(tx, game, {player: skill}, banned=() if row.barred_at is None else [player])
    await store.set_withheld(tx, change, void)


async def leave_ladders(site: Site, player: str) -> None:
    """After a ban or an erase, and after any race that it has finished."""
    async with site.db.transaction() as tx:
        row = await players.get(tx, player)
        if row and row.barred_at is not None:
            await store.set_on_ladders(tx, player, False)
            if is_erased(row):
                await store.forget(tx, player)


async def return_to_ladders(site: Site, tx: Transaction, player: str) -> None:
    await store.set_on_ladders(tx, player, True)


async def rows_fields(site: Site, race: RaceRow) -> Mapping[str, Mapping[str, object]]:
    changes = await store.changes_in(site.db, race.code) if race.rated else []
    return {change.player: change.shown for change in changes}


async def own_row_fields(site: Site, race: RaceRow, player: str) -> Mapping[str, object]:
    change = await store.change_of(site.db, race.code, player) if race.rated else None
    return change.shown if change else {}
