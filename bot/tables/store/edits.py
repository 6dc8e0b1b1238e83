"""Changing a server's stored tables as a part of some larger transaction."""

from collections.abc import Callable

from msgspec.structs import replace
from sqlalchemy import Connection

from bot.tables.changes import TableChange
from bot.tables.store import saving, tables
from domain.ids import CasinoId, TableId
from domain.table import Context, apply
from domain.table.commands import Command
from domain.table.events import Event
from domain.table.state import Table


class TableEdits:
    """The tables' sessions, in this process or another, find a newer version and reload."""

    def __init__(self, context: Callable[[], Context]) -> None:
        self._context = context
        self.now = context().now
        self.events: dict[TableId, list[Event]] = {}
        """To be published once the transaction is committed."""

    def apply(
        self, connection: Connection, casino_id: CasinoId, command_for: Callable[[Table], Command | None]
    ) -> None:
        """Put a command to each open table for which there is one."""
        for stored in tables.in_server(connection, casino_id):
            if stored.table and not stored.table.closure and (command := command_for(stored.table)):
                # One player's leaving can bring on another's double, so the table is told who can pay for one.
                balances = tables.locked_balances(connection, stored.table)
                table, events = apply(stored.table, command, replace(self._context(), balances=balances))
                if table != stored.table:
                    self._save(connection, TableChange(stored.place, stored.version, table, events, self.now))

    def _save(self, connection: Connection, change: TableChange) -> None:
        [verdict] = saving.save(connection, [change])
        if isinstance(verdict, Exception):
            raise verdict
        self.events.setdefault(change.place.table_id, []).extend(change.events)
