"""The life of a race.

    live:  waiting --start--> waiting with starts_at --time--> running --> finished
    open:  running from its creation --time--> finished

A relaxed game is a live race of one that runs from its creation.

A live race finishes when every attempt has ended, the clock runs out or it is ended for being
idle; a lobby that nobody starts expires. These functions change the row they are given.
"""

from collections.abc import Mapping

from soliracer_client.protocol.common import Kind
from soliracer_client.protocol.requests import Create
from soliracer_engine import Rules, rules_for
from soliracer_engine.games import DEFAULT_GAME
from soliracer_engine.ranking import Tiebreak

from ..core import limits
from ..core.codes import new_race_code
from ..core.refusal import Refusal
from . import fair_play
from .kinds import KINDS
from .limits import RELAXED_WAIT_DAYS
from .store.rows import Attempt, Ending, RaceRow, Terms

DEFAULT_COUNTDOWN_S = 3
DEFAULT_CLOSES_IN_S = 24 * 3600


def default_time_limit_s(rules: Rules) -> int:
    return 600 * rules.decks


def make_terms(
    game: str | None,
    options: Mapping[str, object] | None,
    time_limit_s: int | None,
    tiebreak: Tiebreak,
    blind: bool = False,
) -> Terms:
    rules = rules_for(DEFAULT_GAME if game is None else game, options)
    return Terms(
        game=rules.game,
        house_rules=rules.options.to_json(),
        time_limit_s=time_limit_s or default_time_limit_s(rules),
        tiebreak=tiebreak,
        blind=blind,
    )


def new_race(terms: Terms, now: int, *, closes_at: int | None, kind: Kind | None = None) -> RaceRow:
    """A player's own, unless it has another `kind`. `creating` gives it a deal."""
    kind = kind or ("friends" if closes_at is None else "challenge")
    mode = KINDS[kind].mode
    return RaceRow(
        **{name: getattr(terms, name) for name in Terms.__struct_fields__},
        code=new_race_code(),
        kind=kind,
        mode=mode,
        state="waiting" if mode == "live" else "running",
        seed="",
        seed_public=False,
        solution=None,
        grade=None,
        created_at=now,
        starts_at=None if mode == "live" else now,
        closes_at=closes_at,
        due_at=closes_at or now + limits.LOBBY_S * 1000,
    )


def requested_race(request: Create, terms: Terms, now: int) -> RaceRow:
    if request.relaxed:
        return _relaxed_game(request, terms, now)
    closes_at = now + (request.closes_in_s or DEFAULT_CLOSES_IN_S) * 1000
    race = new_race(terms, now, closes_at=closes_at if request.mode == "open" else None)
    race.listed, race.rated, race.show_boards_s = (
        request.listed,
        request.rated,
        request.show_boards_s,
    )
    if race.rated:
        _check_can_be_rated(race, is_known=request.seed is not None or request.grade is not None)
    if race.show_boards_s is not None and race.mode != "live":
        raise Refusal(
            "bad_message", "boards_need_live_race", "Only a live race can have show_boards_s."
        )
    if race.mode == "live":
        race.countdown_s = (
            DEFAULT_COUNTDOWN_S if request.countdown_s is None else request.countdown_s
        )
    return race


def _relaxed_game(request: Create, terms: Terms, now: int) -> RaceRow:
    clashes = {
        "mode: open": request.mode == "open",
        "rated": request.rated,
        "listed": request.listed,
        "play: false": not request.play,
        "show_boards_s": request.show_boards_s is not None,
        "undo: false": not terms.options.undo,
    }
    if fields := [field for field, is_given in clashes.items() if is_given]:
        raise Refusal(
            "bad_message",
            "cannot_be_relaxed",
            "A relaxed game is for one player, who may take back any move: leave out {fields}.",
            fields=fields,
        )
    race = new_race(terms, now, closes_at=None, kind="relaxed")
    race.time_limit_s = RELAXED_WAIT_DAYS * 24 * 3600
    return race


def _check_can_be_rated(race: RaceRow, is_known: bool) -> None:
    why = fair_play.why_unrated(race, race.show_boards_s)
    if race.mode != "live" or is_known or why == "house_rules":
        raise Refusal(
            "bad_message",
            "cannot_be_rated",
            "Only a live race on a secret seed, under the game's own house rules, can be rated.",
        )
    if why == "boards":
        raise Refusal(
            "bad_message",
            "rated_race_shows_boards",
            "A rated race cannot show boards while it is played: "
            "hide them, or make the time limit no longer than their delay.",
        )


def rematch_of(old: RaceRow, now: int) -> RaceRow:
    if old.relaxed:
        return new_race(old, now, closes_at=None, kind="relaxed")
    closes_at = (
        now + old.closes_at - old.created_at if old.mode == "open" and old.closes_at else None
    )
    race = new_race(old, now, closes_at=closes_at)
    race.listed, race.countdown_s = old.listed, old.countdown_s
    race.show_boards_s = old.show_boards_s
    if old.rated or old.unrated_by == "outage":
        race.unrated_by = fair_play.why_unrated(race, race.show_boards_s)
        race.rated = race.unrated_by is None
    race.chain = old.chain or old.code
    race.founder = old.founder if old.chain else old.host
    return race


def is_due(race: RaceRow, now: int) -> bool:
    if race.relaxed:
        return race.state == "running" and is_over(race, now)
    return race.due_at is not None and race.due_at <= now


def is_over(race: RaceRow, now: int) -> bool:
    """Also true for the moment between the close and the finish being stored."""
    return race.state == "finished" or (race.closes_at is not None and now >= race.closes_at)


def keep_lobby_alive(race: RaceRow, now: int) -> None:
    if race.state == "waiting" and race.starts_at is None:
        race.due_at = now + limits.LOBBY_S * 1000


def start_countdown(race: RaceRow, now: int) -> None:
    if race.starts_at is not None:
        return
    check_in_lobby(race)
    if not race.player_count:
        raise Refusal("not_allowed", "nobody_joined", "Nobody has joined this race yet.")
    # A lobby from an earlier release may be on terms that are no longer rated.
    if race.rated and (why := fair_play.why_unrated(race, race.show_boards_s)):
        race.rated, race.unrated_by = False, why
    race.due_at = race.starts_at = now + race.countdown_s * 1000
    race.closes_at = race.starts_at + race.time_limit_s * 1000


def attempt_deadline(race: RaceRow, started_at: int) -> int:
    assert race.closes_at is not None
    return min(started_at + race.time_limit_s * 1000, race.closes_at)


def finish(race: RaceRow, ended_by: Ending, at: int) -> None:
    race.state, race.ended_by, race.finished_at, race.due_at = "finished", ended_by, at, None


def review_running(race: RaceRow, next_deadline: int | None, now: int) -> None:
    """Finish a running race if nobody is playing and nobody can start; else say when to look."""
    if next_deadline is not None:
        race.due_at = next_deadline
    elif is_over(race, now):
        finish(race, "clock", race.closes_at or now)
    elif race.mode == "live":
        finish(race, "players", now)
    else:
        race.due_at = race.closes_at


def has_hosts_powers(race: RaceRow, player: str) -> bool:
    return player in (race.host, race.founder)


def check_host(race: RaceRow, player: str) -> None:
    if not has_hosts_powers(race, player):
        raise Refusal("not_allowed", "not_host", "Only the host can do that.")


def check_in_lobby(race: RaceRow) -> None:
    if race.state != "waiting":
        raise _too_late(race)


def check_entry(race: RaceRow, before: Attempt | None, now: int) -> None:
    """Refuse a new entry, or the return of one that was removed, unless there is a place."""
    if before and before.removed == "kicked":
        raise Refusal("not_allowed", "kicked_from_race", "The host has removed you from this race.")
    if before and before.removed == "voided":
        raise Refusal("not_allowed", "entry_voided", "Your entry in this race has been voided.")
    if race.relaxed and race.state != "waiting":
        raise Refusal("not_allowed", "game_for_one", "Nobody can join a relaxed game.")
    if race.mode == "live":
        check_in_lobby(race)
    check_not_over(race, now)
    most = limits.PLAYERS_PER_LIVE_RACE if race.mode == "live" else limits.PLAYERS_PER_OPEN_RACE
    if race.player_count >= most:
        raise Refusal(
            "full", "race_full", "This race is full: it takes {most:,} players.", most=most
        )


def check_not_over(race: RaceRow, now: int) -> None:
    if is_over(race, now):
        raise _too_late(race)


def _too_late(race: RaceRow) -> Refusal:
    if race.mode == "open":
        return Refusal("not_allowed", "race_closed", "This race has closed.")
    if race.ended_by == "expiry":
        return Refusal(
            "not_allowed", "race_expired", "This race expired before anybody started it."
        )
    if race.state == "finished":
        return Refusal("not_allowed", "race_finished", "This race has finished.")
    return Refusal("not_allowed", "race_started", "This race has already started.")
