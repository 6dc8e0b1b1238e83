"""Reading when a tournament starts, and repeating it."""

import contextlib
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from domain.refusal import Refusal
from domain.tournament.schedule import Weekly, read_start

BERLIN = "Europe/Berlin"  # its clocks go forward on 29 March 2026, and back on 25 October


def at(local, zone=BERLIN):
    return datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).timestamp()


WEDNESDAY = at("2026-03-04 15:00")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("in 2h", "03-04 17:00"),
        ("in 1h30m", "03-04 16:30"),
        ("45 minutes", "03-04 15:45"),
        ("20:00", "03-04 20:00"),
        ("15:30", "03-04 15:30"),
        ("14:30", "03-05 14:30"),
        ("08:00", "03-05 08:00"),
        ("8.30pm", "03-04 20:30"),
        ("noon", "03-05 12:00"),
        ("fri 8pm", "03-06 20:00"),
        (" Friday at 8:15 P.M. ", "03-06 20:15"),
        ("ｆｒｉ ８ｐｍ", "03-06 20:00"),
        ("wed 8pm", "03-04 20:00"),
        ("wed 2pm", "03-11 14:00"),
        ("tomorrow 8pm", "03-05 20:00"),
        ("march 11 8pm", "03-11 20:00"),
        ("13/04 20:00", "04-13 20:00"),
        ("2026-04-03 10:00", "04-03 10:00"),
        ("2026-04-03 8pm", "04-03 20:00"),
        ("2026-04-03T20:00:00", "04-03 20:00"),
        ("2026-03-06T20:00Z", "03-06 21:00"),
        ("2026-03-06T20:00+09:00", "03-06 12:00"),
        ("<t:1772823600:F>", "03-06 20:00"),
        ("<t:1772823600>", "03-06 20:00"),
        ("금요일 오후 8시", "03-06 20:00"),
        ("2시간 후", "03-04 17:00"),
        ("明天 20:00", "03-05 20:00"),
        ("明天20点", "03-05 20:00"),
        ("20点5分", "03-04 20:05"),
        ("今晚8点", "03-04 20:00"),
        ("晚上8:15", "03-04 20:15"),
        ("周五晚上8点半", "03-06 20:30"),
        ("明天早上9点", "03-05 09:00"),
        ("금요일 저녁 8시", "03-06 20:00"),
        ("밤 11시 30분", "03-04 23:30"),
        ("내일 아침 9시", "03-05 09:00"),
        ("내일 오후 9시 반", "03-05 21:30"),
        ("내일 오후 12시", "03-05 12:00"),
        ("3월 6일 오전 10시", "03-06 10:00"),
        ("3월 6일 (금) 20:00", "03-06 20:00"),
        ("3월 6일 금 20:00", "03-06 20:00"),
        ("3월 6일에 오후 8시에", "03-06 20:00"),
        ("2026년 4월 3일 20:00", "04-03 20:00"),
        ("20일 오후 8시", "03-20 20:00"),
        ("2일 후 20:00", "03-06 20:00"),
        ("2시간 뒤", "03-04 17:00"),
        ("20日 20:00", "03-20 20:00"),
        ("4月3日 20:00", "04-03 20:00"),
        ("3月20号晚上8点", "03-20 20:00"),
        ("2026年3月6日 周五 20:00", "03-06 20:00"),
        ("三月二十一日晚上八点", "03-21 20:00"),
        ("周五晚上八点", "03-06 20:00"),
        ("周五二十点", "03-06 20:00"),
        ("星期天 20:00", "03-08 20:00"),
        ("明晚8点", "03-05 20:00"),
        ("两小时后", "03-04 17:00"),
    ],
)
def test_a_start_is_read_on_the_servers_clock(typed, meant):
    assert read_start(typed, BERLIN, WEDNESDAY) == at(f"2026-{meant}")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("8:00", "morning or evening"),
        ("fri 10:30", "morning or evening"),
        ("내일 8시", "morning or evening"),
        ("明天8点", "morning or evening"),
        ("晚上12点", "morning or evening"),
        ("밤 1시", "cannot read"),
        ("晚上8点一刻", "cannot read"),
        ("05/04 20:00", "more than one day"),
        ("next fri 8pm", "more than one day"),
        ("sat march 6 8pm", "more than one day"),
        ("3월 6일 토요일 20:00", "more than one day"),
        ("3월 6일 (토) 20:00", "more than one day"),
        ("3月6日 周六 20:00", "more than one day"),
        ("april 8pm", "more than one day"),
        ("4月 20:00", "more than one day"),
        ("4월 20:00", "more than one day"),
        ("13月1日 20:00", "cannot read"),
        ("2月30日 20:00", "cannot read"),
        ("十十点", "cannot read"),
        ("20h", "cannot read"),
        ("8pm CST", "Leave out the time zone"),
        ("fri", "time of day"),
        ("fri 8", "time of day"),
        ("tomorrow", "time of day"),
        ("2026-03-06", "time of day"),
        ("2026-03-29 02:30", "clocks change"),
        ("today 2pm", "has passed"),
        ("2h ago", "has passed"),
        ("now", "has passed"),
        ("2026-03-03 20:00", "has passed"),
        ("0001-01-01 00:00", "has passed"),
        ("<t:5>", "has passed"),
        ("march 3 8pm", "next 90 days"),
        ("9999-12-31 23:59", "next 90 days"),
        ("<t:99999999999>", "next 90 days"),
        ("", "cannot read"),
        ("soon 8pm", "cannot read"),
        ("25:00", "cannot read"),
        ("in 99999999999 hours", "cannot read"),
        ("8pm " * 1000, "cannot read"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_ambiguous_or_past_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        read_start(typed, BERLIN, WEDNESDAY)


@pytest.mark.parametrize("typed", ["{}th 20:00", "{}日 20:00", "{}일 20:00"])
@pytest.mark.parametrize("today", ["2026-01-29", "2026-03-04", "2026-04-20", "2026-12-27"])
def test_a_day_of_the_month_is_the_next_such_day_or_is_refused(typed, today):
    now, read = at(f"{today} 15:00"), set()
    for day in range(1, 32):
        with contextlib.suppress(Refusal):
            start = datetime.fromtimestamp(read_start(typed.format(day), BERLIN, now), ZoneInfo(BERLIN))
            coming = (date.fromisoformat(today) + timedelta(days) for days in range(90))
            assert start.date() == next(it for it in coming if it.day == day)
            read.add(day)
    assert {29, 30} <= read


def test_an_hour_that_comes_twice_is_refused():
    with pytest.raises(Refusal, match="clocks change"):
        read_start("sun 02:30", BERLIN, at("2026-10-24 12:00"))


def test_a_length_of_time_ignores_a_change_of_clocks_and_a_time_of_day_follows_it():
    night = at("2026-03-29 01:00")
    assert read_start("in 2h", BERLIN, night) == night + 2 * 3600
    assert read_start("20:00", BERLIN, night) == night + 18 * 3600


def test_today_is_the_servers_day_and_not_that_of_utc():
    morning = at("2026-03-06 01:00", "Asia/Seoul")
    assert read_start("today 8pm", "Asia/Seoul", morning) == morning + 19 * 3600


@pytest.mark.parametrize(
    "starts",
    [
        ["2026-03-20 20:00", "2026-03-27 20:00", "2026-04-03 20:00"],
        ["2026-10-23 20:00", "2026-10-30 20:00"],
        ["2026-03-22 02:30", "2026-03-29 03:30", "2026-04-05 02:30"],
    ],
)
def test_a_weekly_start_keeps_its_local_hour(starts):
    weekly = Weekly.beginning(at(starts[0]), BERLIN)
    for start in starts[1:]:
        weekly = weekly.following(weekly.at)
        assert weekly.at == at(start)


def test_weeks_that_were_missed_are_skipped():
    assert Weekly.beginning(at("2026-03-06 20:00"), BERLIN).following(at("2026-04-01 09:00")).at == at(
        "2026-04-03 20:00"
    )
