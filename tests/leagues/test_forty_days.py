"""A league's tables after 40 days, against ones worked out here from what the players did."""

import random
from collections import defaultdict
from datetime import date, timedelta
from fractions import Fraction

import pytest

from tests.support.club import KLONDIKE, at, first_moves

DAYS = [date(2026, 3, 1) + timedelta(days=number) for number in range(40)]
NOBODY_CAME = {date(2026, 3, 12), date(2026, 3, 13), date(2026, 3, 14)}
STRADDLED = date(2026, 3, 29)
BEST_DAYS = 20
NAMES = ["Ada", "Bob", "Cy", "Di", "bot one", "bot two"]


def in_berlin(day, time):
    """Written out by hand: Berlin's clocks go forward at 02:00 on 29 March 2026."""
    offset = "+02:00" if f"{day}T{time}" >= "2026-03-29T03:00" else "+01:00"
    return at(f"{day}T{time}{offset}")


def expected_ranks(results):
    return {
        name: 1 + sum(other > result for other in results.values())
        for name, result in results.items()
    }


def expected_season(days, bots):
    points = defaultdict(list)
    for results in days:
        field = {name: r for name, r in results.items() if name.startswith("bot") == bots}
        for name, result in field.items():
            others = [other for rival, other in field.items() if rival != name]
            halves = sum(2 * (result > other) + (result == other) for other in others)
            points[name].append(Fraction(50 * halves, len(others)) if others else Fraction(50))
    totals = {name: sum(sorted(each)[-BEST_DAYS:]) for name, each in points.items()}
    return {
        name: (rank, pytest.approx(float(totals[name]), abs=0.006), len(points[name]))
        for name, rank in expected_ranks(totals).items()
    }


@pytest.mark.slow
async def test_a_league_runs_itself_for_forty_days(club):
    rng = random.Random(40)
    club.now = in_berlin(DAYS[0], "08:00")
    await club.stock_known_deals(45)
    wires = {name: await club.connect(name, bot=name.startswith("bot")) for name in NAMES}
    terms = {"game": "klondike", "time_zone": "europe/berlin", "best_days": BEST_DAYS}
    league = await wires["Ada"].ok("create_league", name="Forty days", **terms)
    where = {"league": league["league"]}
    for wire in wires.values():
        await wire.ok("join_league", **where, link=league["invite_link"])

    results = {}
    for day in DAYS:
        restarting = day.day % 6 == 0
        if restarting:
            await club.stop()
        club.now = in_berlin(day, "00:00")
        if restarting:
            await club.start()
            wires = {name: await club.again(wire) for name, wire in wires.items()}
        if day in NOBODY_CAME:
            continue
        race = await wires["Ada"].ok("daily", **where)
        code, results[day] = race["race"], {}
        assert race["closes_at"] == in_berlin(day + timedelta(days=1), "00:00")
        assert (race["closes_at"] - club.now) / 3_600_000 == (23 if day == STRADDLED else 24)

        for name in ("Ada", *rng.sample(NAMES[2:], rng.randrange(5))):
            score, seconds = rng.randint(1, 3), rng.randint(1, 2)
            await wires[name].ok("start", race=code)
            club.wait(seconds)
            await wires[name].play(code, first_moves(KLONDIKE, score))
            results[day][name] = (score, -seconds)
        await wires["Bob"].ok("join", race=code)
        if day == STRADDLED:
            moves = first_moves(KLONDIKE, 2)
            club.now = in_berlin(day, "23:59")
            await wires["Bob"].ok("start", race=code)
            club.wait(59)
            await wires["Bob"].play(code, moves)
            club.wait(1)
            assert (await wires["Bob"].ok("daily", **where))["day"] == "2026-03-30"
            late = {"seq": len(moves), "moves": ["d"]}
            assert await wires["Bob"].refused("move", race=code, **late) == "not_running"
            results[day]["Bob"] = (2, -59)

    club.now = in_berlin(DAYS[-1] + timedelta(days=1), "00:00")
    ada = wires["Ada"]
    await ada.event("race", race=code, state="finished")
    archive = (await ada.ok("archive", **where, limit=100))["races"]
    assert [entry["day"] for entry in archive] == [str(day) for day in reversed(results)]
    for entry, day_results in zip(archive, reversed(results.values()), strict=True):
        rows = (await ada.ok("table", race=entry["race"]))["standings"]
        assert {r["name"]: r["rank"] for r in rows if r["rank"]} == expected_ranks(day_results)
        assert entry["own"]["rank"] == expected_ranks(day_results)["Ada"]
    for month in (3, 4):
        days = [each for day, each in results.items() if day.month == month]
        for division in ("humans", "bots"):
            season = await ada.ok("season", **where, month=f"2026-{month}", division=division)
            table = {r["name"]: (r["rank"], r["points"], r["days"]) for r in season["standings"]}
            assert table == expected_season(days, division == "bots")
    streaks = [await wires[name].ok("league", **where) for name in ("Ada", "Bob")]
    assert [(each["streak"], each["best_streak"]) for each in streaks] == [(26, 26), (0, 1)]
