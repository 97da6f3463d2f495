from datetime import date, timedelta

import pytest

from soliracer_server.core.refusal import Refusal
from soliracer_server.leagues.calendar import day_at, day_end, streaks, zone_name


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/Berlin", date(2026, 3, 29), 23),
        ("Europe/Berlin", date(2026, 10, 25), 25),
        ("America/Havana", date(2026, 3, 8), 23),
        ("America/Havana", date(2026, 11, 1), 25),
        ("America/Santiago", date(2026, 4, 4), 25),
        ("Australia/Lord_Howe", date(2026, 10, 4), 23.5),
    ],
)
def test_days_meet_exactly_even_where_clocks_change_at_midnight(zone, day, hours):
    start, end = day_end(day - timedelta(days=1), zone), day_end(day, zone)
    assert (end - start) / 3_600_000 == hours
    assert [(day_at(t, zone) - day).days for t in (start - 1, start, end - 1, end)] == [-1, 0, 0, 1]


def test_a_time_zone_is_read_as_typed_or_the_nearest_is_suggested():
    assert zone_name(" america/new york ") == "America/New_York"
    with pytest.raises(Refusal, match="Did you mean Europe/Paris"):
        zone_name("Paris")
    with pytest.raises(Refusal, match="no time zone"):
        zone_name("../../etc/passwd")


@pytest.mark.parametrize(
    ("week", "private", "public"),
    [
        ("yyyn", (3, 3), (3, 3)),
        ("yyny", (1, 2), (1, 2)),
        ("yy-y", (1, 2), (3, 3)),
        ("yy--", (0, 2), (2, 2)),
        ("yynn", (0, 2), (0, 2)),
        ("----", (0, 0), (0, 0)),
    ],
)
def test_a_streak_survives_an_outage_and_a_today_not_yet_played(week, private, public):
    days = [(f"2026-03-0{n}", mark == "y") for n, mark in enumerate(week, 1) if mark != "-"]
    assert streaks(days, date(2026, 3, 4), gaps_break=True) == private
    assert streaks(days, date(2026, 3, 4), gaps_break=False) == public
