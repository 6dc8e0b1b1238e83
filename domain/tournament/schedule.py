"""When a tournament starts: a time as people type it, and the same hour every week."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta
from typing import Literal, Self
from zoneinfo import ZoneInfo

from msgspec import Struct

from domain.refusal import Refusal
from domain.tournament.asian_times import MONTHS, WEEKDAYS, in_english

MOST_DAYS_AHEAD = 90
LONGEST_TEXT = 60
_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)

_DISCORD_TIMESTAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-z])?>")
_HOUR_UP_TO_TWELVE = re.compile(r"(?<![0-9:.])([1-9]|1[0-2])[:.h][0-9]{2}")
_HALF_OF_DAY = re.compile(r"(?<![a-z])[ap]\.?m\b")
_HOURS_OR_OCLOCK = re.compile(r"(1[3-9]|2[0-3])\s*h")  # 20h is eight in the evening in much of Europe
_MONTH = re.compile(rf"\b({'|'.join(MONTHS)})|[0-9]\s*[月월]")
_NEXT = re.compile(r"\bnext\b|다음|下个?(周|星期)")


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
    if len(text) > LONGEST_TEXT or _HOURS_OR_OCLOCK.fullmatch(text):
        raise _unreadable()
    if timestamp := _DISCORD_TIMESTAMP.fullmatch(text):
        start = float(timestamp[1])
    else:
        here = datetime.fromtimestamp(now, ZoneInfo(timezone))
        moment = _read_iso(text) or _read_words(text, here)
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


def _read_words(text: str, here: datetime) -> datetime:
    try:
        text = in_english(text)
    except ValueError:
        raise _unreadable() from None
    # Only a length of time, such as "in 2h", carries this microsecond over into its result.
    base = here.replace(tzinfo=None, microsecond=1)
    moment = _parse(text, base)
    if moment.microsecond:
        return here.astimezone(UTC) + (moment - base)
    if moment.tzinfo:
        raise Refusal("Leave out the time zone: times are read in this server's, {zone}.", zone=str(here.tzinfo))
    if _HOUR_UP_TO_TWELVE.search(text) and not _HALF_OF_DAY.search(text):
        raise Refusal("Is that morning or evening? Add am or pm, or write the hour as in 08:00 or 20:00.")
    names_another_day = any(re.search(rf"\b{day}", text) for day in WEEKDAYS if day != WEEKDAYS[moment.weekday()])
    # Given a month alone, the library fills in the day from today's date.
    lacks_a_day = _MONTH.search(text) and _parse(text, base + _DAY).day != moment.day
    if _NEXT.search(text) or names_another_day or lacks_a_day or _parse(text, base, "DMY") != moment:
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
