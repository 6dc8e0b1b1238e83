"""The limits on free chips and on gifts. Nothing here reads or writes anything."""

from datetime import UTC, datetime
from typing import NamedTuple

from bot.ledger.members import Account, Chips, Dates, Member
from bot.runtime.days import DAY_SECONDS, next_midnight, today
from domain.casino_settings import CasinoSettings
from domain.refusal import Refusal

DAYS_WITHOUT_A_TOP_UP_AFTER_A_GIFT = 7


class Offer(NamedTuple):
    chips: int
    due: datetime | None
    """None is now."""


class Allowances(NamedTuple):
    """A member's chips, and where more may come from."""

    chips: Chips
    broke: bool
    on_break: bool
    daily: Offer | None
    top_up: Offer | None


class Party(NamedTuple):
    """The giver or the receiver of a gift."""

    member: Member
    joined_at: float | None
    """None for someone who is not in the server."""


def allowances(settings: CasinoSettings, chips: Chips, dates: Dates, now: float) -> Allowances:
    broke = chips.free + chips.staked < settings.min_bet
    daily = top_up = None
    if settings.daily:
        daily = Offer(settings.daily, next_midnight(now) if dates.daily_day >= today(now) else None)
    if settings.top_up and broke:
        due = max(
            dates.top_up_at + settings.top_up_hours * 3600,
            (dates.gift_day + DAYS_WITHOUT_A_TOP_UP_AFTER_A_GIFT) * DAY_SECONDS,
        )
        top_up = Offer(settings.top_up, _moment(due) if due > now else None)
    return Allowances(chips, broke, dates.break_until > now, daily, top_up)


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
    if allowed.top_up.due:
        raise Refusal("Your next top-up is due {when}.", when=allowed.top_up.due)
    return allowed.top_up.chips


def check_parties(settings: CasinoSettings, giver: Party, receiver: Party, now: float) -> None:
    if not settings.transfers:
        raise Refusal("Gifts are off in this server. A moderator can turn them on with /casino settings.")
    if giver.member.user_id == receiver.member.user_id:
        raise Refusal("You cannot give chips to yourself.")
    for member, joined_at in giver, receiver:
        if joined_at is None:
            raise Refusal("{name} is not in this server.", name=member.name)
    settled = (giver.joined_at or 0) + settings.gift_after_days * DAY_SECONDS
    if settings.gift_after_days and settled > now:
        raise Refusal("You are new to this server, so you can give chips from {when}.", when=_moment(settled))


def given_today(account: Account, now: float) -> int:
    return account.gifted if account.gift_day == today(now) else 0


def received_today(account: Account, now: float) -> int:
    return account.received if account.received_day == today(now) else 0


def check_gift(
    settings: CasinoSettings, giver: Account, receiver: Account, chips: int, season_began: int, now: float
) -> None:
    cap = settings.transfer_cap
    if chips > (left := cap - given_today(giver, now)):
        raise Refusal("Gifts are capped at {cap} a day, and you have {left} of that left.", cap=cap, left=max(left, 0))
    if chips > (left := cap - received_today(receiver, now)):
        raise Refusal(
            "Gifts are capped at {cap} a day, and {name} can receive {left} more today.",
            cap=cap,
            name=receiver.name or "?",
            left=max(left, 0),
        )
    topped_up = giver.top_up_at and giver.top_up_at >= season_began
    if topped_up and 0 <= giver.balance - chips < settings.top_up:
        raise Refusal(
            "A top-up cannot be given away, so this season a gift must leave you {chips}.", chips=settings.top_up
        )


def _moment(at: float) -> datetime:
    return datetime.fromtimestamp(at, UTC)
