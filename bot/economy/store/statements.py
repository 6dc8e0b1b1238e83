"""Reading the ledger for people: who changed which balance."""

from sqlalchemy import Connection, select

from bot.db import schema as s
from bot.economy.ledger_lines import Line
from bot.ledger.members import Member
from bot.ledger.postings import Book
from bot.ledger.store import accounts
from domain.ids import CasinoId


def ledger_lines(
    connection: Connection, casino_id: CasinoId, member: Member | None, first: int, most: int
) -> list[Line]:
    """Newest first: all that moved one member's balance, or all that moved anyone's away from the tables."""
    entry, holder, actor, other = s.entries.c, s.accounts, s.actors, s.accounts.alias()
    query = (
        select(entry.at, entry.kind, entry.amount, entry.note, holder.c.user_id, holder.c.name)
        .add_columns(entry.actor_id, actor.c.name, other.c.user_id, other.c.name)
        .select_from(s.entries.join(holder, holder.c.id == entry.account_id))
        .outerjoin(actor, actor.c.id == entry.actor_id)
        .outerjoin(other, other.c.id == entry.other_account_id)
        .where(entry.book == Book.WALLET.value)
        .order_by(entry.id.desc())
        .offset(first)
        .limit(most)
    )
    if member is None:
        query = query.where(entry.casino_id == casino_id, entry.table_id.is_(None))
    elif account := accounts.find(connection, member):
        query = query.where(entry.account_id == account.id)
    else:
        return []
    return [Line(*row) for row in connection.execute(query)]
