"""Loading stored tables, and dropping them."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, Text, cast, delete, insert, literal, select, text, update

from bot.db.schema import damaged_tables, stakes, tables
from bot.db.schema import resets as resets_due
from bot.ledger.members import Member
from bot.ledger.postings import Posting
from bot.ledger.store import ledger, resets
from bot.tables.changes import MessageIds, Place
from bot.tables.snapshots import TABLES
from domain.ids import AccountId, CasinoId, ChannelId, MemberId, TableId
from domain.table.events import Cause
from domain.table.state import Table
from domain.table.transition import Balances, balances_at_stake, balances_shown

_BALANCES_AT_ONCE = 5000


class StoredTable(NamedTuple):
    place: Place
    version: int
    table: Table | None
    """None if the snapshot cannot be read."""
    messages: MessageIds
    balances: Balances = {}  # noqa: RUF012 (a default, which nothing changes)


def load_all(connection: Connection, owns: Callable[[CasinoId], bool]) -> list[StoredTable]:
    """The tables of the servers for which `owns` is true."""
    return [_stored(row) for row in connection.execute(select(tables)) if owns(row.casino_id)]


def recover(connection: Connection, owns: Callable[[CasinoId], bool]) -> list[StoredTable]:
    return _with_balances(connection, load_all(connection, owns))


def load(connection: Connection, table_id: TableId) -> StoredTable | None:
    return _find(connection, tables.c.id == table_id, lock=True)


def in_casino(connection: Connection, casino_id: CasinoId) -> list[StoredTable]:
    return _load(connection, tables.c.casino_id == casino_id, lock=True)


def naming(connection: Connection, member: Member, *, lock: bool = True) -> list[StoredTable]:
    """The tables that hold the member's ID anywhere."""
    theirs = (tables.c.casino_id == member.casino_id) & tables.c.snapshot.contains(str(member.user_id))
    return _load(connection, theirs, lock=lock)


def holding_up_resets(connection: Connection, casino_id: CasinoId) -> list[StoredTable]:
    staked = select(stakes.c.table_id).join(resets_due, resets_due.c.account_id == stakes.c.account_id)
    return _load(connection, tables.c.id.in_(staked.where(resets_due.c.casino_id == casino_id)), lock=True)


def in_channel(connection: Connection, channel_id: ChannelId) -> StoredTable | None:
    """The open table that holds the channel."""
    holds = (tables.c.channel_id == channel_id) & text("NOT closed AND solo_member IS NULL")
    return _find(connection, holds, lock=False)


def solo_of(connection: Connection, casino_id: CasinoId, member: MemberId) -> StoredTable | None:
    return _find(connection, (tables.c.casino_id == casino_id) & (tables.c.solo_member == member), lock=False)


def locked_balances(connection: Connection, table: Table) -> Balances:
    """All that a command to this table might draw on, kept as they are until the transaction ends."""
    ledger.lock(connection, at_stake := balances_at_stake(table))
    return ledger.balances(connection, at_stake)


def _find(connection: Connection, which: ColumnElement[bool], *, lock: bool) -> StoredTable | None:
    return next(iter(_with_balances(connection, _load(connection, which, lock=lock))), None)


def _load(connection: Connection, which: ColumnElement[bool], *, lock: bool) -> list[StoredTable]:
    """The lock also waits out a commit that is still on its way, so the answer cannot be overtaken by it."""
    query = select(tables).where(which)
    return [_stored(row) for row in connection.execute(query.order_by("id").with_for_update() if lock else query)]


def _with_balances(connection: Connection, found: Sequence[StoredTable]) -> list[StoredTable]:
    """With a query for each table, a large bot could not start from a distant database in the time allowed."""
    shown = [balances_shown(stored.table) if stored.table else set() for stored in found]
    accounts = [account for each in shown for account in each]
    free: dict[AccountId, int] = {}
    for first in range(0, len(accounts), _BALANCES_AT_ONCE):
        free |= ledger.balances(connection, accounts[first : first + _BALANCES_AT_ONCE])
    return [
        stored._replace(balances={account: free[account] for account in each if account in free})
        for stored, each in zip(found, shown, strict=True)
    ]


def _stored(row: Any) -> StoredTable:
    place = Place(row.id, row.casino_id, row.channel_id, row.locale)
    return StoredTable(
        place, row.version, TABLES.decode(row.snapshot, row.id), MessageIds(row.message_id, row.nudge_id)
    )


def versions(connection: Connection, table_ids: Collection[int]) -> dict[int, int]:
    rows = connection.execute(select(tables.c.id, tables.c.version).where(tables.c.id.in_(table_ids)))
    return {row.id: row.version for row in rows}


def note_messages(connection: Connection, table_id: TableId, messages: MessageIds) -> None:
    connection.execute(
        update(tables).where(tables.c.id == table_id).values(message_id=messages.table, nudge_id=messages.nudge)
    )


def set_aside(connection: Connection, place: Place, now: float) -> None:
    """Refund and drop a table that cannot be played on. Its snapshot is kept: it has the only copy of its secret."""
    row = select(tables.c.id, tables.c.casino_id, literal(int(now), BigInteger), cast(tables.c.snapshot, Text))
    connection.execute(
        insert(damaged_tables).from_select(list(damaged_tables.c), row.where(tables.c.id == place.table_id))
    )
    remove(connection, place, now)


def remove(connection: Connection, place: Place, now: float) -> None:
    """Drop a table's row. Only an unreadable table still has stakes, and they are handed back."""
    connection.execute(delete(tables).where(tables.c.id == place.table_id))
    hand_back_stakes(connection, place.casino_id, place.table_id, now)


def hand_back_stakes(connection: Connection, casino_id: CasinoId, holder: TableId, now: float) -> None:
    """All that a table, or a tournament, holds in escrow."""
    held = connection.execute(delete(stakes).where(stakes.c.table_id == holder).returning(stakes)).all()
    refunds = [Posting(casino_id, it.account_id, Cause.REFUND, now, it.amount, -it.amount, holder) for it in held]
    ledger.lock(connection, [refund.account_id for refund in refunds])
    ledger.record(connection, refunds)
    resets.apply_to(connection, [refund.account_id for refund in refunds], now)
