"""Games played and won, best times and streaks, for each game."""

from soliracer_client.protocol.replies import GameRecord
from soliracer_engine import GAMES, Options

from ..db.database import Reader
from ..races.store import attempts
from ..races.store.attempts import Outcome
from ..workers.turns import in_turns
from .limits import PROFILE_GAMES_COUNTED


async def game_records(db: Reader, player: str, is_own: bool) -> list[GameRecord]:
    """Nobody else learns anything of a private league, and a game from a position is not whole."""
    records: dict[str, GameRecord] = {}
    async for outcome in in_turns(await attempts.outcomes(db, player, PROFILE_GAMES_COUNTED)):
        if outcome.kind != "practice" and (is_own or not outcome.private):
            _count(records.setdefault(outcome.game, GameRecord(game=outcome.game)), outcome)
    return sorted(records.values(), key=lambda record: -record.played)


def _count(record: GameRecord, outcome: Outcome) -> None:
    record.played += 1
    record.won += outcome.won
    record.streak = record.streak + 1 if outcome.won else 0
    record.best_streak = max(record.best_streak, record.streak)
    is_timed = outcome.won and outcome.is_unaided and outcome.kind != "relaxed"
    if is_timed and Options.from_json(outcome.house_rules) == GAMES[outcome.game].options:
        record.best_time_ms = min(outcome.score_ms, record.best_time_ms or outcome.score_ms)
