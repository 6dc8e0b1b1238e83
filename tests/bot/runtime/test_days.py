"""A casino's days and weeks, across changes of the clocks and of the zone."""

from datetime import date, datetime
from random import Random

import pytest

from bot.runtime.days import Calendar

HOUR, DAY = 3600, 86_400
ZONES = [
    "UTC",
    "America/Chicago",
    "Asia/Seoul",
    "Asia/Kathmandu",
    "Pacific/Kiritimati",
    "Pacific/Pago_Pago",
    "America/Santiago",
]


def at(text):
    return datetime.fromisoformat(text).timestamp()


def tomorrow(calendar, now):
    return calendar.start_of(calendar.today(now) + 1).timestamp()


def test_days_and_weeks_in_utc_keep_the_numbers_that_earlier_releases_stored():
    now = at("2026-01-04T23:59:59Z")
    assert (Calendar().today(now), Calendar().week(now), Calendar().week(now + 1)) == (20457, 2922, 2923)
    assert Calendar().start_of_week(2923).timestamp() == now + 1


@pytest.mark.parametrize(
    ("zone", "begins", "hours"),
    [
        ("America/Chicago", "2026-03-08T00:00-06:00", 23),
        ("America/Chicago", "2026-11-01T00:00-05:00", 25),
        ("America/Santiago", "2026-09-06T01:00-03:00", 23),  # its midnight never comes
        ("America/Havana", "2026-11-01T00:00-04:00", 25),  # its midnight comes twice
    ],
)
def test_a_sunday_on_which_the_clocks_change_is_one_day_and_ends_the_week(zone, begins, hours):
    calendar, first = Calendar().moved_to(zone, at("2026-01-01T12:00Z")), at(begins)
    day, week, end = calendar.today(first), calendar.week(first), first + hours * HOUR
    assert [calendar.today(moment) - day for moment in (first - 1, end - 1, end)] == [-1, 0, 1]
    assert (calendar.start_of(day).timestamp(), tomorrow(calendar, first)) == (first, end)
    assert (calendar.week(end - 1), calendar.week(end)) == (week, week + 1)
    assert calendar.start_of_week(week + 1).timestamp() == end


@pytest.mark.parametrize(
    ("zone", "changed", "ends", "next_date"),
    [
        ("America/Chicago", "2026-01-05T12:00Z", "2026-01-06T00:00-06:00", 6),
        ("America/Chicago", "2026-01-05T02:00Z", "2026-01-06T00:00-06:00", 6),  # still the 4th there
        ("Asia/Seoul", "2026-01-05T12:00Z", "2026-01-06T00:00+09:00", 6),
        ("Asia/Seoul", "2026-01-05T20:00Z", "2026-01-07T00:00+09:00", 7),  # the 6th there already
    ],
)
def test_the_day_of_a_change_runs_on_to_the_new_zones_midnight(zone, changed, ends, next_date):
    day, calendar = Calendar().today(at(changed)), Calendar().moved_to(zone, at(changed))
    assert [calendar.today(moment) - day for moment in (at(changed), at(ends) - 1, at(ends))] == [0, 0, 1]
    assert tomorrow(calendar, at(changed)) == at(ends)
    assert (calendar.date_of(day), calendar.date_of(day + 1)) == (date(2026, 1, 5), date(2026, 1, next_date))
    assert (calendar.missed(day - 1, day + 1), calendar.missed(day - 1, day + 2)) == (0, 1)


@pytest.mark.parametrize("seed", range(10))
def test_no_run_of_changes_repeats_a_day_or_a_week_skips_a_day_or_gains_on_the_sun(seed):
    random, calendar = Random(seed), Calendar()
    now = began = at("2026-03-01T00:00Z")
    for _ in range(400):
        day, week = calendar.today(now), calendar.week(now)
        calendar = calendar.moved_to(random.choice(ZONES), now)
        assert (calendar.today(now), calendar.week(now)) == (day, week)
        due, week_ends = tomorrow(calendar, now), calendar.start_of_week(week + 1).timestamp()
        assert now < due <= now + 50 * HOUR
        assert (calendar.today(due - 1), calendar.today(due)) == (day, day + 1)
        assert calendar.week(week_ends - 1) == week < calendar.week(week_ends)
        now = random.choice([now, due, now + random.randrange(6 * HOUR)])
        assert calendar.today(now) <= (now + 14 * HOUR) // DAY
    assert calendar.today(now) > began // DAY + 100


def test_a_change_made_while_the_clock_was_a_year_ahead_holds_no_day_back():
    now = at("2026-01-05T12:00Z")
    calendar = Calendar().moved_to("Asia/Seoul", now + 365 * DAY)
    assert [calendar.today(now + days * DAY) - now // DAY for days in (0, 1)] == [0, 1]
    assert tomorrow(calendar, now) == at("2026-01-06T00:00+09:00")
