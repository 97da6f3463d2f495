"""Chat must not win a rated race: a player at their cards gets the lines of others afterwards."""

from soliracer_engine.errors import term

from ..core.site import Site
from ..races.fair_play import holds_chat
from ..races.live.rooms import Rooms
from ..races.store import attempts
from .lines import Line
from .places import Place, race_under_way

# Each is sent and stored in English, and shown in the language of whoever reads it.
PHRASES = (
    term("Good luck!"),
    term("Well played!"),
    term("So close!"),
    term("One more?"),
    term("Thanks!"),
)
LOOK_EVERY_MS = 250
WHY = "This race is rated, so what others type waits until your game ends. Phrases come at once."


def is_held(line: Line, reader: str) -> bool:
    """From a reader who is at their cards."""
    return line.player != reader and line.text not in PHRASES


async def rated_race(site: Site, place: Place) -> str | None:
    """The code of the rated race that is being played, if this chat could help in one."""
    race = await race_under_way(site.db, place)
    return race.code if race and holds_chat(race) else None


class HeldLines:
    """What this server owes to whom. One who comes back to another server asks for `chat`."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._owed: dict[tuple[str, Place], dict[str, int]] = {}
        """By race and chat: each player, and the number of the first line that they lack."""

    def owe(self, race: str, place: Place, player: str, number: int) -> None:
        owed = self._owed.setdefault((race, place), {})
        owed[player] = min(number, owed.get(player, number))
        self._site.chores.wake("held lines", self.next_look())

    def next_look(self) -> int | None:
        return self._site.now() + LOOK_EVERY_MS if self._owed else None

    async def due(self) -> list[tuple[Place, dict[str, int]]]:
        """Take what is owed to those whose attempt has ended."""
        site, found = self._site, []
        for (race, place), owed in list(self._owed.items()):
            room = site.get(Rooms).loaded(race)
            shown = [room.leaderboard.attempts.get(player) for player in owed] if room else [None]
            if all(attempt and attempt.status == "playing" for attempt in shown):
                continue
            before = set(owed)
            if ended := before - await attempts.playing_in(site.db, race):
                found.append((place, {player: owed.pop(player) for player in ended}))
            if not owed:
                del self._owed[race, place]
        return found
