"""When a tournament starts: a time as people type it, and the same hour every week."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta
from typing import Literal, Self
from zoneinfo import ZoneInfo

from msgspec import Struct

from domain.refusal import Refusal

MOST_DAYS_AHEAD = 90
LONGEST_TEXT = 60
_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)

_DISCORD_TIMESTAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>")
_HOUR_UP_TO_TWELVE = re.compile(r"(?<![0-9:.])([1-9]|1[0-2])[:.h][0-9]{2}")
_HALF_OF_DAY = re.compile(r"(?<![a-z])[ap]\.?m\b")
_OCLOCK = re.compile(r"(?<![0-9])([0-9]{1,2})\s*(?:[点點]|시(?!간))(?:\s*(?:([半반])|([0-9]{1,2})\s*[分분]?))?")
# "At night" with a small hour may mean the next day, so it is left to be refused.
_MORNING = re.compile(r"(?:上午|早上|오전|아침)\s*([0-9]{1,2}:[0-9]{2})")
_AFTERNOON = re.compile(r"(?:下午|오후|(?:晚上|저녁|밤)(?=\s*(?:[5-9]|1[01]):))\s*([0-9]{1,2}:[0-9]{2})")
_NEXT = re.compile(r"\bnext\b|다음|下个?(周|星期)")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


class Weekly(Struct, frozen=True):
    """The same day and hour on a local clock, whatever the clocks do in between."""

    timezone: str
    local: datetime
    """This week's start, as that clock shows it."""

    @classmethod
    def beginning(cls, at: float, timezone: str) -> Self:
        return cls(timezone, datetime.fromtimestamp(at, ZoneInfo(timezone)).replace(tzinfo=None))

    @property
    def at(self) -> float:
        """An hour that the clocks skip comes an hour later, that week only."""
        return self.local.replace(tzinfo=ZoneInfo(self.timezone)).timestamp()

    def following(self, now: float) -> "Weekly":
        """The first later week whose start is still to come."""
        week = Weekly(self.timezone, self.local + _WEEK)
        while week.at <= now:
            week = Weekly(self.timezone, week.local + _WEEK)
        return week


def read_start(typed: str, timezone: str, now: float) -> float:
    """The moment that `typed` names. Raises Refusal if it could name two, or none that is still to come."""
    text = unicodedata.normalize("NFKC", typed).strip().lower()
    if len(text) > LONGEST_TEXT:
        raise _unreadable()
    if timestamp := _DISCORD_TIMESTAMP.fullmatch(text):
        start = float(timestamp[1])
    else:
        here = datetime.fromtimestamp(now, ZoneInfo(timezone))
        moment = _read_iso(text) or _read_words(_with_english_clock(text), here)
        start = moment.timestamp() if moment.tzinfo else _on_local_clock(moment, timezone)
    if start <= now:
        raise Refusal("That time has passed. Times are read in this server's time zone, {zone}.", zone=timezone)
    if start > now + MOST_DAYS_AHEAD * _DAY.total_seconds():
        raise Refusal("A tournament must start within the next {days} days.", days=MOST_DAYS_AHEAD)
    return start


def _read_iso(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text.upper()) if ":" in text else None
    except ValueError:
        return None


def _with_english_clock(text: str) -> str:
    """The library misses most Chinese and Korean times of day, such as 晚上8点半 and 내일 오후 9시."""
    text = _OCLOCK.sub(lambda clock: f" {clock[1]}:{30 if clock[2] else int(clock[3] or 0):02}", text)
    return _AFTERNOON.sub(r" \1pm", _MORNING.sub(r" \1am", text.replace("今晚", "今天晚上")))


def _read_words(text: str, here: datetime) -> datetime:
    # Only a length of time, such as "in 2h", carries this microsecond over into its result.
    base = here.replace(tzinfo=None, microsecond=1)
    moment = _parse(text, base)
    if moment.microsecond:
        return here.astimezone(UTC) + (moment - base)
    if moment.tzinfo:
        raise Refusal("Leave out the time zone: times are read in this server's, {zone}.", zone=str(here.tzinfo))
    if _HOUR_UP_TO_TWELVE.search(text) and not _HALF_OF_DAY.search(text):
        raise Refusal("Is that morning or evening? Add am or pm, or write the hour as in 08:00 or 20:00.")
    names_another_day = any(re.search(rf"\b{day}", text) for day in _WEEKDAYS if day != _WEEKDAYS[moment.weekday()])
    if _NEXT.search(text) or names_another_day or _parse(text, base, "DMY") != moment:
        raise Refusal("That could be more than one day. Write the date as in YYYY-MM-DD 20:00.")
    # On a Friday the library takes "fri 8pm" for next week's, though this evening's is still to come.
    if base < moment - _WEEK == _parse(text, base - _DAY):
        return moment - _WEEK
    return moment


def _parse(text: str, base: datetime, order: Literal["MDY", "DMY"] = "MDY") -> datetime:
    from dateparser.date import DateDataParser  # 11 MB, which a bot that schedules nothing need not hold

    settings = {
        "RELATIVE_BASE": base,
        "PREFER_DATES_FROM": "future",
        "DATE_ORDER": order,
        "RETURN_TIME_AS_PERIOD": True,
        "TIMEZONE": "UTC",  # or it would consult the host's
        "PARSERS": ["relative-time", "absolute-time"],
    }
    found = DateDataParser(languages=["en", "ko", "zh"], settings=settings).get_date_data(text)
    moment: datetime | None = found.date_obj
    if moment is None:
        raise _unreadable()
    if found.period != "time":
        raise Refusal("Say the time of day as well, as in fri 8pm or YYYY-MM-DD 20:00.")
    return moment


def _on_local_clock(moment: datetime, timezone: str) -> float:
    first, second = (moment.replace(tzinfo=ZoneInfo(timezone), fold=fold) for fold in (0, 1))
    if first.utcoffset() != second.utcoffset():
        raise Refusal("The clocks change then in {zone}, so that time comes twice or not at all.", zone=timezone)
    return first.timestamp()


def _unreadable() -> Refusal:
    return Refusal("I cannot read that time. Try in 2h, 20:00, fri 8pm or YYYY-MM-DD 20:00.")
