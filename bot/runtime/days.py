"""UTC days, counted from 1970."""

from datetime import UTC, datetime

DAY_SECONDS = 86_400


def today(now: float) -> int:
    return int(now) // DAY_SECONDS


def next_midnight(now: float) -> datetime:
    return datetime.fromtimestamp((today(now) + 1) * DAY_SECONDS, UTC)
