"""The rules of fair play, as pure functions. docs/fairness.md gives them in words."""

import hmac
from typing import Literal

from soliracer_client.protocol.common import UnratedBy
from soliracer_engine import Rules
from soliracer_engine.moves import FOUNDATION, PILES

from .store.rows import Attempt, RaceRow, Terms

MACHINE_MOVES = 30
MACHINE_MOVES_PER_S = 5
UNRATING_OUTAGE_S = 60
LATE_S = 15
SHORTEST_DAY_MS = 23 * 3600 * 1000

Stake = Literal["full", "loss_only", "none"]


def why_unrated(terms: Terms, show_boards_s: int | None) -> UnratedBy | None:
    """Why a live race on these terms cannot be rated, if it cannot."""
    if not terms.rules.is_standard:
        return "house_rules"
    if show_boards_s is not None and show_boards_s < terms.time_limit_s:
        return "boards"
    return None


def holds_chat(race: RaceRow) -> bool:
    """From those who are still playing: a rival or a spectator could name a hidden card."""
    return race.rated and race.state == "running"


def twin_hash(key: str, address: str, user_agent: str) -> str:
    """Equal for twins. `address` is a public one, and for IPv6 it is the /64."""
    origin = f"{address} {user_agent}".encode(errors="replace")
    return hmac.digest(key.encode(), origin, "sha256")[:12].hex()


def twin_mark(attempt: Attempt, has_twin: bool) -> Literal["twin", "joined"] | None:
    """Once somebody has seen the deal, no twin's coming or going changes what they can lose."""
    if attempt.dealt:
        return attempt.twin or ("joined" if has_twin else None)
    return "twin" if has_twin else None


def day_began(daily: RaceRow) -> int:
    """Whoever finished a race before this is a regular. A daily may have been opened late."""
    assert daily.starts_at is not None and daily.closes_at is not None
    return min(daily.starts_at, daily.closes_at - SHORTEST_DAY_MS)


def takes_second_look(is_regular: bool, after_new_twin: bool) -> bool:
    """A household of regulars keeps its ranks, and so does a classroom of newcomers."""
    return is_regular and after_new_twin


def counts_for_pace(rules: Rules, move: str) -> bool:
    """Draws, undos and moves to a foundation are taps that a hand can repeat very quickly."""
    spots = PILES.get(move) or PILES.get(move.partition(":")[0])
    return spots is not None and (spots[1] != FOUNDATION or rules.clears)


def is_machine_pace(counted_moves: int, elapsed_ms: int, stood_ms: int) -> bool:
    """Over the whole attempt, so that neither a flurry nor a queue sent at once counts.

    A page plays on through an outage, so that time counts here although the clock stood still.
    """
    most = MACHINE_MOVES_PER_S * (elapsed_ms + stood_ms) / 1000
    return counted_moves >= MACHINE_MOVES and counted_moves > most


def comes_late(attempt: Attempt, now: int) -> bool:
    """To stay away from a deal costs nothing, so one who first sees how rivals fare cannot gain."""
    is_waited_for = attempt.status == "playing" and not attempt.dealt
    return is_waited_for and now > (attempt.started_at or now) + LATE_S * 1000


def stake_of(attempt: Attempt) -> Stake:
    """What a rated race can do to a rating. Nothing done after the deal takes a loss away."""
    if not attempt.dealt or attempt.twin == "twin":
        return "none"
    return "loss_only" if attempt.machine or attempt.twin or attempt.came_late else "full"


def counts_against(stake: Stake, beaten: bool) -> bool:
    """Whether a rival counts in a player's change. Nobody loses to one who cannot gain."""
    return stake == "full" or (stake == "loss_only" and beaten)


def outage_unrates(stood_ms: int) -> bool:
    return stood_ms > UNRATING_OUTAGE_S * 1000
