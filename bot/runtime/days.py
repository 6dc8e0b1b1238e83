"""A casino's calendar: the days and weeks of its time zone.

A date is counted in days from 1970, and a week in Mondays. Days are numbered like dates, except that a change of zone
skips no number, so that yesterday is always one less than today.
"""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

DAY_SECONDS = 86_400
_EPOCH = date(1970, 1, 1)
_CHANGES_KEPT = 30


class Calendar(Struct, frozen=True):
    """The day on which the zone is changed runs on to the new zone's midnight. No date ever comes twice."""

    zone: str = "UTC"
    changed_at: int = 0
    changed_day: int = 0
    changed_date: int = 0
    excused: tuple[int, ...] = ()
    """The latest days on which the zone was changed. They may have been cut short, so missing one ends no streak."""

    def moved_to(self, zone: str, now: float) -> "Calendar":
        if zone == self.zone:
            return self
        day = self.today(now)
        excused = (*(other for other in self.excused if other != day), day)[-_CHANGES_KEPT:]
        return Calendar(zone, int(now), day, self._date(now), excused)

    def today(self, now: float) -> int:
        date = self._date(now)
        return date - self._skipped(after_change=date > self.changed_date)

    def date_of(self, day: int) -> date:
        return _EPOCH + timedelta(self._date_of(day))

    def start_of(self, day: int) -> datetime:
        """When a day that is still to come begins."""
        return self._midnight(self._date_of(day))

    def missed(self, after: int, before: int) -> int:
        """How many days a streak has missed between these two."""
        return max(before - after - 1, 0) - sum(after < day < before for day in self.excused)

    def week(self, now: float) -> int:
        return self.week_of(self.today(now))

    def week_of(self, day: int) -> int:
        return (self._date_of(day) + 3) // 7  # 1970 began on a Thursday

    def start_of_week(self, week: int) -> datetime:
        monday = week * 7 - 3
        return self._midnight(max(monday, self._resumes()) if monday > self.changed_date else monday)

    def _date(self, now: float) -> int:
        date = self._local_date(now)
        held = date < self._resumes() and not is_impossible(self.changed_at, now)
        return self.changed_date if held else date

    def _date_of(self, day: int) -> int:
        return day + self._skipped(after_change=day > self.changed_day)

    def _resumes(self) -> int:
        """The first date that begins in this zone."""
        return max(self.changed_date, self._local_date(self.changed_at)) + 1

    def _skipped(self, *, after_change: bool) -> int:
        """How many dates have had no day of their own."""
        return (self._resumes() - 1 if after_change else self.changed_date) - self.changed_day

    def _local_date(self, at: float) -> int:
        return (datetime.fromtimestamp(at, ZoneInfo(self.zone)).date() - _EPOCH).days

    def _midnight(self, date: int) -> datetime:
        return datetime.combine(_EPOCH + timedelta(date), time(), ZoneInfo(self.zone)).astimezone(UTC)


def is_impossible(stored: float, now: float) -> bool:
    """Whether a time that was stored as the present lies so far ahead that the clock must have been wrong."""
    return stored > now + DAY_SECONDS


def is_used(stored_day: int, today: int) -> bool:
    """Whether what comes once a day has been had. A day that lies impossibly far ahead blocks nobody."""
    return today <= stored_day <= today + 1
