"""Changing a server's stored tables as a part of some larger transaction."""

from collections.abc import Callable

from sqlalchemy import Connection

from bot.tables.changes import Change
from bot.tables.store import tables
from domain.ids import ServerId, TableId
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

    def apply(self, connection: Connection, guild_id: ServerId, command_for: Callable[[Table], Command | None]) -> None:
        """Put a command to each open table for which there is one."""
        changes = []
        for stored in tables.in_server(connection, guild_id):
            if stored.table and not stored.table.ending and (command := command_for(stored.table)):
                table, events = apply(stored.table, command, self._context())
                if table != stored.table:
                    changes.append(Change(stored.place, stored.version, table, events, self.now))
                    self.events.setdefault(stored.place.table_id, []).extend(events)
        for verdict in tables.save(connection, changes) if changes else ():
            if isinstance(verdict, Exception):
                raise verdict
