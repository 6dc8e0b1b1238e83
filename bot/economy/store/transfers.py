"""Chips that move away from the tables."""

from sqlalchemy import Connection

from bot.economy.resets import begin_resets
from bot.ledger.members import Member
from bot.ledger.postings import Kind, Posting
from bot.ledger.store import accounts, actors, ledger, resets
from bot.ledger.store.accounts import open_account
from bot.runtime.days import next_midnight, today
from bot.tables.store.edits import TableEdits
from domain.refusal import Refusal


def claim_daily(connection: Connection, member: Member, amount: int, now: float) -> int:
    """Gives the new balance."""
    account = open_account(connection, member, now)
    if account.daily_day >= today(now):
        raise Refusal("You have had today's chips. The next are due {when}.", when=next_midnight(now))
    accounts.change(connection, account.id, daily_day=today(now))
    ledger.post(connection, Posting(member.guild_id, account.id, Kind.DAILY, now, amount))
    return int(account.balance) + amount


def give(connection: Connection, giver: Member, receiver: Member, amount: int, cap: int, now: float) -> None:
    source, target = open_account(connection, giver, now), open_account(connection, receiver, now)
    given = source.gifted if source.gift_day == today(now) else 0
    if given + amount > cap:
        raise Refusal(
            "Gifts are capped at {cap} a day, and you have {left} of that left.", cap=cap, left=max(cap - given, 0)
        )
    accounts.change(connection, source.id, gift_day=today(now), gifted=given + amount)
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
    edits: TableEdits,
) -> int | None:
    """Give, take or set. Gives the new balance, or None if it waits for a hand to be settled."""
    now = edits.now
    actor, account = actors.identify(connection, moderator), open_account(connection, member, now)
    if kind is Kind.SET:
        resets.plan_one(connection, account.id, amount, kind, actor, reason)
        begin_resets(connection, member.guild_id, edits)
        return None if accounts.chips(connection, member).staked else amount
    if kind is Kind.TAKE and amount > account.balance:
        raise Refusal("{name} has only {free} to take.", name=member.name, free=account.balance)
    change = -amount if kind is Kind.TAKE else amount
    ledger.post(connection, Posting(member.guild_id, account.id, kind, now, change, actor_id=actor, note=reason))
    return int(account.balance) + change
