"""Reading when a tournament starts, and repeating it."""

import contextlib
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.refusal import Refusal
from domain.tournament import typed_times
from domain.tournament.plan import Weekly

BERLIN = "Europe/Berlin"  # its clocks go forward on 29 March 2026, and back on 25 October


def at(local, zone=BERLIN):
    return datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).timestamp()


WEDNESDAY = at("2026-03-04 15:00")
ZONES = {
    "chicago": ["America/Chicago"],
    "일본": ["Asia/Tokyo"],
    "北京": ["Asia/Shanghai"],
    "usa": ["US/Eastern", "US/Central"],
}
PIECES = [
    "in ",
    "h",
    "pm",
    " 20:00",
    "fri",
    "feb",
    "th",
    "0000",
    "utc",
    "十",
    "点",
    "月",
    "일",
    "후",
    "半",
    "2026-02-30t",
]


def read(typed, zone, now):
    return typed_times.read_start(typed, zone, now, lambda name: ZONES.get(name, []))


def read_start(typed, zone, now):
    return read(typed, zone, now).at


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
        ("in 1 hour 30", "03-04 16:30"),
        ("in 1h30", "03-04 16:30"),
        ("in 1.5 hours", "03-04 16:30"),
        ("in an hour and 10 mins", "03-04 16:10"),
        ("in half an hour", "03-04 15:30"),
        ("in 20h", "03-05 11:00"),
        ("in 2 days", "03-06 15:00"),
        ("in 2 days at 8pm", "03-06 20:00"),
        ("한 시간 반 뒤에", "03-04 16:30"),
        ("一个半小时后", "03-04 16:30"),
        ("半小时后", "03-04 15:30"),
        ("30分钟后", "03-04 15:30"),
        ("now", "03-04 15:00"),
        ("지금", "03-04 15:00"),
        ("现在", "03-04 15:00"),
        ("tomorrow 20h", "03-05 20:00"),
        ("20h30", "03-04 20:30"),
        ("20h", "03-04 20:00"),
        ("tomorrow evening 08:30", "03-05 20:30"),
        ("tonight at 8", "03-04 20:00"),
        ("8 in the evening", "03-04 20:00"),
        ("8pm on Friday, the 6th of March", "03-06 20:00"),
        ("6 march 2026 8 o'clock pm", "03-06 20:00"),
        ("fri 3/6 8pm", "03-06 20:00"),
        ("3/31 8pm", "03-31 20:00"),
        ("4/4 8pm", "04-04 20:00"),
        ("13.04.2026 20:00", "04-13 20:00"),
        ("2026/04/03 20:00", "04-03 20:00"),
        ("midnight", "03-05 00:00"),
        ("tomorrow 12am", "03-05 00:00"),
        ("모레 저녁 여덟 시", "03-06 20:00"),
        ("오후 8시 6일", "03-06 20:00"),
        ("后天中午12点", "03-06 12:00"),
        ("明天凌晨两点零五分", "03-05 02:05"),
        ("fri 8pm chicago", "03-07 03:00"),
        ("fri 8pm (Chicago time)", "03-07 03:00"),
        ("today 9am in chicago", "03-04 16:00"),
        ("2026-03-06 10:00 chicago", "03-06 17:00"),
        ("금요일 오후 8시 일본", "03-06 12:00"),
        ("北京时间周五晚上8点", "03-06 13:00"),
        ("fri 8pm UTC+9", "03-06 12:00"),
        ("fri 8pm gmt-3:30", "03-07 00:30"),
        ("2026-03-06T08:00-10:00", "03-06 19:00"),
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
        ("8pm CST", "cannot read “cst”"),
        ("8pm usa", "cannot read “usa”"),
        ("8pm tomorow", "cannot read “tomorow”"),
        ("in 0:30", "cannot read"),
        ("in 2h 8pm", "cannot read"),
        ("in 2h 3h", "cannot read"),
        ("in 30", "cannot read"),
        ("2026-03-06 20:00-22:00", "cannot read"),
        ("2026-03-06 08:00-10:00", "cannot read"),
        ("2026-03-06T20:00-22:00", "cannot read"),
        ("8-10pm", "cannot read"),
        ("8 30pm", "cannot read"),
        ("8pm or 9pm", "cannot read"),
        ("fri sat 8pm", "cannot read"),
        ("tomorrow morning 8pm", "cannot read"),
        ("13:00 am", "cannot read"),
        ("20:60", "cannot read"),
        ("20:00 2026", "cannot read"),
        ("8h30", "morning or evening"),
        ("上午12点", "morning or evening"),
        ("tomorrow fri 8pm", "more than one day"),
        ("fri midnight", "more than one day"),
        ("다음 주 금요일 20:00", "more than one day"),
        ("下周五 20:00", "more than one day"),
        ("march 4 2pm", "has passed"),
        ("fri", "time of day"),
        ("fri 8", "time of day"),
        ("tomorrow", "time of day"),
        ("2026-03-06", "time of day"),
        ("2026-03-29 02:30", "clocks change"),
        ("today 2pm", "has passed"),
        ("2h ago", "has passed"),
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
    now, days_read = at(f"{today} 15:00"), set()
    for day in range(1, 32):
        with contextlib.suppress(Refusal):
            start = datetime.fromtimestamp(read_start(typed.format(day), BERLIN, now), ZoneInfo(BERLIN))
            coming = (date.fromisoformat(today) + timedelta(days) for days in range(90))
            assert start.date() == next(it for it in coming if it.day == day)
            days_read.add(day)
    assert {29, 30} <= days_read


@pytest.mark.parametrize(
    ("typed", "now", "meant"),
    [
        ("8pm", "2026-03-31 22:00", "2026-04-01 20:00"),
        ("8pm", "2026-12-31 22:00", "2027-01-01 20:00"),
        ("12/31 8pm", "2026-12-02 15:00", "2026-12-31 20:00"),
        ("jan 2 8pm", "2026-12-30 15:00", "2027-01-02 20:00"),
        ("02:30", "2026-03-29 12:00", "2026-03-30 02:30"),
    ],
)
def test_a_start_is_found_past_the_end_of_a_month_or_a_change_of_clocks(typed, now, meant):
    assert read_start(typed, BERLIN, at(now)) == at(meant)


@pytest.mark.parametrize(("typed", "now"), [("sun 02:30", "2026-10-24 12:00"), ("02:30", "2026-10-25 02:45")])
def test_an_hour_that_comes_twice_is_refused(typed, now):
    with pytest.raises(Refusal, match="clocks change"):
        read_start(typed, BERLIN, at(now))


def test_a_start_remembers_the_zone_that_it_was_given_in():
    assert [read(typed, BERLIN, WEDNESDAY).timezone for typed in ("8pm chicago", "8pm")] == ["America/Chicago", BERLIN]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, *"0123456789 :/-.+"]), max_size=8).map("".join))
def test_any_text_gives_a_time_within_reach_or_a_refusal(typed):
    with contextlib.suppress(Refusal):
        assert WEDNESDAY <= read_start(typed, BERLIN, WEDNESDAY) <= WEDNESDAY + 90 * 86400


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
