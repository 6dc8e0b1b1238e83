"""The double-entry ledger. Entries are only ever added, and those of one posting sum to zero."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, bindparam, exists, insert, select, update

from bot.db import prepared
from bot.db.database import publish
from bot.db.schema import accounts, actors, entries, resets
from bot.ledger.postings import BalanceChanged, Book, EntryKind, Line, Posting, ShortBalance
from domain.ids import AccountId, CasinoId, MemberId
from domain.refusal import Refusal
from domain.table.events import Cause

_THE_ACCOUNT = accounts.c.id == bindparam("account")
_RESET_WAITS = exists().where(resets.c.account_id == accounts.c.id)
_CREDIT = update(accounts).where(_THE_ACCOUNT).values(balance=accounts.c.balance + bindparam("chips"))
# One statement tests and takes. Reading first and writing after would let two tables spend the same chips.
_DEBIT = (
    update(accounts)
    .where(_THE_ACCOUNT, accounts.c.balance >= bindparam("chips"))
    .values(balance=accounts.c.balance - bindparam("chips"))
)
_DEBIT_A_BET = _DEBIT.where(accounts.c.break_until <= bindparam("now"), ~_RESET_WAITS)
_IDS = accounts.c.id.in_(bindparam("ids", expanding=True))
_BALANCES = select(accounts.c.id, accounts.c.balance).where(_IDS)
_LOCK = select(accounts.c.id).where(_IDS).order_by(accounts.c.id).with_for_update()
_ADD_ENTRIES = insert(entries)


def post(connection: Connection, *postings: Posting) -> None:
    """Move chips away from a table. Raises Refusal if an account is short, or is about to be reset."""
    lock(connection, {posting.account_id for posting in postings})
    for posting in postings:
        if awaits_reset(connection, posting.account_id):
            raise _being_reset()
        if posting.free < 0 and (refusal := debit(connection, posting)):
            raise refusal
    record(connection, postings)


def award(
    connection: Connection, casino_id: CasinoId, account_id: AccountId, chips: int, note: str | None, now: float
) -> None:
    """Pay a prize, which is never refused. If a reset waits, it is paid after that. An erased account gets none."""
    lock(connection, [account_id])
    if connection.scalar(select(accounts.c.user_id).where(accounts.c.id == account_id)) is None:
        return
    planned = update(resets).where(resets.c.account_id == account_id)
    if not connection.execute(planned.values(prize=resets.c.prize + chips)).rowcount:
        record(connection, [Posting(casino_id, account_id, EntryKind.PRIZE, now, chips, note=note)])


def awaits_reset(connection: Connection, account_id: AccountId) -> bool:
    return bool(connection.scalar(select(_RESET_WAITS).where(accounts.c.id == account_id)))


def lock(connection: Connection, account_ids: Collection[AccountId]) -> None:
    """In ID order, so that two transactions cannot each hold what the other needs. SQLite has but one writer."""
    if account_ids and connection.dialect.name != "sqlite":
        connection.execute(_LOCK, {"ids": list(account_ids)})


def debit(connection: Connection, posting: Posting) -> Refusal | None:
    """Take the posting's chips from the balance, or change nothing and say why not. `record` must follow."""
    is_bet = posting.kind is Cause.BET
    values = {"account": posting.account_id, "chips": -posting.free}
    if is_bet:
        values["now"] = int(posting.at)
    if prepared.execute(connection, _DEBIT_A_BET if is_bet else _DEBIT, [values]) == 1:
        return None
    why = select(accounts.c.balance, accounts.c.break_until, _RESET_WAITS).where(_THE_ACCOUNT)
    balance, break_until, reset_waits = connection.execute(why, {"account": posting.account_id}).one()
    if is_bet and break_until > posting.at:
        return on_a_break(break_until)
    if is_bet and reset_waits:
        return _being_reset()
    return short_balance(-posting.free, balance)


def short_balance(price: int, free: int) -> ShortBalance:
    return ShortBalance(
        "Not enough chips: that takes {needed} more, and you have {free} free.", needed=price - free, free=free
    )


def record(connection: Connection, postings: Sequence[Posting]) -> None:
    """Write the entries, and pay in what the postings add. What they take has been through `debit`."""
    credits = Counter[int]()
    for posting in postings:
        if posting.free > 0:
            credits[posting.account_id] += posting.free
    prepared.execute(connection, _CREDIT, [{"account": account, "chips": chips} for account, chips in credits.items()])
    prepared.execute(connection, _ADD_ENTRIES, [row for posting in postings for row in _entries(posting)])
    publish(connection, (BalanceChanged(p.casino_id, p.account_id, p.table_id) for p in postings if p.free))


def balances(connection: Connection, account_ids: Collection[AccountId]) -> dict[AccountId, int]:
    if not account_ids:
        return {}
    return dict(prepared.select_in(connection, _BALANCES, list(account_ids)))


def lines(connection: Connection, casino_id: CasinoId, user_id: MemberId | None, first: int, most: int) -> list[Line]:
    """Newest first: all that moved one member's balance, or all that moved anyone's away from the tables."""
    entry, other = entries.c, accounts.alias()
    query = (
        select(entry.at, entry.kind, entry.amount, entry.note, accounts.c.user_id, accounts.c.name)
        .add_columns(entry.actor_id, actors.c.name, other.c.user_id, other.c.name)
        .select_from(entries.join(accounts, accounts.c.id == entry.account_id))
        .outerjoin(actors, actors.c.id == entry.actor_id)
        .outerjoin(other, other.c.id == entry.other_account_id)
        .where(entry.book == Book.WALLET.value)
        .order_by(entry.id.desc())
        .offset(first)
        .limit(most)
    )
    if user_id is None:
        query = query.where(entry.casino_id == casino_id, entry.table_id.is_(None))
    else:
        theirs = select(accounts.c.id).where(accounts.c.casino_id == casino_id, accounts.c.user_id == user_id)
        query = query.where(entry.account_id == theirs.correlate(None).scalar_subquery())
    return [Line(*row) for row in connection.execute(query)]


def on_a_break(until: int) -> Refusal:
    return Refusal("You are on a break from betting until {until}.", until=datetime.fromtimestamp(until, UTC))


def _being_reset() -> Refusal:
    return Refusal("That balance is about to be reset. Try again once its hand has been settled.")


def _entries(posting: Posting) -> Iterator[dict[str, Any]]:
    legs = (Book.WALLET, posting.free), (Book.ESCROW, posting.staked), (Book.HOUSE, -posting.free - posting.staked)
    for book, amount in legs:
        if amount:
            yield {
                "casino_id": posting.casino_id,
                "account_id": posting.account_id,
                "book": book.value,
                "amount": amount,
                "kind": posting.kind.value,
                "at": int(posting.at),
                "table_id": posting.table_id,
                "actor_id": posting.actor_id,
                "note": posting.note,
                "other_account_id": posting.other_account_id,
            }
