"""Noting where players come from, for the rules on twins and on a second look."""

from ..core.notices import Notice
from ..core.peer import Peer
from ..core.site import Site
from ..db.database import Reader
from . import fair_play
from .store import attempts, origins
from .store.edit import RaceEdit
from .store.rows import RaceRow


class SeatsFilled(Notice, frozen=True):
    """A rated race has seated players who do not follow it yet, as a cup's round does."""

    race: str


class Twins:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._key = ""

    async def load_key(self) -> None:
        async with self._site.db.transaction() as tx:
            self._key = await origins.shared_key(tx)

    def hash_of(self, peer: Peer) -> str | None:
        """None where there can be no twins."""
        if not peer.has_public_address:
            return None
        return fair_play.twin_hash(self._key, peer.address, peer.user_agent)


async def note_seat(edit: RaceEdit, player: str, origin: str) -> None:
    """For a player in a rated race. Where they come from after their deal changes nothing."""
    attempt = await attempts.get(edit.tx, edit.race.code, player)
    if attempt and not attempt.dealt and edit.race.state != "finished":
        await origins.note(edit.tx, attempt.race, player, origin)
        if attempt.twin or await origins.has_another(edit.tx, attempt.race, player, origin):
            await mark_twins(edit)


async def note_seats(edit: RaceEdit, seen: dict[str, str]) -> None:
    """Each player's origin, unless they have come to the race itself by now."""
    if edit.race.state != "finished":
        await origins.note_new(edit.tx, edit.race.code, seen)
        await mark_twins(edit)


async def mark_twins(edit: RaceEdit) -> None:
    twins = await origins.twins_in(edit.tx, edit.race.code)
    for attempt in await attempts.marked_otherwise(edit.tx, edit.race.code, list(twins)):
        if (mark := fair_play.twin_mark(attempt, attempt.player in twins)) != attempt.twin:
            await edit.set_twin(attempt.player, mark)


async def faces_second_look(db: Reader, daily: RaceRow, player: str, origin: str) -> bool:
    """Only those who are no regulars leave their origin in a daily."""
    after_new_twin = await origins.has_another(db, daily.code, player, origin)
    return fair_play.takes_second_look(await _is_regular(db, daily, player), after_new_twin)


async def note_start(edit: RaceEdit, player: str, origin: str) -> None:
    """For a player whose clock starts in a public daily."""
    if not await _is_regular(edit.tx, edit.race, player):
        await origins.note(edit.tx, edit.race.code, player, origin)
    elif await faces_second_look(edit.tx, edit.race, player, origin):
        await edit.set_second_look(player, True)


async def _is_regular(db: Reader, daily: RaceRow, player: str) -> bool:
    return await attempts.finished_one_before(db, player, fair_play.day_began(daily))
