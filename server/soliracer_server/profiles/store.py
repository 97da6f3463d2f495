"""A player's latest results, as one viewer may see them."""

from soliracer_engine.ranking import Tiebreak, rank_key

from ..db.database import Reader
from ..db.rows import Row
from . import limits


class Played(Row, kw_only=True):
    """A finished race. The `viewers_` fields are null unless the viewer played in it too."""

    race: str
    game: str
    tiebreak: Tiebreak
    seed_public: bool
    is_practice: bool
    is_private: bool
    is_public: bool
    score: int
    score_ms: int
    score_seq: int
    viewers_score: int | None
    viewers_ms: int | None
    viewers_seq: int | None

    @property
    def place(self) -> tuple[int, int]:
        return rank_key(self.tiebreak, self.score, self.score_ms, self.score_seq)

    @property
    def viewers_place(self) -> tuple[int, int] | None:
        if self.viewers_score is None:
            return None
        return rank_key(
            self.tiebreak, self.viewers_score, self.viewers_ms or 0, self.viewers_seq or 0
        )

    @property
    def may_be_shown(self) -> bool:
        """A race's code is its key, so a friends' race is shown only to those who were in it."""
        return not self.is_private and (self.is_public or self.viewers_score is not None)


async def latest(db: Reader, player: str, viewer: str) -> list[Played]:
    """Newest first. Public are listed races, dailies and quick races."""
    sql = """SELECT r.code, r.game, r.tiebreak, r.seed_public,
            r.mode = 'live' AND r.player_count = 1, r.private,
            r.listed OR (r.creator IS NULL AND r.cup IS NULL),
            a.score, a.score_ms, a.score_seq, v.score, v.score_ms, v.score_seq
        FROM (SELECT id FROM attempts WHERE player = $1 ORDER BY id DESC LIMIT $3) latest
        JOIN attempts a ON a.id = latest.id JOIN races r ON r.code = a.race
        LEFT JOIN attempts v
            ON v.player = $2 AND v.race = a.race AND v.removed IS NULL AND v.status <> 'waiting'
        WHERE r.state = 'finished' AND a.removed IS NULL AND a.status <> 'waiting'
        ORDER BY a.id DESC"""
    return await db.fetch(Played, sql, player, viewer, limits.PROFILE_RACES_READ)
