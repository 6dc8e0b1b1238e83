"""Reading the ledger for people: a member's record, and who changed which balance."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from bot.db import schema as s
from bot.ledger.store import accounts, tallies
from bot.ledger.store.accounts import Chips, Member
from bot.ledger.store.ledger import Book
from bot.ledger.store.tallies import Tally
from bot.tables.store import history
from domain.coach.verdicts import Played

CHART_POINTS = 500


class Record(NamedTuple):
    chips: Chips
    tally: Tally
    bankroll: list[tuple[float, int]]
    """Free and staked chips together, after each of the latest changes, oldest first."""
    rounds: list[Played]


class Line(NamedTuple):
    at: int
    kind: str
    amount: int
    note: str | None
    user_id: int | None
    name: str | None
    actor_id: int | None
    actor_name: str | None


def member_record(connection: Connection, member: Member, rounds: int) -> Record:
    chips = accounts.chips(connection, member)
    if (account := accounts.find(connection, member)) is None:
        return Record(chips, Tally(), [], [])
    entry = s.entries.c
    gains = select(entry.at, -entry.amount).where(entry.account_id == account.id, entry.book == Book.HOUSE.value)
    bankroll, held = [], chips.free + chips.staked
    for at, gain in connection.execute(gains.order_by(entry.id.desc()).limit(CHART_POINTS)):
        bankroll.append((at, held))
        held -= gain
    tally = tallies.load(connection, member.guild_id, account.id)
    return Record(chips, tally, bankroll[::-1], history.recent_rounds(connection, account.id, rounds))


def recent_rounds(connection: Connection, member: Member, most: int) -> list[Played]:
    account = accounts.find(connection, member)
    return history.recent_rounds(connection, account.id, most) if account else []


def ledger_lines(connection: Connection, guild_id: int, member: Member | None, first: int, most: int) -> list[Line]:
    """Newest first: all that moved one member's balance, or all that moved anyone's away from the tables."""
    entry, holder, actor = s.entries.c, s.accounts, s.actors
    query = (
        select(entry.at, entry.kind, entry.amount, entry.note, holder.c.user_id, holder.c.name)
        .add_columns(entry.actor_id, actor.c.name)
        .select_from(s.entries.join(holder, holder.c.id == entry.account_id))
        .outerjoin(actor, actor.c.id == entry.actor_id)
        .where(entry.book == Book.WALLET.value)
        .order_by(entry.id.desc())
        .offset(first)
        .limit(most)
    )
    if member is None:
        query = query.where(entry.guild_id == guild_id, entry.table_id.is_(None))
    elif account := accounts.find(connection, member):
        query = query.where(entry.account_id == account.id)
    else:
        return []
    return [Line(*row) for row in connection.execute(query)]
