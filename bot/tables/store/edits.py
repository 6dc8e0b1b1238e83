"""Changing a casino's stored tables as a part of some larger transaction: a reset, a break or an erasure."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, delete, select

from bot.db.schema import damaged_tables
from bot.ledger.members import Member
from bot.tables.changes import TableChange
from bot.tables.store import saving, tables
from bot.tables.store.tables import StoredTable
from domain.ids import CasinoId, MemberId, TableId
from domain.table import Context, apply
from domain.table.commands import Command, Forget, Leave
from domain.table.events import Event
from domain.table.state import Table


class TableEdits:
    """The tables' sessions, in this process or another, find a newer version and reload."""

    def __init__(self, context: Callable[[], Context]) -> None:
        self._context = context
        self.now = context().now
        self.events: dict[TableId, list[Event]] = {}
        """To be published once the transaction is committed."""
        self.casinos: set[CasinoId] = set()

    def apply(
        self, connection: Connection, locked: Iterable[StoredTable], command_for: Callable[[Table], Command | None]
    ) -> None:
        """Put a command to each of these open tables for which there is one."""
        for stored in locked:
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
        self.casinos.add(change.place.casino_id)
        self.events.setdefault(change.place.table_id, []).extend(change.events)


def take_break(connection: Connection, member: Member, edits: TableEdits) -> None:
    leave = Leave(member.user_id)
    edits.apply(
        connection, tables.naming(connection, member), lambda table: leave if table.involves(leave.member) else None
    )


def erase(connection: Connection, member: Member, edits: TableEdits) -> None:
    edits.apply(connection, tables.naming(connection, member), lambda _: Forget(member.user_id))
    connection.execute(delete(damaged_tables).where(*_damaged_naming(member)))


def export(connection: Connection, member: Member) -> dict[str, Any]:
    """A snapshot holds the shoe's secret and others' cards, so only the member's own part of it is given."""
    stored = tables.naming(connection, member, lock=False)
    parts = [
        {"table_id": str(one.place.table_id), **part}
        for one in stored
        if one.table and (part := _own_part(one.table, member.user_id))
    ]
    damaged = [str(id) for id in connection.scalars(select(damaged_tables.c.id).where(*_damaged_naming(member)))]
    return {title: rows for title, rows in (("open_tables", parts), ("damaged_tables", damaged)) if rows}


def _own_part(table: Table, member: MemberId) -> dict[str, Any]:
    seat = table.seat_of(member)
    visitor = next((one for one in table.visitors if one.player.member == member), None)
    backings = (*table.live_backings, *table.backings)
    part = {
        "opened_it": table.opener == member,
        "seat_reserved": member in (table.terms.guests or ()),
        "seated_as": seat and seat.player.name,
        "bets": seat and seat.bets,
        "last_bets": visitor and visitor.last_bets,
        "rounds": visitor and visitor.rounds,
        "net": visitor and visitor.net,
        "bets_behind": [backing.amount for backing in backings if backing.backer.member == member],
        "seeds": [added.seed for added in table.next_seeds if added.member == member],
    }
    return {name: value for name, value in part.items() if value}


def _damaged_naming(member: Member) -> tuple[ColumnElement[bool], ...]:
    return damaged_tables.c.casino_id == member.casino_id, damaged_tables.c.snapshot.contains(str(member.user_id))
