"""Who may see a cup, organise it, and take part in its rounds."""

from ..core.codes import read_id
from ..core.peer import Visitor
from ..core.refusal import Refusal
from ..core.site import Site
from ..db.database import Reader
from ..leagues import access as league_access
from ..races.store import attempts
from ..races.store.edit import RaceEdit
from ..races.store.rows import RaceRow
from . import store as cups
from .rows import CupRow


async def find_cup(site: Site, who: Visitor, typed: str) -> CupRow:
    """A cup that `who` may see: in a league, that takes its membership or its read-only link."""
    cup = await cups.get(site.db, read_id(typed))
    if cup is None:
        raise Refusal(
            "not_found",
            "no_such_cup",
            "There is no cup with the id {typed!r}.",
            typed=typed.strip()[:40],
        )
    if cup.league:
        await league_access.find_league(site, who, cup.league)
    return cup


async def organises(db: Reader, cup: CupRow, player: str) -> bool:
    """A league's cup belongs to its organisers of the day, whoever created it."""
    if cup.league:
        return await league_access.organises(db, cup.league, player)
    return player == cup.creator


async def organises_round(site: Site, race: RaceRow, player: str) -> bool:
    cup = await cups.get(site.db, race.cup) if race.cup else None
    return cup is not None and await organises(site.db, cup, player)


async def check_round_entry(site: Site, edit: RaceEdit, player: str) -> None:
    """A round's players were entered when it opened. One who left it may come back."""
    race = edit.race
    if race.cup is None:
        return
    entrant = await cups.entrant(edit.tx, race.cup, player)
    has_place = await attempts.get(edit.tx, race.code, player) is not None
    if not (has_place and entrant and entrant.entry == "entered"):
        raise Refusal(
            "not_allowed",
            "no_place_in_round",
            "This is a cup's round, and you have no place in it.",
        )
