"""Saving changes to tables. A table's state, its chips and its history are written together or not at all."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from bot.casinos import store as casinos
from bot.db import interactions, prepared
from bot.db.schema import accounts, stakes, tables
from bot.errors import Duplicate
from bot.ledger.postings import Posting
from bot.ledger.store import ledger, resets
from bot.tables.changes import Conflict, TableChange, Unaffordable, Verdict
from bot.tables.snapshots import TABLES
from bot.tables.store import history
from domain.ids import TableId
from domain.refusal import Refusal
from domain.table.events import ChipsMoved, SatDown
from domain.table.transition import balances_at_stake, balances_shown, escrow

_LOCK_VERSIONS = (
    select(tables.c.id, tables.c.version)
    .where(tables.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(tables.c.id)
    .with_for_update()
)
_UPDATE = update(tables).where(tables.c.id == bindparam("table"))
_CLEAR_STAKES = delete(stakes).where(stakes.c.table_id == bindparam("table"))
_ADD_STAKES = insert(stakes)


def save(connection: Connection, changes: Sequence[TableChange]) -> list[Verdict]:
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
    free = ledger.balances(connection, {account for each in shown.values() for account in each})
    return [
        failures.get(table_id) or {account: free[account] for account in shown[table_id] if account in free}
        for table_id in (change.place.table_id for change in changes)
    ]


def _admit(
    connection: Connection, changes: Sequence[TableChange], postings: dict[TableId, list[Posting]]
) -> dict[TableId, Exception]:
    """Check each change's version, its interaction and its debits. Gives the reason for each table that fails."""
    versions = dict(prepared.select_in(connection, _LOCK_VERSIONS, list(postings)))
    ledger.lock(connection, {posting.account_id for each in postings.values() for posting in each})
    failures: dict[TableId, Exception] = {}
    simple = []
    for change in changes:
        table_id = change.place.table_id
        if versions.get(table_id, 0) != change.version:
            failures[table_id] = Conflict()
        elif refusal := _refuse_seats(connection, change):
            failures[table_id] = refusal
        elif not any(isinstance(event, ChipsMoved) and event.optional for event in change.events):
            simple.append(change)
        elif failure := _admit_alone(connection, change):
            failures[table_id] = failure

    new = interactions.claim_all(connection, [(c.interaction_id, c.at) for c in simple if c.interaction_id])
    for change in simple:
        table_id = change.place.table_id
        if change.interaction_id and change.interaction_id not in new:
            failures[table_id] = Duplicate()
        elif taken := [posting for posting in postings[table_id] if posting.free < 0]:
            (stake,) = taken  # the one stake of whoever pressed, so its refusal has nothing to undo
            if refusal := ledger.debit(connection, stake):
                failures[table_id] = refusal
    return failures


def _refuse_seats(connection: Connection, change: TableChange) -> Refusal | None:
    """A break or an erasure can come between looking a member up and seating them. A bet's debit checks for itself."""
    for player in (event.player for event in change.events if isinstance(event, SatDown)):
        theirs = select(accounts.c.user_id, accounts.c.break_until).where(accounts.c.id == player.account)
        account = connection.execute(theirs.with_for_update()).first()
        if account is None or account.user_id != player.member:
            return Refusal("Your data has just been deleted, so you were not seated.")
        if account.break_until > change.at:
            return ledger.on_a_break(account.break_until)
    return None


def _admit_alone(connection: Connection, change: TableChange) -> Exception | None:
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


def _postings(change: TableChange) -> list[Posting]:
    return [_posting(change, event) for event in change.events if isinstance(event, ChipsMoved)]


def _posting(change: TableChange, moved: ChipsMoved) -> Posting:
    place = change.place
    return Posting(place.casino_id, moved.account, moved.cause, change.at, moved.free, moved.staked, place.table_id)


def _write_snapshots(connection: Connection, changes: Sequence[TableChange]) -> None:
    updates = []
    for change in changes:
        place, state = change.place, {"version": change.version + 1, "snapshot": TABLES.encode(change.table)}
        if change.version:
            updates.append({"table": place.table_id, **state})
        else:
            casinos.save(connection, place.casino_id)
            where = {"casino_id": place.casino_id, "channel_id": place.channel_id, "locale": place.locale}
            row = {"id": place.table_id, "closed": False, "solo_member": change.table.terms.solo_member}
            connection.execute(insert(tables), {**row, **where, **state})
    prepared.execute(connection, _UPDATE, updates)
    if closed := [change.place.table_id for change in changes if change.table.closure]:
        connection.execute(update(tables).where(tables.c.id.in_(closed)).values(closed=True, solo_member=None))


def _write_stakes(connection: Connection, changes: Sequence[TableChange]) -> None:
    prepared.execute(connection, _CLEAR_STAKES, [{"table": change.place.table_id} for change in changes])
    rows = [
        {"table_id": change.place.table_id, "account_id": account, "amount": amount}
        for change in changes
        for account, amount in escrow(change.table).items()
    ]
    prepared.execute(connection, _ADD_STAKES, rows)
