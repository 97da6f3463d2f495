"""One race in memory, and the messages that show it.

Every view and row that leaves the server is built here, or from a finished race in `results`.
"""

import asyncio
from functools import cached_property

from msgspec.structs import replace

from soliracer_client.protocol.common import TOP_ROWS
from soliracer_client.protocol.replies import Board, Race, Standing, Standings
from soliracer_engine import commitment, deal

from ..logic import races
from ..logic.game import Game
from ..logic.table import Table, standing
from ..store.rows import Attempt, RaceRow
from .peer import Peer


class Room:
    def __init__(self, race: RaceRow) -> None:
        self.code = race.code
        self.race = race
        self.rules = race.rules
        self.table = Table(race.tiebreak)
        self.loaded = False
        self.refreshing = asyncio.Lock()
        self.settling = asyncio.Lock()
        self.games: dict[str, Game] = {}
        self.committing: set[int] = set()
        """Attempts with a move on its way to the database."""
        self.followers: dict[Peer, str | None] = {}
        """Each with the link that let it in, if any."""
        self.connections: dict[str, list[Peer]] = {}
        """The followers, by player."""
        self.standings_sent_at = 0.0
        self.hidden_frames: dict[str, bytes] = {}
        """The last standings sent to each player from whom rivals are hidden."""
        self._commitment = commitment(race.seed)

    @cached_property
    def opening(self) -> Game:
        return Game(deal(self.race.game, self.race.seed, self.race.options))

    def add_follower(self, peer: Peer, link: str | None) -> None:
        if peer not in self.followers:
            self.connections.setdefault(peer.player.id, []).append(peer)
        self.followers[peer] = link
        peer.rooms[self.code] = self

    def drop_follower(self, peer: Peer) -> None:
        if peer.rooms.pop(self.code, None) is None:
            return
        del self.followers[peer]
        player = peer.player.id
        self.connections[player].remove(peer)
        if not self.connections[player]:
            del self.connections[player]
            self.games.pop(player, None)
            self.hidden_frames.pop(player, None)

    def send_board(self, player: str, board: Board) -> None:
        for peer in self.connections.get(player, ()):
            peer.send_board(board)

    def is_due(self, now: int) -> bool:
        return races.is_due(self.race, now)

    def is_hidden_from(self, player: str) -> bool:
        if not self.race.blind or self.race.state == "finished":
            return False
        attempt = self.table.attempts.get(player)
        return not (attempt and attempt.ended)

    def own_row(self, player: str) -> Standing | None:
        attempt = self.table.entry(player)
        if attempt is None:
            return None
        return standing(attempt) if self.is_hidden_from(player) else self.table.standing(attempt)

    def top_rows(self) -> list[Standing]:
        return [self.table.standing(attempt) for attempt in self.table.page(0, TOP_ROWS)]

    def rows_for(self, player: str, top: list[Standing]) -> list[Standing]:
        """What `player` may see of `top`, and their own row. It is `top` itself if that will do."""
        attempt = self.table.entry(player)
        if self.is_hidden_from(player):
            return [standing(attempt)] if attempt else []
        if attempt is None or self.table.count() <= TOP_ROWS:
            return top
        if self.table.index(attempt) < TOP_ROWS:
            return top
        return [*top, self.table.standing(attempt)]

    def standings_message(self, rows: list[Standing], hidden: bool = False) -> Standings:
        return Standings(
            race=self.code, hidden=hidden, player_count=self.table.count(), standings=rows
        )

    def race_message(self, player: str, top: list[Standing] | None = None) -> Race:
        race, attempt = self.race, self.table.attempts.get(player)
        return Race(
            race=race.code,
            game=race.game,
            options=self.rules.options,
            cards=self.rules.cards,
            mode=race.mode,
            state=race.state,
            host=race.host,
            time_limit_s=race.time_limit_s,
            countdown_s=race.countdown_s,
            tiebreak=race.tiebreak,
            starts_at=race.starts_at,
            closes_at=race.closes_at,
            commitment=self._commitment,
            seed=race.seed if race.seed_public or race.state == "finished" else None,
            seed_public=race.seed_public,
            winnable=race.solution is not None,
            grade=race.grade,
            listed=race.listed,
            league=race.league,
            day=race.day,
            ended_by=race.ended_by,
            rematch=race.rematch,
            removed=attempt.removed if attempt else None,
            hidden=self.is_hidden_from(player),
            player_count=self.table.count(),
            standings=self.rows_for(player, self.top_rows() if top is None else top),
        )

    def board_message(self, attempt: Attempt, game: Game) -> Board:
        assert attempt.started_at is not None and attempt.ends_at is not None
        position, playing = game.position, attempt.status == "playing"
        return Board(
            race=self.code,
            game=self.rules.game,
            options=self.rules.options,
            seq=game.seq,
            view=position.view if playing else replace(position.view, undo=False),
            legal=position.legal_moves() if playing else [],
            status=attempt.status,
            started_at=attempt.started_at,
            ends_at=attempt.ends_at,
        )
