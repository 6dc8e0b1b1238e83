"""Proves that no chip has been lost or invented, or names what is wrong."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from bot.db.schema import accounts, entries, stakes
from bot.ledger.postings import Book
from bot.tables.store import tables
from bot.tournaments.store import tournaments
from domain.table import transition


class Audit(NamedTuple):
    accounts: int
    entries: int
    staked: int
    faults: list[str]


def audit(connection: Connection) -> Audit:
    return Audit(
        accounts=connection.execute(select(func.count()).select_from(accounts)).scalar_one(),
        entries=connection.execute(select(func.count()).select_from(entries)).scalar_one(),
        staked=int(connection.scalar(select(func.sum(stakes.c.amount))) or 0),
        faults=[*_unbalanced_ledgers(connection), *_wrong_balances(connection), *_wrong_escrow(connection)],
    )


def _unbalanced_ledgers(connection: Connection) -> Iterator[str]:
    # Account by account first: a running sum over a server's largest balances would overflow.
    each = select(entries.c.casino_id, func.sum(entries.c.amount).label("off")).group_by(
        "casino_id", entries.c.account_id
    )
    sums = each.subquery()
    total = func.sum(sums.c.off)
    for casino_id, off in connection.execute(select(sums.c.casino_id, total).group_by("casino_id").having(total != 0)):
        yield f"The ledger of server {casino_id} sums to {int(off):+,}, not to zero."


def _wrong_balances(connection: Connection) -> Iterator[str]:
    wallets = select(entries.c.account_id, func.sum(entries.c.amount)).where(entries.c.book == Book.WALLET.value)
    due = {account_id: int(total) for account_id, total in connection.execute(wallets.group_by("account_id"))}
    for account in connection.execute(
        select(accounts.c.id, accounts.c.casino_id, accounts.c.user_id, accounts.c.balance)
    ):
        if account.balance != (total := due.pop(account.id, 0)):
            yield (
                f"Account {account.id} (member {account.user_id or 'erased'} of server {account.casino_id}) "
                f"has a balance of {account.balance:,}, but its entries come to {total:,}."
            )
    for account_id, total in due.items():
        yield f"Account {account_id} is missing, but has entries that come to {total:,}."


def _wrong_escrow(connection: Connection) -> Iterator[str]:
    held = select(entries.c.table_id, entries.c.account_id, total := func.sum(entries.c.amount))
    held = held.where(entries.c.book == Book.ESCROW.value).group_by("table_id", "account_id").having(total != 0)
    escrow = Counter({(table, account): int(amount) for table, account, amount in connection.execute(held)})
    staked = Counter({(table, account): amount for table, account, amount in connection.execute(select(stakes))})
    shown = tournaments.staked(connection)
    for stored in tables.load_all(connection, owns=lambda _: True):
        table_id = stored.place.table_id
        if stored.table is None:
            yield f"Table {table_id} has an unreadable snapshot; the bot refunds and closes it when it starts."
            shown.update({key: amount for key, amount in staked.items() if key[0] == table_id})
        else:
            shown.update({(table_id, account): amount for account, amount in transition.escrow(stored.table).items()})
    for key in {*escrow, *staked, *shown}:
        if not escrow[key] == staked[key] == shown[key]:
            yield (
                f"Account {key[1]} has {escrow[key]:,} in escrow for table {key[0]}, "
                f"but an open stake of {staked[key]:,}, and {shown[key]:,} on the table."
            )
