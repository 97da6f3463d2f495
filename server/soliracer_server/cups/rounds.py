"""What a round's race does to its cup. All of it runs in the race's transaction."""

from ..core.refusal import Refusal
from ..core.site import Site
from ..races.store.edit import RaceEdit
from ..races.store.rows import RaceRow
from ..results.hooks import Occasion
from . import lifecycle
from . import store as cups
from .editing import editing_in


async def score_round(site: Site, race_edit: RaceEdit) -> None:
    race, tx = race_edit.race, race_edit.tx
    if race.cup is None:
        return
    async with editing_in(site, tx, race.cup) as edit:
        edit.cup.race = None
        await cups.save_result(tx, race, edit.cup.opened)
        await lifecycle.after_round(site, edit)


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
        await lifecycle.note_correction(edit)


async def round_occasion(site: Site, race: RaceRow) -> Occasion | None:
    cup = await cups.get(site.db, race.cup) if race.cup else None
    number = await cups.round_number(site.db, cup, race.code) if cup else None
    return Occasion(f"{cup.name} · round {number}", cup.path) if cup and number else None
