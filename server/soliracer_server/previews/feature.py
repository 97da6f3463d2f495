"""A race, cup or league in two lines: no more than anybody with the link's path may know.

A private league's keys are in a link's fragment, which never reaches the server.
"""

from ..core import limits
from ..core.codes import read_id, read_race_code
from ..core.features import Feature
from ..core.site import Site
from ..core.words import duration, moment
from ..cups import store as cups
from ..leagues import store as leagues
from ..net.previews import Preview, preview_of
from ..players import store as players
from ..races.store import races
from ..races.store.rows import RaceRow
from ..results.hooks import occasion_of


async def describe(site: Site, address: str, screen: str, subject: str) -> Preview | None:
    if screen == "r":
        return await _of_race(site, address, read_race_code(subject))
    if screen == "c":
        return await _of_cup(site, read_id(subject))
    if screen == "l":
        return await _of_league(site, read_id(subject))
    return None


def _private(what: str) -> Preview:
    return Preview(f"A private {what}", "Open the link to see it on Soliracer.")


async def _of_race(site: Site, address: str, code: str) -> Preview | None:
    race = await races.get(site.db, code)
    # A preview tells that a code is real, so it draws on the same allowance as any other guess.
    wrong_codes = site.throttle(limits.WRONG_CODES_PER_ADDRESS, "wrong codes from your address")
    wrong_codes.check(address)
    if race is None:
        wrong_codes.spend(address)
        return None
    if race.private:
        return _private("league's race")
    limit = duration(race.time_limit_s)
    return Preview(await _title(site, race), f"{race.rules.title}, {limit}. {_when(race)}")


async def _title(site: Site, race: RaceRow) -> str:
    if occasion := next(filter(None, await site.run(occasion_of, race)), None):
        return occasion.title
    kind = "race" if race.mode == "live" else "challenge"
    host = await players.get(site.db, race.host) if race.host else None
    return f"{host.name}'s {kind}" if host and host.barred_at is None else f"A solitaire {kind}"


def _when(race: RaceRow) -> str:
    if race.finished_at:
        return f"Finished {moment(race.finished_at, 'UTC')}."
    if race.mode == "open" and race.closes_at:
        return f"Open until {moment(race.closes_at, 'UTC')}."
    if race.starts_at:
        return f"Started {moment(race.starts_at, 'UTC')}."
    return "One deal for everyone, and no sign-up."


async def _of_cup(site: Site, cup_id: str) -> Preview | None:
    cup = await cups.get(site.db, cup_id)
    if cup is None:
        return None
    if cup.league:
        return _private("league's cup")
    verb = {"waiting": "Starts", "cancelled": "Cancelled: it was set for"}.get(cup.state, "Started")
    return Preview(cup.name, f"{cup.in_words} {verb} {moment(cup.starts_at, cup.time_zone)}.")


async def _of_league(site: Site, league_id: str) -> Preview | None:
    league = await leagues.get(site.db, league_id)
    if league is None:
        return None
    if not league.public:
        return _private("league")
    when = f"A new deal each midnight ({league.time_zone})."
    game = f"{league.rules.title}, {duration(league.time_limit_s)}."
    return Preview(league.name, f"{game} {'It has ended.' if league.ended_at else when}")


PREVIEWS = Feature(name="previews", hooks=[preview_of.calls(describe)])
