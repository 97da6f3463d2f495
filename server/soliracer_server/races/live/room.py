"""One race in memory, and the messages that show it.

Every view and row that leaves the server is built here, from a finished race in `results`, or
after its delay in `watching`.
"""

import asyncio
import time
from collections.abc import Mapping
from functools import cached_property
from math import inf

from msgspec import UNSET
from msgspec.structs import replace

from soliracer_client.protocol.common import TOP_ROWS
from soliracer_client.protocol.replies import Board, Race, Standing, Standings
from soliracer_client.protocol.replies.races import Latecomer
from soliracer_engine import commitment

from ...core import limits
from ...core.peer import Peer
from ...core.presence import Presence
from ...core.topics import Topic
from ...db.steps import Step
from .. import lifecycle
from ..game import Game
from ..store.rows import Attempt, RaceRow
from .leaderboard import Leaderboard, standing
from .lean import HeldRows
from .replays import Line


class Room(Topic):
    def __init__(self, race: RaceRow, presence: Presence, outdated: set["Room"]) -> None:
        """It enters `outdated` whenever its standings are."""
        super().__init__(race.code, presence if race.mode == "live" else None)
        self.code = race.code
        self.race = race
        self.rules = race.rules
        self.leaderboard = Leaderboard(race.tiebreak)
        self.loaded = False
        self.refreshing = asyncio.Lock()
        self.settling = asyncio.Lock()
        self.games: dict[str, Game] = {}
        self.committing: set[int] = set()
        """Attempts with a move on its way to the database."""
        self.online_elsewhere: set[str] = set()
        self.final_fields: dict[str, Mapping[str, object]] = {}
        self.standings_sent_at = 0.0
        self.uncounted: dict[str, float] = {}
        """Since when lean followers have lacked each player's count of moves."""
        self.uncounted_since = inf
        """The earliest of those."""
        self.has_news = False
        self.urgent_since = inf
        """When the oldest unsent news happened that is more than a count of moves."""
        self.whole_followers: set[Peer] = set()
        self.held_top = HeldRows()
        self.held_heading = 0, False
        self.held_own: dict[str, HeldRows] = {}
        self.in_step: set[str] = set()
        """The players whose lean connections hold `held_top`, and nothing newer."""
        self.hidden_frames: dict[str, bytes] = {}
        """The last standings sent to each player from whom rivals are hidden."""
        self.facing_second_look: set[str] = set()
        """Followers who would have no rank if they started."""
        self._outdated = outdated
        self._top: list[Standing] | None = None
        self._top_lacks_moves = False
        self._commitment = commitment(race.seed)

    @cached_property
    def opening(self) -> Game:
        return Game(self.race.opening())

    @cached_property
    def winning_line(self) -> Line:
        line = Line(self.opening)
        line.moves = [(move, 0) for move in (self.race.solution or "").split()]
        return line

    def add_follower(self, peer: Peer, link: str | None = None) -> None:
        super().add_follower(peer, link)
        if not peer.is_lean:
            self.whole_followers.add(peer)
        self.in_step.discard(peer.player.id)

    def drop_follower(self, peer: Peer) -> None:
        super().drop_follower(peer)
        self.whole_followers.discard(peer)
        if peer.player.id not in self.connections:
            self.games.pop(peer.player.id, None)
            self.hidden_frames.pop(peer.player.id, None)
            self.held_own.pop(peer.player.id, None)
            self.in_step.discard(peer.player.id)
            self.facing_second_look.discard(peer.player.id)

    def linger_s(self) -> float:
        """A reload must not show as an absence."""
        return limits.AWAY_S

    def review_presence(self, player: str, linger_s: float = 0) -> None:
        """Nobody asks whether a spectator is here."""
        has_part = player in self.leaderboard.attempts
        if has_part or lifecycle.has_hosts_powers(self.race, player) or self.is_online(player):
            super().review_presence(player, linger_s)

    def is_online(self, player: str | None) -> bool:
        return self.presence is not None and (
            player in self.online_elsewhere or player in self.presence.here(self.name)
        )

    def row(self, attempt: Attempt) -> Standing:
        return self._completed([self.leaderboard.standing(attempt)])[0]

    def _completed(self, rows: list[Standing]) -> list[Standing]:
        if self.presence:
            for row in rows:
                row.online = row.house_level is not UNSET or self.is_online(row.player)
        if self.final_fields:
            return [replace(row, **self.final_fields.get(row.player, {})) for row in rows]
        return rows

    def note_move(self, player: str, step: Step, age_s: float = 0) -> None:
        # In a blind race, a count of moves that waited for a rival's score would tell of it.
        if self.leaderboard.advance(player, step) or self.race.blind:
            self.urgent_since = min(self.urgent_since, time.monotonic() - age_s)
            self.uncounted.pop(player, None)
        elif player not in self.uncounted:
            since = self.uncounted[player] = time.monotonic() - age_s
            self.uncounted_since = min(self.uncounted_since, since)
        self.has_news = self._top_lacks_moves = True
        self._outdated.add(self)

    def outdate(self, only_row_of: str | None = None) -> None:
        self.forget_top(only_row_of)
        self.has_news, self.urgent_since = True, -inf
        self._outdated.add(self)

    def send_board(self, player: str, board: Board) -> None:
        for peer in self.connections.get(player, ()):
            peer.send_board(board)

    @property
    def is_played_out(self) -> bool:
        """As when its last two games end at once, on different servers."""
        race = self.race
        return race.mode == "live" and race.state == "running" and not self.leaderboard.playing

    def is_hidden_from(self, player: str) -> bool:
        if not self.race.blind or self.race.state == "finished":
            return False
        attempt = self.leaderboard.attempts.get(player)
        return not (attempt and attempt.ended)

    def own_row(self, player: str) -> Standing | None:
        attempt = self.leaderboard.entry(player)
        if attempt is None:
            return None
        return standing(attempt) if self.is_hidden_from(player) else self.row(attempt)

    def top_rows(self) -> list[Standing]:
        """Kept until they change, since a thousand may join at once. Nobody changes the list."""
        if self._top is None:
            self._top = self._completed(self.leaderboard.top(TOP_ROWS))
        elif self._top_lacks_moves:
            # Moves are nearly all the news, and leave most rows as they are.
            old = {row.player: row for row in self._top}
            self._top = [
                row
                if (row := old.get(attempt.player))
                and (row.moves, row.rank, row.division_rank) == (attempt.seq, rank, in_division)
                else self._completed([standing(attempt, rank, in_division)])[0]
                for attempt, rank, in_division in self.leaderboard.ranked(TOP_ROWS)
            ]
        self._top_lacks_moves = False
        return self._top

    def forget_top(self, if_it_has: str | None = None) -> None:
        if if_it_has is None or any(row.player == if_it_has for row in self._top or ()):
            self._top = None

    def rows_for(self, player: str, top: list[Standing]) -> list[Standing]:
        """What `player` may see of `top`, and their own row. It is `top` itself if that will do."""
        attempt = self.leaderboard.entry(player)
        if self.is_hidden_from(player):
            return [standing(attempt)] if attempt else []
        if attempt is None or self.leaderboard.count() <= TOP_ROWS:
            return top
        if self.leaderboard.index(attempt) < TOP_ROWS:
            return top
        return [*top, self.row(attempt)]

    def standings_message(self, rows: list[Standing], hidden: bool = False) -> Standings:
        return Standings(
            race=self.code,
            hidden=hidden,
            player_count=self.leaderboard.count(),
            standings=rows,
            host_online=self.is_online(self.race.host),
        )

    def race_message(self, player: str, top: list[Standing] | None = None) -> Race:
        race, attempt = self.race, self.leaderboard.attempts.get(player)
        self.in_step.discard(player)
        return Race(
            race=race.code,
            game=race.game,
            options=self.rules.options,
            cards=self.rules.winning_score,
            kind=race.kind,
            relaxed=race.relaxed,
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
            removed=attempt.removed if attempt and attempt.removed != "late" else None,
            hidden=self.is_hidden_from(player),
            player_count=self.leaderboard.count(),
            standings=self.rows_for(player, self.top_rows() if top is None else top),
            host_online=self.is_online(race.host),
            founder=race.founder,
            rated=race.rated,
            show_boards_s=race.show_boards_s,
            cup=race.cup,
            starts_by_itself=race.mode == "live" and not race.allows.has_host,
            unrated_by=race.unrated_by,
            outage_ms=attempt.stood_ms if attempt else race.stood_ms,
            second_look=attempt.second_look
            if attempt and attempt.started_at
            else player in self.facing_second_look,
            awaiting_rematch=self._latecomers(),
            from_move=race.from_move,
        )

    def _latecomers(self) -> list[Latecomer]:
        late = (self.leaderboard.attempts[each] for each in self.leaderboard.late)
        here = sorted((each for each in late if self.is_online(each.player)), key=lambda it: it.id)
        return [Latecomer(each.player, each.name, each.bot) for each in here]

    def board_message(self, attempt: Attempt, game: Game) -> Board:
        assert attempt.started_at is not None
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
            ends_at=self.race.deadline_of(attempt),
        )
