"""What the checks read from the database, and what a restore changes in it."""

from collections.abc import Callable

from sqlalchemy import Connection, select

from bot.db.schema import entries, tables
from bot.tables.store.edits import TableEdits
from domain.table import Context
from domain.table.commands import Renew


def last_entry_at(connection: Connection) -> int | None:
    return connection.scalars(select(entries.c.at).order_by(entries.c.id.desc()).limit(1)).first()


def renew_tables(connection: Connection, context: Callable[[], Context]) -> int:
    """Gives the number of tables that were open."""
    edits = TableEdits(context)
    for casino_id in connection.scalars(select(tables.c.casino_id).distinct()).all():
        edits.apply(connection, casino_id, lambda _: Renew())
    return len(edits.events)
