"""A cup as a whole, read from the database, and the message that shows it."""

import asyncio
from functools import cached_property

import msgspec
from cachetools import LRUCache

from soliracer_client.protocol.common import TOP_ROWS
from soliracer_client.protocol.replies import Cup

from ..core.site import Site
from ..db.database import Reader
from . import scoring
from . import store as cups
from .rows import CupRow, Entrant

CUPS_KEPT = 32
# Entrants times rounds. A larger table takes long enough to work out to hold up moves.
SMALL_TABLE = 1000


class Rounds:
    def __init__(self, stored: dict[str, str]) -> None:
        self.stored = stored
        decode = msgspec.json.Decoder(scoring.Round).decode
        self.results = {race: decode(result) for race, result in stored.items()}
        self.tally = scoring.Tally(list(self.results.values()))


class Snapshot:
    def __init__(self, cup: CupRow, entrants: list[Entrant], rounds: Rounds) -> None:
        self.cup = cup
        self.entrants = {each.player: each for each in entrants}
        self.rounds, self.results = rounds, rounds.results
        self._options, self._unrated_by = cup.options, cup.unrated_by
        self.standings, self.still_in, self.winners = scoring.work_out(
            cup.format, cup.rounds, entrants, rounds.tally
        )
        self._index = {row.player: index for index, row in enumerate(self.standings)}
        self._has_won = set(self.winners if cup.state == "finished" else ())

    def message(self, player: str, limit: int | None = TOP_ROWS) -> Cup:
        cup, rows = self.cup, self.standings[:limit]
        if self._index.get(player, -1) >= len(rows):
            rows.append(self.standings[self._index[player]])
        own = self.entrants.get(player)
        winners = [row.player for row in rows if row.player in self._has_won]
        return Cup(
            cup=cup.id,
            name=cup.name,
            game=cup.game,
            games=cup.games,
            options=self._options,
            rated=self._unrated_by is None,
            unrated_by=self._unrated_by,
            format=cup.format,
            state=cup.state,
            why_cancelled=cup.why_cancelled,
            starts_at=cup.starts_at,
            rounds=cup.rounds,
            races=[*self.results, *filter(None, [cup.race])],
            race=cup.race,
            next_round_at=None if cup.paused else cup.next_round_at,
            paused=cup.paused,
            places=self._places,
            time_limit_s=cup.time_limit_s,
            break_s=cup.break_s,
            winnable=cup.winnable,
            show_boards_s=cup.show_boards_s,
            listed=cup.listed,
            organiser=cup.creator,
            league=cup.league,
            repeat=cup.repeat,
            time_zone=cup.time_zone,
            next_cup=cup.next_cup,
            entry=own.entry if own else None,
            revision=cup.revision,
            player_count=len(self.standings),
            standings=rows,
            winners=winners,
        )

    @cached_property
    def _places(self) -> int | None:
        cup = self.cup
        if cup.format != "knockout" or cup.is_over:
            return None
        return scoring.places(len(self.still_in), cup.rounds - cup.played)


async def read(db: Reader, cup: CupRow, earlier: Snapshot | None = None) -> Snapshot:
    """When only entries have changed, the rounds of an `earlier` one still serve."""
    entrants, stored = await cups.entrants(db, cup.id), await cups.results(db, cup)
    if earlier and earlier.rounds.stored == stored:
        return Snapshot(cup, entrants, earlier.rounds)
    if len(entrants) * len(stored) <= SMALL_TABLE:
        return Snapshot(cup, entrants, Rounds(stored))
    return await asyncio.to_thread(lambda: Snapshot(cup, entrants, Rounds(stored)))


class Snapshots:
    """Of many who ask about a cup at once, the first reads it."""

    def __init__(self, site: Site) -> None:
        self._db = site.db
        self._kept: LRUCache[str, Snapshot] = LRUCache(CUPS_KEPT)
        self._reading = asyncio.Lock()

    async def of(self, cup: CupRow) -> Snapshot:
        """At least as new as that row."""
        if found := self._at_least(cup):
            return found
        async with self._reading:
            if not (found := self._at_least(cup)):
                newest = await cups.get(self._db, cup.id) or cup
                found = self._kept[cup.id] = await read(self._db, newest, self._kept.get(cup.id))
        return found

    def _at_least(self, cup: CupRow) -> Snapshot | None:
        kept = self._kept.get(cup.id)
        return kept if kept and kept.cup.revision >= cup.revision else None

    async def forget(self, player: str) -> list[str]:
        """Drop the cups that show a name of theirs, and say which."""
        async with self._reading:
            stale = [cup for cup, kept in self._kept.items() if player in kept.entrants]
            for cup in stale:
                del self._kept[cup]
        return stale


async def cup_message(site: Site, cup: CupRow, player: str) -> Cup:
    return (await site.get(Snapshots).of(cup)).message(player)
