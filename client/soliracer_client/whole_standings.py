"""Making partial standings whole again, so that nobody else need know of them."""

from msgspec.structs import replace

from .protocol.common import Message
from .protocol.lean import PartialStandings
from .protocol.replies import Race, Standing, Standings

RACES_KEPT = 500


class WholeStandings:
    def __init__(self) -> None:
        self._tables: dict[str, tuple[list[Standing], bool]] = {}
        """Each race's rows, and whether its host is online."""

    def complete(self, message: Message | None) -> Message | None:
        """It must see every message of a connection, in order."""
        if isinstance(message, PartialStandings):
            message = self._laid_over(message)
        if isinstance(message, (Race, Standings)):
            # A copy, since the program may sort or cut the list that it is given.
            self._tables.pop(message.race, None)
            self._tables[message.race] = list(message.standings), message.host_online
            if len(self._tables) > RACES_KEPT:
                del self._tables[next(iter(self._tables))]
        return message

    def _laid_over(self, partial: PartialStandings) -> Standings | None:
        if partial.race not in self._tables:
            return None
        changes = {
            row["player"]: {name: row[name] for name in Standing.__struct_fields__ if name in row}
            for row in partial.standings
        }
        held, host_online = self._tables[partial.race]
        rows = [replace(row, **changes.get(row.player, {})) for row in held]
        return Standings(
            race=partial.race,
            hidden=partial.hidden,
            player_count=partial.player_count,
            standings=sorted(rows, key=lambda row: (row.rank is None, row.rank)),
            host_online=host_online,
        )
