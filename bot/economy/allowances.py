"""Free chips: the daily ones with their streak, and top-ups for the broke. Nothing here reads or writes anything."""

from datetime import UTC, datetime
from typing import NamedTuple

from bot.ledger.members import Account, Chips, Dates
from bot.runtime.days import Calendar, is_impossible, is_used
from domain.casino_settings import CasinoSettings
from domain.refusal import Refusal

DAYS_WITHOUT_A_TOP_UP_AFTER_A_GIFT = 7
STREAK_DAYS = 7
"""Daily chips grow over so many days in a row, to twice the setting. As often, one missed day is forgiven."""
CHALLENGE_BONUS_PERCENT = 10


class Offer(NamedTuple):
    chips: int
    due: datetime | None
    """None is now."""


class DailyStreak(NamedTuple):
    days: int = 1
    forgiven_day: int = 0


class Allowances(NamedTuple):
    """A member's chips, and where more may come from."""

    chips: Chips
    broke: bool
    on_break: bool
    daily: Offer | None
    top_up: Offer | None
    streak: DailyStreak
    """As it will stand once the daily chips on offer have been taken."""
    gave_lately: bool
    """A gift or a lost stake is why there is no top-up yet."""


def allowances(
    settings: CasinoSettings, calendar: Calendar, chips: Chips, dates: Dates, account: Account | None, now: float
) -> Allowances:
    today, broke = calendar.today(now), chips.free + chips.staked < settings.min_bet
    has_had_todays = is_used(dates.daily_day, today)
    day = dates.daily_day + 1 if has_had_todays else today
    streak, daily, top_up = _streak(calendar, account, day), None, None
    if settings.daily:
        grown = settings.daily * (min(streak.days, STREAK_DAYS) - 1) // (STREAK_DAYS - 1)
        bonus = settings.daily * CHALLENGE_BONUS_PERCENT // 100 if account and account.challenge_bonus else 0
        daily = Offer(settings.daily + grown + bonus, calendar.start_of(day) if has_had_todays else None)
    free_again = dates.gift_day + DAYS_WITHOUT_A_TOP_UP_AFTER_A_GIFT
    gave_lately = dates.gift_day <= today + 1 and today < free_again
    if settings.top_up and broke:
        last = 0 if is_impossible(dates.top_up_at, now) else dates.top_up_at
        due = max(last + settings.top_up_hours * 3600, calendar.start_of(free_again).timestamp() if gave_lately else 0)
        top_up = Offer(settings.top_up, datetime.fromtimestamp(due, UTC) if due > now else None)
    return Allowances(chips, broke, dates.break_until > now, daily, top_up, streak, gave_lately)


def _streak(calendar: Calendar, account: Account | None, day: int) -> DailyStreak:
    """After a claim on this day. The days of a break are not missed."""
    if account is None or not account.streak:
        return DailyStreak()
    missed = calendar.missed(account.streak_day, day)
    if account.break_days:
        first, last = calendar.today(account.break_from), calendar.today(account.break_until)
        missed -= calendar.missed(max(account.streak_day, first - 1), min(day, last + 1))
    if missed <= 0:
        return DailyStreak(account.streak + 1, account.forgiven_day)
    if missed == 1 and not 0 <= day - account.forgiven_day < STREAK_DAYS:
        return DailyStreak(account.streak + 1, day)
    return DailyStreak()


def due_daily(allowed: Allowances) -> int:
    if allowed.daily is None:
        raise Refusal("This server gives no daily chips.")
    if allowed.daily.due:
        raise Refusal("You have had today's chips. The next are due {when}.", when=allowed.daily.due)
    return allowed.daily.chips


def due_top_up(allowed: Allowances) -> int:
    if allowed.on_break:
        raise Refusal("There are no top-ups during a break.")
    if not allowed.broke:
        raise Refusal("A top-up is for those who cannot cover the minimum bet, counting their chips on tables.")
    if allowed.top_up is None:
        raise Refusal("This server gives no top-ups.")
    if allowed.top_up.due and allowed.gave_lately:
        raise Refusal(
            "You have given chips away, or lost a stake, so your next top-up is due {when}.", when=allowed.top_up.due
        )
    if allowed.top_up.due:
        raise Refusal("Your next top-up is due {when}.", when=allowed.top_up.due)
    return allowed.top_up.chips
