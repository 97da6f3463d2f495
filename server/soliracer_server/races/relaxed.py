"""Games for one, with no clock to beat. Each waits for its next move, and then lapses."""

from soliracer_client.protocol.replies import Board

from ..core.site import Site
from .editing import editing, settle
from .limits import RELAXED_PAUSE_S
from .live.room import Room
from .moves import playing
from .store import races

SWEEP_EVERY_S = 3600
LAPSED_AT_ONCE = 50


async def play(site: Site, room: Room, player: str, seq: int, moves: list[str]) -> Board:
    """The clock only paces a replay, so it leaves out the time that the game lay aside."""
    attempt, now = room.leaderboard.entry(player), site.now()
    idle_since = now - RELAXED_PAUSE_S * 1000
    if (
        attempt
        and not attempt.ended
        and (attempt.started_at or 0) + attempt.elapsed_ms < idle_since
    ):
        async with editing(site, room.code) as edit:
            await edit.skip_pause(player, idle_since, now)
    board = await playing.play(site, room, player, seq, moves)
    assert isinstance(board, Board)
    return board


async def end_lapsed(site: Site) -> int | None:
    """One that somebody opens is ended on the spot, so these need no haste."""
    lapsed = await races.lapsed_relaxed(site.db, site.now(), LAPSED_AT_ONCE)
    for code in lapsed:
        await settle(site, code)
    return site.now() + 1000 if len(lapsed) == LAPSED_AT_ONCE else None
