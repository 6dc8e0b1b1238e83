"""Saving and loading tables. A table's state, its chips and its history are written together or not at all."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, text, update

from bot.db import interactions
from bot.db.schema import stakes, tables
from bot.errors import Duplicate
from bot.ledger.postings import Posting
from bot.ledger.store import ledger, resets
from bot.servers import store as servers
from bot.tables import snapshots
from bot.tables.changes import Change, Conflict, MessageIds, Place, Verdict
from bot.tables.store import history
from domain.ids import ChannelId, ServerId, TableId
from domain.table.events import Cause, ChipsMoved
from domain.table.state import Table


class StoredTable(NamedTuple):
    place: Place
    version: int
    table: Table | None
    """None if the snapshot cannot be read."""
    messages: MessageIds


_THE_TABLE = tables.c.id == bindparam("table")
_VERSIONS = select(tables.c.id, tables.c.version).where(tables.c.id.in_(bindparam("ids", expanding=True)))
_LOCK_VERSIONS = _VERSIONS.order_by(tables.c.id).with_for_update()
_UPDATE = update(tables).where(_THE_TABLE)
_CLEAR_STAKES = delete(stakes).where(stakes.c.table_id == bindparam("table"))
_ADD_STAKES = insert(stakes)


def save(connection: Connection, changes: Sequence[Change]) -> list[Verdict]:
    """Write changes to different tables in a few statements. One that is turned down leaves the others unharmed."""
    postings = {change.place.table_id: _postings(change) for change in changes}
    if len(postings) < len(changes):
        raise Conflict  # two changes to one table would both pass the version check
    failures = _admit(connection, changes, postings)
    accepted = [change for change in changes if change.place.table_id not in failures]
    _write_snapshots(connection, accepted)
    if moved := [change for change in accepted if postings[change.place.table_id]]:
        ledger.record(connection, [posting for change in moved for posting in postings[change.place.table_id]])
        _write_stakes(connection, moved)
    history.record(connection, accepted)
    if released := {p.account_id for change in moved for p in postings[change.place.table_id] if p.staked < 0}:
        resets.apply_to(connection, released, moved[-1].at)
    deciding = {change.place.table_id: [player.account for player in change.table.to_act] for change in accepted}
    free = ledger.balances(connection, {account for accounts in deciding.values() for account in accounts})
    return [
        failures.get(table_id) or {account: free[account] for account in deciding[table_id]}
        for table_id in (change.place.table_id for change in changes)
    ]


def _admit(
    connection: Connection, changes: Sequence[Change], postings: dict[TableId, list[Posting]]
) -> dict[int, Exception]:
    """Check each change's version, its interaction and its debit. Gives the reason for each table that fails."""
    versions = {row.id: row.version for row in connection.execute(_LOCK_VERSIONS, {"ids": list(postings)})}
    failures: dict[int, Exception] = {
        change.place.table_id: Conflict()
        for change in changes
        if versions.get(change.place.table_id, 0) != change.version
    }
    current = [change for change in changes if change.place.table_id not in failures]
    new = interactions.claim_all(connection, [(c.interaction_id, c.at) for c in current if c.interaction_id])
    ledger.lock(connection, {posting.account_id for each in postings.values() for posting in each})
    debits: dict[int, Posting] = {}
    for change in current:
        table_id = change.place.table_id
        if change.interaction_id and change.interaction_id not in new:
            failures[table_id] = Duplicate()
        elif taken := [posting for posting in postings[table_id] if posting.free < 0]:
            (debits[table_id],) = taken  # a command takes one stake at most, so its refusal has nothing to undo
    refusals = ledger.debit_each(connection, list(debits.values()))
    return failures | {table_id: refusal for table_id, refusal in zip(debits, refusals, strict=True) if refusal}


def _postings(change: Change) -> list[Posting]:
    place = change.place
    return [
        Posting(place.guild_id, event.account, event.cause, change.at, event.free, event.staked, place.table_id)
        for event in change.events
        if isinstance(event, ChipsMoved)
    ]


def _write_snapshots(connection: Connection, changes: Sequence[Change]) -> None:
    updates = []
    for change in changes:
        place, state = change.place, {"version": change.version + 1, "snapshot": snapshots.encode(change.table)}
        if change.version:
            updates.append({"table": place.table_id, **state})
        else:
            servers.save(connection, place.guild_id)
            where = {"guild_id": place.guild_id, "channel_id": place.channel_id, "locale": place.locale}
            connection.execute(insert(tables).values(id=place.table_id, closed=False, **where, **state))
    if updates:
        connection.execute(_UPDATE, updates)
    if closed := [{"table": change.place.table_id, "closed": True} for change in changes if change.table.ending]:
        connection.execute(_UPDATE, closed)


def _write_stakes(connection: Connection, changes: Sequence[Change]) -> None:
    connection.execute(_CLEAR_STAKES, [{"table": change.place.table_id} for change in changes])
    rows = [
        {"table_id": change.place.table_id, "account_id": account, "amount": amount}
        for change in changes
        for account, amount in change.table.escrow().items()
    ]
    if rows:
        connection.execute(_ADD_STAKES, rows)


def load_all(connection: Connection, owns: Callable[[ServerId], bool]) -> list[StoredTable]:
    """The tables of the servers for which `owns` is true."""
    return [_stored(row) for row in connection.execute(select(tables)) if owns(row.guild_id)]


def load(connection: Connection, table_id: TableId) -> StoredTable | None:
    return next(iter(_load(connection, tables.c.id == table_id)), None)


def in_server(connection: Connection, guild_id: ServerId) -> list[StoredTable]:
    return _load(connection, tables.c.guild_id == guild_id)


def in_channel(connection: Connection, channel_id: ChannelId) -> StoredTable | None:
    row = connection.execute(select(tables).where(tables.c.channel_id == channel_id, text("NOT closed"))).first()
    return _stored(row) if row else None


def _load(connection: Connection, which: ColumnElement[bool]) -> list[StoredTable]:
    # The lock also waits out a commit that is still on its way, so the answer cannot be overtaken by it.
    return [_stored(row) for row in connection.execute(select(tables).where(which).order_by("id").with_for_update())]


def _stored(row: Any) -> StoredTable:
    place = Place(row.id, row.guild_id, row.channel_id, row.locale)
    return StoredTable(place, row.version, snapshots.decode(row.snapshot), MessageIds(row.message_id, row.nudge_id))


def versions(connection: Connection, table_ids: Collection[int]) -> dict[int, int]:
    return {row.id: row.version for row in connection.execute(_VERSIONS, {"ids": list(table_ids)})}


def note_messages(connection: Connection, table_id: TableId, messages: MessageIds) -> None:
    connection.execute(_UPDATE, {"table": table_id, "message_id": messages.table, "nudge_id": messages.nudge})


def remove(connection: Connection, place: Place, now: float) -> None:
    """Drop a table's row. Only an unreadable table still has stakes, and they are handed back."""
    held = connection.execute(select(stakes).where(stakes.c.table_id == place.table_id)).all()
    refunds = [
        Posting(place.guild_id, stake.account_id, Cause.REFUND, now, stake.amount, -stake.amount, place.table_id)
        for stake in held
    ]
    ledger.lock(connection, [refund.account_id for refund in refunds])
    ledger.record(connection, refunds)
    connection.execute(_CLEAR_STAKES, {"table": place.table_id})
    connection.execute(delete(tables).where(_THE_TABLE), {"table": place.table_id})
    resets.apply_to(connection, [refund.account_id for refund in refunds], now)
