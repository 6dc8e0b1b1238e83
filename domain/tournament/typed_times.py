"""A starting time as people type it, in English, Korean or Chinese.

The grammar is closed, so text is read whole or not at all. It is one of:

    a length of time    in 1h30m           2시간 후            半小时后
    a day and an hour   fri 8pm chicago    내일 오후 9시 반    3月6日晚上八点
    an exact moment     <t:1804276800:F>   2027-03-05T20:00+09:00
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from domain.amounts import excerpt, read_numeral
from domain.refusal import Refusal

MOST_DAYS_AHEAD = 90
LONGEST_TEXT = 60
_MINUTE, _HOUR, _DAY = 60, 3600, 86400

ZoneFinder = Callable[[str], Sequence[str]]
"""Gives the time zones that have this name."""


class Start(NamedTuple):
    at: float
    timezone: str
    """The clock on which it was given, which a weekly tournament keeps to."""


def _meanings(*spellings: str, first: int = 0) -> dict[str, int]:
    """Each word's place in the order. Words with one meaning come together, with spaces between."""
    return {word: number for number, words in enumerate(spellings, first) for word in words.split()}


def _any_of(words: dict[str, int] | dict[str, range]) -> str:
    """Longest first, and a word in Latin letters only if it ends there."""
    return "|".join(re.escape(word) + "(?![a-z])" * word.isascii() for word in sorted(words, key=len, reverse=True))


_NOW = ("now", "right now", "지금", "지금 바로", "现在", "马上")
_MONTHS = _meanings(
    *("jan january", "feb february", "mar march", "apr april", "may", "jun june", "jul july", "aug august"),
    *("sep sept september", "oct october", "nov november", "dec december"),
    first=1,
)
_WEEKDAYS = _meanings(
    *("mon monday 월 一", "tue tues tuesday 화 二", "wed weds wednesday 수 三", "thu thur thurs thursday 목 四"),
    *("fri friday 금 五", "sat saturday 토 六", "sun sunday 일 日 天"),
)
_DAYS_AHEAD = _meanings(
    "yesterday 어제 昨天", "today 오늘 금일 今天", "tomorrow tmr tmrw 내일 明天", "모레 后天", first=-1
)
_KOREAN_HOURS = _meanings(*"한 두 세 네 다섯 여섯 일곱 여덟 아홉 열 열한 열두".split(), first=1)  # noqa: SIM905
_PARTS_OF_DAY = {
    word: hours
    for words, hours in {
        "am a.m a.m. 오전": range(12),
        "pm p.m p.m. afternoon 오후 下午": range(12, 24),
        "새벽 凌晨": range(7),
        "morning 아침 上午 早上": range(1, 12),
        "낮 中午": range(11, 17),
        "evening night 저녁 밤 晚上 傍晚": range(16, 24),  # a small hour "at night" may be the next day's
    }.items()
    for word in words.split()
}
_SECONDS = {
    word: seconds
    for words, seconds in {
        "s sec secs second seconds 초 秒 秒钟": 1,
        "m min mins minute minutes 분 分 分钟": _MINUTE,
        "h hr hrs hour hours 시간 小时 钟头": _HOUR,
        "d day days 일 天": _DAY,
        "w week weeks 주 주일 周 星期": 7 * _DAY,
    }.items()
    for word in words.split()
}
_SYNONYMS = {
    "tonight": "today evening",
    "今晚": "今天晚上",
    "明晚": "明天晚上",
    "明早": "明天早上",
    "half an hour": "30m",
    "个半小时": "小时30分",
    "半个小时": "30分",
    "半小时": "30分",
    "시간 반": "시간 30분",
    "시간반": "시간 30분",
} | dict(zip("點時後週號鐘個現禮", "点时后周号钟个现礼", strict=True))

_N = rf"(?:[0-9]{{1,2}}(?![0-9])|[一二两三四五六七八九十]{{1,3}}|{_any_of(_KOREAN_HOURS)})"
_LATER = r"(?:later|from now|[후뒤]에?|[以之]?后)"
_AMOUNT = re.compile(rf"([0-9]{{1,4}}(?:\.[0-9]{{1,2}})?|an? |{_N}) ?个?({_any_of(_SECONDS)})(?:,| and)? ?")
_LENGTH = re.compile(
    rf"(?P<in>in )?(?P<amounts>(?:{_AMOUNT.pattern})+)(?P<minutes>[0-5][0-9])? ?(?:(?P<later>{_LATER})|(?P<ago>ago))?"
)
_LIKE_A_CLOCK = re.compile(r"(1[3-9]|2[0-3]) ?h(?![a-z]).*|[0-9]+ ?h ?[0-9]+|[0-9]+ ?일")  # 20h, 8h30, and the 20th
_DISCORD_TIMESTAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>")
_ZONE_FIRST = re.compile(r"(?P<zone>[^0-9]+?) ?(?:时间|시간(?:으로| 기준)?) ?(?P<rest>.+)")
_ZONE_LAST = re.compile(r"(?:in )?(?P<zone>[^0-9]+?)(?: time| ?时间| ?시간)?(?: 기준)?\)?")

# A day and an hour are made of these, in any order. Each named group may be filled only once.
_PHRASES = [
    re.compile(phrase)
    for phrase in (
        # After a space, -10:00 is the end of a span of time rather than an offset.
        r"(?P<year>[0-9]{4})-(?P<month>[0-9]{2})-(?P<day>[0-9]{2})(?:(t)| )(?P<hour24>[0-9]{2}):(?P<minute>[0-9]{2})"
        r"(?::[0-9]{2}(?:\.[0-9]+)?)?(?P<offset>z(?![a-z])|(?(4)[-+]|\+)[0-9]{2}(?::?[0-9]{2})?)?(?! ?[ap]\.?m\b)",
        rf"(?P<year>[0-9]{{4}})[-/.] ?(?P<month>{_N})[-/.] ?(?P<day>{_N})\.?",
        rf"(?P<either>{_N})[-/.](?P<other>{_N})[-/.](?P<year>[0-9]{{4}})",
        rf"(?P<either>{_N})/(?P<other>{_N})",
        rf"(?:in )?(?P<days_later>{_N}) ?(?:(?<![a-z])days?(?: {_LATER})?|[일天] ?{_LATER})",
        r"(?P<year>[0-9]{4})(?![0-9]) ?[년年]?",
        rf"(?P<month>{_N}) ?[월月]",
        rf"(?P<month>{_any_of(_MONTHS)})\.?",
        rf"(?P<day>{_N})(?:st|nd|rd|th| ?[일日号])",
        rf"(?P<ahead>{_any_of(_DAYS_AHEAD)})",
        r"(?P<next>next(?: week)?|다음 ?주?|下个?(?=周|星期|礼拜))",
        r"(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天])",
        r"(?P<weekday>[월화수목금토일])(?:요일|(?![가-힣]))",
        rf"(?=[a-z])(?P<weekday>{_any_of(_WEEKDAYS)})\.?",
        rf"(?P<hour>{_N})[:.h](?P<minute>[0-9]{{2}})(?::[0-9]{{2}})?(?![0-9])",
        rf"(?P<hour>{_N}) ?(?:시(?!간)|[点时]钟?)"
        rf"(?: ?(?:(?P<half>[반半])|零?(?P<minute>{_N})(?! ?[월일月日号]) ?[분分]?))?",
        rf"(?P<hour>{_N}) ?(?:h(?![a-z0-9])|o['’]?clock|(?=[ap]\.?m\b))",
        r"(?P<noon>noon|midday|정오|正午)|(?P<midnight>midnight|자정|午夜)",
        rf"(?P<part_of_day>{_any_of(_PARTS_OF_DAY)})",
        r"(?:utc|gmt) ?(?P<offset>[-+][0-9]{1,2}(?::[0-9]{2})?)",
        r"(?P<number>[0-9]{1,2})(?![0-9])",
        r"[ ,()@的整]|(?:at|on|of|in the|the|this)(?![a-z])|에(?![가-힣])|이번 ?주|[本这]个?(?=周|星期|礼拜)",
    )
]


def read_start(typed: str, server_zone: str, now: float, find_zones: ZoneFinder) -> Start:
    """The moment that `typed` names. Raises Refusal if it could name two, or none that is still to come."""
    if len(typed.strip()) > LONGEST_TEXT:
        raise _unreadable()
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    for word, synonym in _SYNONYMS.items():
        text = text.replace(word, synonym)
    if text in _NOW:
        return Start(now, server_zone)
    try:
        if timestamp := _DISCORD_TIMESTAMP.fullmatch(text):
            start = Start(float(timestamp[1]), server_zone)
        elif (seconds := _read_length(text)) is not None:
            start = Start(now + seconds, server_zone)
        else:
            start = _read_day_and_hour(text, server_zone, now, find_zones)
    except (ValueError, OverflowError):  # a number, a date or an hour that there is not
        raise _unreadable() from None
    check_within_reach(start, now)
    return start


def check_within_reach(start: Start, now: float) -> None:
    if start.at <= now:
        raise Refusal("That time has passed in {zone}.", zone=start.timezone)
    if start.at > now + MOST_DAYS_AHEAD * _DAY:
        raise Refusal("A tournament must start within the next {days} days.", days=MOST_DAYS_AHEAD)


def _read_length(text: str) -> float | None:
    """In seconds. None if the text is no length of time."""
    length = _LENGTH.fullmatch(text)
    if length is None or (_LIKE_A_CLOCK.fullmatch(text) and not length["later"] and not length["ago"]):
        return None
    amounts = _AMOUNT.findall(length["amounts"])
    units = [_SECONDS[unit] for _, unit in amounts]
    if units != sorted(set(units), reverse=True) or (length["minutes"] and units[-1] != _HOUR):
        raise _unreadable()
    counts = (1 if count[0] == "a" else float(count) if count.isascii() else _number(count) for count, _ in amounts)
    seconds = sum(count * unit for count, unit in zip(counts, units, strict=True))
    return (seconds + int(length["minutes"] or 0) * _MINUTE) * (-1 if length["ago"] else 1)


def _number(text: str) -> int:
    return int(text) if text.isdigit() else _MONTHS.get(text) or _KOREAN_HOURS.get(text) or read_numeral(text)


def _read_day_and_hour(text: str, zone: str, now: float, find_zones: ZoneFinder) -> Start:
    named = _ZONE_FIRST.fullmatch(text)
    said, hours, rest = _scan(named["rest"] if named else text)
    if rest and (named or not said or not (named := _ZONE_LAST.fullmatch(rest))):
        raise _unreadable()
    if named:
        if len(zones := find_zones(named["zone"])) != 1 or "offset" in said:
            raise Refusal(
                "I cannot read “{text}”. For a time zone, name a large city, as in fri 8pm chicago.",
                text=excerpt(named["zone"]),
            )
        zone = zones[0]
    clock = _offset(said["offset"]) if "offset" in said else ZoneInfo(zone)
    hour = _time_of_day(said, hours)

    def moments(day: date) -> set[float]:
        """Two, where the clocks skip or repeat that hour."""
        return {datetime.combine(day, hour.replace(fold=fold), clock).timestamp() for fold in (0, 1)}

    at, *others = moments(_day(said, datetime.fromtimestamp(now, clock).date(), lambda day: max(moments(day)) > now))
    if others:
        raise Refusal("The clocks change then in {zone}, so that time comes twice or not at all.", zone=zone)
    return Start(at, zone)


def _scan(text: str) -> tuple[dict[str, str], set[int] | None, str]:
    """What its phrases say, the hours that words such as "pm" allow if there are any, and the text that is left."""
    said: dict[str, str] = {}
    hours: set[int] | None = None
    while phrase := next(filter(None, (each.match(text) for each in _PHRASES)), None):
        found = {name: value for name, value in phrase.groupdict().items() if value}
        if part := found.pop("part_of_day", None):
            hours = set(_PARTS_OF_DAY[part]).intersection(range(24) if hours is None else hours)
        if found.keys() & said.keys():
            raise _unreadable()
        said |= found
        text = text[phrase.end() :]
    if "number" in said:
        meaning = "day" if "month" in said and "day" not in said else "hour"
        if meaning in said:
            raise _unreadable()
        if meaning == "day" or hours is not None:
            said[meaning] = said.pop("number")
    return said, hours, text


def _offset(text: str) -> tzinfo:
    hours, minutes, *_ = *re.findall(r"[0-9]{1,2}", text), 0, 0  # z has neither
    offset = timedelta(hours=int(hours), minutes=int(minutes))
    if offset > timedelta(hours=14):
        raise _unreadable()
    return timezone(-offset if text[0] == "-" else offset)


def _time_of_day(said: dict[str, str], allowed: set[int] | None) -> time:
    ways = said.keys() & {"hour", "hour24", "noon", "midnight"}
    if not ways and (said or allowed):
        raise Refusal("Say the time of day as well, as in fri 8pm or YYYY-MM-DD 20:00.")
    if len(ways) != 1 or "number" in said:
        raise _unreadable()
    way = ways.pop()
    hour = 12 if way == "noon" else 0 if way == "midnight" else _number(said[way])
    could_be_either = way == "hour" and 1 <= hour <= 12 and (allowed is not None or said[way][0] != "0")
    readings = {hour % 12, hour % 12 + 12} if could_be_either else {hour}
    hours = readings if allowed is None else readings & allowed
    if len(hours) > 1 or (not hours and hour == 12):
        raise Refusal("Is that morning or evening? Add am or pm, or write the hour as in 08:00 or 20:00.")
    if not hours:
        raise _unreadable()
    return time(hours.pop(), 30 if "half" in said else _number(said.get("minute", "0")))


def _day(said: dict[str, str], today: date, is_to_come: Callable[[date], bool]) -> date:
    """The one day that fits all that was said."""
    ways = [set(_dates(said, today, is_to_come))] if said.keys() & {"year", "month", "day", "either"} else []
    if "ahead" in said:
        ways.append({today + timedelta(_DAYS_AHEAD[said["ahead"]])})
    if "days_later" in said:
        ways.append({today + timedelta(_number(said["days_later"]))})
    weekday = _WEEKDAYS.get(said.get("weekday", ""))
    if "next" in said or ("midnight" in said and (ways or weekday is not None)):
        raise _which_day()
    if not ways:
        return next(day for day in _days_from(today) if weekday in (None, day.weekday()) and is_to_come(day))
    days = [day for day in set.intersection(*ways) if weekday in (None, day.weekday())]
    if len(days) != 1:
        raise _which_day()
    return days[0]


def _dates(said: dict[str, str], today: date, is_to_come: Callable[[date], bool]) -> list[date]:
    """Each that the numbers could mean: 05/04 is in April or in May."""
    numbers = {name: _number(said[name]) for name in said.keys() & {"year", "month", "day", "either", "other"}}
    if numbers.keys() == {"day"}:
        dates = [day for day in _days_from(today) if day.day == numbers["day"] and is_to_come(day)][:1]
    elif numbers.keys() - {"year"} == {"month"}:
        raise _which_day()
    else:
        given = [numbers[name] for name in ("month", "day", "either", "other") if name in numbers]
        orders = {tuple(given), tuple(reversed(given))} if "either" in numbers else {tuple(given)}
        days = _days_from(date(numbers["year"], 1, 1) if "year" in numbers else today)
        dates = [day for day in days if (day.month, day.day) in orders and numbers.get("year") in (None, day.year)]
    if not dates:
        raise _unreadable()
    return dates


def _days_from(first: date) -> Iterator[date]:
    """A year of them, in which no date comes twice."""
    for ordinal in range(first.toordinal(), min(first.toordinal() + 366, date.max.toordinal() + 1)):
        day = date.fromordinal(ordinal)
        if day == first or (day.month, day.day) != (first.month, first.day):
            yield day


def _which_day() -> Refusal:
    return Refusal("That could be more than one day. Write the date as in YYYY-MM-DD 20:00.")


def _unreadable() -> Refusal:
    return Refusal("I cannot read that time. Try in 2h, 20:00, fri 8pm or YYYY-MM-DD 20:00.")
