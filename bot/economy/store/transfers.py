"""Chips that move away from the tables, and a member's break from betting."""

from collections.abc import Callable
from datetime import UTC, datetime

from sqlalchemy import Connection

from bot.economy.store import resets
from bot.ledger.store import accounts, actors, ledger
from bot.ledger.store.accounts import Member, open_account
from bot.ledger.store.ledger import Kind, Posting
from bot.ledger.store.tallies import DAY_SECONDS
from bot.tables.store import tables
from domain.refusal import Refusal
from domain.table import Context
from domain.table.commands import Leave


def _today(now: float) -> int:
    return int(now) // DAY_SECONDS


def next_midnight(now: float) -> datetime:
    return datetime.fromtimestamp((_today(now) + 1) * DAY_SECONDS, UTC)


def claim_daily(connection: Connection, member: Member, amount: int, now: float) -> int:
    """Gives the new balance."""
    account = open_account(connection, member, now)
    if account.daily_day >= _today(now):
        raise Refusal("You have had today's chips. The next are due {when}.", when=next_midnight(now))
    accounts.change(connection, account.id, daily_day=_today(now))
    ledger.post(connection, Posting(member.guild_id, account.id, Kind.DAILY, now, amount))
    return int(account.balance) + amount


def give(connection: Connection, giver: Member, receiver: Member, amount: int, cap: int, now: float) -> None:
    source, target = open_account(connection, giver, now), open_account(connection, receiver, now)
    given = source.gifted if source.gift_day == _today(now) else 0
    if given + amount > cap:
        raise Refusal(
            "Gifts are capped at {cap} a day, and you have {left} of that left.", cap=cap, left=max(cap - given, 0)
        )
    accounts.change(connection, source.id, gift_day=_today(now), gifted=given + amount)
    actor = actors.identify(connection, giver)
    ledger.post(
        connection,
        Posting(giver.guild_id, source.id, Kind.GIFT, now, -amount, actor_id=actor),
        Posting(giver.guild_id, target.id, Kind.GIFT, now, amount, actor_id=actor),
    )


def tip(connection: Connection, member: Member, amount: int, now: float) -> None:
    ledger.post(connection, Posting(member.guild_id, open_account(connection, member, now).id, Kind.TIP, now, -amount))


def adjust(
    connection: Connection,
    moderator: Member,
    member: Member,
    kind: Kind,
    amount: int,
    reason: str,
    context: Callable[[], Context],
) -> int | None:
    """Give, take or set. Gives the new balance, or None if it waits for a hand to be settled."""
    now = context().now
    actor, account = actors.identify(connection, moderator), open_account(connection, member, now)
    if kind is Kind.SET:
        resets.plan_balance(connection, account.id, amount, kind, actor, reason)
        resets.carry_out(connection, member.guild_id, context)
        return None if accounts.chips(connection, member).staked else amount
    if kind is Kind.TAKE and amount > account.balance:
        raise Refusal("{name} has only {free} to take.", name=member.name, free=account.balance)
    change = -amount if kind is Kind.TAKE else amount
    ledger.post(connection, Posting(member.guild_id, account.id, kind, now, change, actor_id=actor, note=reason))
    return int(account.balance) + change


def take_break(connection: Connection, member: Member, days: int, context: Callable[[], Context]) -> datetime:
    """Lock the member out of betting and unseat them everywhere. Gives the end, which never moves earlier."""
    now = context().now
    account = open_account(connection, member, now)
    until = max(account.break_until, int(now) + days * DAY_SECONDS)
    accounts.change(connection, account.id, break_until=until)
    leave = Leave(member.user_id)
    tables.apply_everywhere(connection, member.guild_id, lambda t: leave if t.seat_of(leave.member) else None, context)
    return datetime.fromtimestamp(until, UTC)
