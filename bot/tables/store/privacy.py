"""What the tables do when a member takes a break, asks for their data or has it erased."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, select

from bot.db.schema import damaged_tables
from bot.ledger.members import Member
from bot.tables.store import tables
from bot.tables.store.edits import TableEdits
from domain.ids import AccountId, MemberId
from domain.table.commands import Forget, Leave
from domain.table.state import Table


def take_break(connection: Connection, member: Member, edits: TableEdits) -> None:
    leave = Leave(member.user_id)
    edits.apply(connection, member.casino_id, lambda table: leave if table.involves(leave.member) else None)


def erase(connection: Connection, member: Member, _: AccountId | None, edits: TableEdits) -> None:
    edits.apply(connection, member.casino_id, lambda _: Forget(member.user_id))
    connection.execute(delete(damaged_tables).where(*_damaged_naming(member)))


def export(connection: Connection, member: Member, _: AccountId | None) -> dict[str, Any]:
    """A snapshot holds the shoe's secret and others' cards, so only the member's own part of it is given."""
    stored = tables.in_server(connection, member.casino_id, lock=False)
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
