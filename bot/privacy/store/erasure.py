"""Deleting what is stored about one member, or about a whole server."""

from sqlalchemy import Connection, delete, select, update

from bot.db import schema as s
from bot.ledger.members import Account, Member
from bot.ledger.store import accounts, resets
from bot.tables.store import tables
from domain.ids import CasinoId

_ACCOUNTS_AT_ONCE, _SHOES_AT_ONCE = 200, 2000


def forget_member(connection: Connection, member: Member) -> None:
    """Remove the ID and name from the places that hold them without an account."""
    # A closed table takes no commands, and its row is only waiting for a last redraw.
    named = s.tables.c.casino_id == member.casino_id, s.tables.c.snapshot.contains(str(member.user_id))
    connection.execute(delete(s.tables).where(*named, s.tables.c.closed))
    listed = s.imports.c.casino_id == member.casino_id, s.imports.c.user_id == member.user_id
    connection.execute(delete(s.imports).where(*listed))
    accounts.erase_actor(connection, member)
    # A moderator's reason for changing anyone's balance may mention the member.
    mention = str(member.user_id)
    away = s.entries.c.casino_id == member.casino_id, s.entries.c.table_id.is_(None), s.entries.c.note.contains(mention)
    connection.execute(update(s.entries).where(*away).values(note=None))
    planned = s.resets.c.casino_id == member.casino_id, s.resets.c.note.contains(mention)
    connection.execute(update(s.resets).where(*planned).values(note=None))


def forget_account(connection: Connection, member: Member, account: Account, now: float) -> None:
    """The account's entries stay, nameless, so that the books balance."""
    accounts.detach(connection, member, account, now)
    noted = s.entries.c.account_id == account.id, s.entries.c.note.is_not(None)
    connection.execute(update(s.entries).where(*noted).values(note=None))  # a moderator's reason may name the member
    won = s.champions.c.casino_id == member.casino_id, s.champions.c.account_id == account.id
    connection.execute(delete(s.champions).where(*won))
    resets.wipe_history(connection, member.casino_id, account.id)


def purge_some(connection: Connection, casino_id: CasinoId, now: float) -> bool:
    """Delete a part of a server's data, small enough not to hold up play. True when none is left.

    The books balance after each part, because an account goes together with its entries.
    """
    for stored in tables.in_casino(connection, casino_id):
        tables.remove(connection, stored.place, now)
    some = select(s.accounts.c.id).where(s.accounts.c.casino_id == casino_id).limit(_ACCOUNTS_AT_ONCE)
    if account_ids := connection.scalars(some).all():
        for table in s.entries, s.stakes, s.resets, s.plays:
            connection.execute(delete(table).where(table.c.account_id.in_(account_ids)))
        connection.execute(delete(s.accounts).where(s.accounts.c.id.in_(account_ids)))
        return False
    dealt = select(s.shoes.c.table_id).where(s.shoes.c.casino_id == casino_id).limit(_SHOES_AT_ONCE)
    if table_ids := set(connection.scalars(dealt)):
        for table in s.rounds, s.shoes:
            connection.execute(delete(table).where(table.c.table_id.in_(table_ids)))
        return False
    for table in s.metadata.sorted_tables:
        if "casino_id" in table.c and table is not s.entries:  # gone already, and too large to search by server
            connection.execute(delete(table).where(table.c.casino_id == casino_id))
    return True
