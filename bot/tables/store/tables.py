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
from bot.tables.changes import Change, Conflict, MessageIds, Place, Unaffordable, Verdict
from bot.tables.store import history
from domain.ids import ChannelId, MemberId, ServerId, TableId
from domain.table.chips import Balances, balances_at_stake, balances_shown, escrow
from domain.table.events import Cause, ChipsMoved
from domain.table.state import Table


class StoredTable(NamedTuple):
    place: Place
    version: int
    table: Table | None
    """None if the snapshot cannot be read."""
    messages: MessageIds
    balances: Balances = {}  # noqa: RUF012 (a default, which nothing changes)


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
    shown = {change.place.table_id: balances_shown(change.table) for change in accepted}
    free = ledger.balances(connection, {account for accounts in shown.values() for account in accounts})
    return [
        failures.get(table_id) or {account: free[account] for account in shown[table_id] if account in free}
        for table_id in (change.place.table_id for change in changes)
    ]


def _admit(
    connection: Connection, changes: Sequence[Change], postings: dict[TableId, list[Posting]]
) -> dict[TableId, Exception]:
    """Check each change's version, its interaction and its debits. Gives the reason for each table that fails."""
    versions = {row.id: row.version for row in connection.execute(_LOCK_VERSIONS, {"ids": list(postings)})}
    ledger.lock(connection, {posting.account_id for each in postings.values() for posting in each})
    failures: dict[TableId, Exception] = {}
    simple = []
    for change in changes:
        table_id = change.place.table_id
        if versions.get(table_id, 0) != change.version:
            failures[table_id] = Conflict()
        elif not any(isinstance(event, ChipsMoved) and event.optional for event in change.events):
            simple.append(change)
        elif failure := _admit_alone(connection, change):
            failures[table_id] = failure

    new = interactions.claim_all(connection, [(c.interaction_id, c.at) for c in simple if c.interaction_id])
    debits: dict[TableId, Posting] = {}
    for change in simple:
        table_id = change.place.table_id
        if change.interaction_id and change.interaction_id not in new:
            failures[table_id] = Duplicate()
        elif taken := [posting for posting in postings[table_id] if posting.free < 0]:
            (debits[table_id],) = taken  # the one stake of whoever pressed, so its refusal has nothing to undo
    refusals = ledger.debit_each(connection, list(debits.values()))
    return failures | {table_id: refusal for table_id, refusal in zip(debits, refusals, strict=True) if refusal}


def _admit_alone(connection: Connection, change: Change) -> Exception | None:
    """A change that debits others than whoever pressed takes all of its stakes, or none."""
    debits = [event for event in change.events if isinstance(event, ChipsMoved) and event.free < 0]
    with connection.begin_nested() as savepoint:
        if change.interaction_id and not interactions.claim_all(connection, [(change.interaction_id, change.at)]):
            return Duplicate()
        for moved in debits:
            if refusal := ledger.debit(connection, _posting(change, moved)):
                savepoint.rollback()
                break
        else:
            return None
    if not moved.optional:
        return refusal
    return Unaffordable(ledger.balances(connection, balances_at_stake(change.table)))


def _postings(change: Change) -> list[Posting]:
    return [_posting(change, event) for event in change.events if isinstance(event, ChipsMoved)]


def _posting(change: Change, moved: ChipsMoved) -> Posting:
    place = change.place
    return Posting(place.guild_id, moved.account, moved.cause, change.at, moved.free, moved.staked, place.table_id)


def _write_snapshots(connection: Connection, changes: Sequence[Change]) -> None:
    updates = []
    for change in changes:
        place, state = change.place, {"version": change.version + 1, "snapshot": snapshots.encode(change.table)}
        if change.version:
            updates.append({"table": place.table_id, **state})
        else:
            servers.save(connection, place.guild_id)
            where = {"guild_id": place.guild_id, "channel_id": place.channel_id, "locale": place.locale}
            connection.execute(
                insert(tables).values(
                    id=place.table_id, closed=False, solo_member=change.table.terms.solo_member, **where, **state
                )
            )
    if updates:
        connection.execute(_UPDATE, updates)
    if closed := [change.place.table_id for change in changes if change.table.closure]:
        connection.execute(update(tables).where(tables.c.id.in_(closed)).values(closed=True, solo_member=None))


def _write_stakes(connection: Connection, changes: Sequence[Change]) -> None:
    connection.execute(_CLEAR_STAKES, [{"table": change.place.table_id} for change in changes])
    rows = [
        {"table_id": change.place.table_id, "account_id": account, "amount": amount}
        for change in changes
        for account, amount in escrow(change.table).items()
    ]
    if rows:
        connection.execute(_ADD_STAKES, rows)


def load_all(connection: Connection, owns: Callable[[ServerId], bool]) -> list[StoredTable]:
    """The tables of the servers for which `owns` is true."""
    return [_stored(row) for row in connection.execute(select(tables)) if owns(row.guild_id)]


def recover(connection: Connection, owns: Callable[[ServerId], bool]) -> list[StoredTable]:
    return [_with_balances(connection, stored) for stored in load_all(connection, owns)]


def load(connection: Connection, table_id: TableId) -> StoredTable | None:
    return next((_with_balances(connection, found) for found in _load(connection, tables.c.id == table_id)), None)


def in_server(connection: Connection, guild_id: ServerId) -> list[StoredTable]:
    return _load(connection, tables.c.guild_id == guild_id)


def in_channel(connection: Connection, channel_id: ChannelId) -> StoredTable | None:
    """The open table that holds the channel."""
    holds = tables.c.channel_id == channel_id, text("NOT closed AND solo_member IS NULL")
    row = connection.execute(select(tables).where(*holds)).first()
    return _with_balances(connection, _stored(row)) if row else None


def solo_of(connection: Connection, guild_id: ServerId, member: MemberId) -> StoredTable | None:
    theirs = tables.c.guild_id == guild_id, tables.c.solo_member == member
    row = connection.execute(select(tables).where(*theirs)).first()
    return _with_balances(connection, _stored(row)) if row else None


def locked_balances(connection: Connection, table: Table) -> Balances:
    """All that a command to this table might draw on, kept as they are until the transaction ends."""
    accounts = balances_at_stake(table)
    ledger.lock(connection, accounts)
    return ledger.balances(connection, accounts)


def _with_balances(connection: Connection, stored: StoredTable) -> StoredTable:
    shown = balances_shown(stored.table) if stored.table else ()
    return stored._replace(balances=ledger.balances(connection, shown))


def _load(connection: Connection, which: ColumnElement[bool]) -> list[StoredTable]:
    # The lock also waits out a commit that is still on its way, so the answer cannot be overtaken by it.
    return [_stored(row) for row in connection.execute(select(tables).where(which).order_by("id").with_for_update())]


def _stored(row: Any) -> StoredTable:
    place = Place(row.id, row.guild_id, row.channel_id, row.locale)
    return StoredTable(
        place, row.version, snapshots.decode(row.snapshot, row.id), MessageIds(row.message_id, row.nudge_id)
    )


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
