"""Whom the ledger names: members' accounts, the actors who change them, and the tombstones of the erased.

An account is opened the first time that a member's chips are touched.
"""

import hmac
import secrets
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, func, select, update

from bot.casinos import store as casinos
from bot.db import installation
from bot.db.database import upsert
from bot.db.schema import accounts, actors, stakes, tombstones
from bot.ledger.members import Account, Chips, Dates, Member
from bot.ledger.postings import EntryKind, Posting
from bot.ledger.store import ledger
from bot.runtime.days import DAY_SECONDS
from domain.ids import AccountId, CasinoId, MemberId, is_chat
from domain.names import tidy

EVERY_CHAT = CasinoId(0)
"""A tombstone here holds a break for the chats that the member has yet to play in, until it ends."""
_TOMBSTONE_KEY = "tombstone_key"
_FIND = select(*(accounts.c[name] for name in Account._fields)).where(
    accounts.c.casino_id == bindparam("guild"), accounts.c.user_id == bindparam("user")
)


def find(connection: Connection, member: Member) -> Account | None:
    row = connection.execute(_FIND, {"guild": member.casino_id, "user": member.user_id}).first()
    return Account(*row) if row else None


def by_id(connection: Connection, account_id: AccountId) -> Account:
    columns = (accounts.c[name] for name in Account._fields)
    return Account(*connection.execute(select(*columns).where(accounts.c.id == account_id)).one())


def dates(connection: Connection, member: Member) -> Dates:
    """From the member's account, or from what an erasure kept."""
    if account := find(connection, member):
        return _dates(account)
    kept = _dates(tombstone(connection, member))
    if not is_chat(member.casino_id):
        return kept
    # A break taken anywhere holds in every chat.
    elsewhere = connection.execute(select(accounts).where(accounts.c.user_id == member.user_id)).all()
    anywhere = tombstone(connection, member._replace(casino_id=EVERY_CHAT))
    longest = max(kept, *map(_dates, (*elsewhere, anywhere)), key=lambda each: each.break_until)
    return kept._replace(break_until=longest.break_until, break_from=longest.break_from, break_days=longest.break_days)


def note_break(connection: Connection, member: Member, now: float, days: int) -> int:
    """Gives its end, which never moves earlier."""
    account, until = open_account(connection, member, now), int(now) + days * DAY_SECONDS
    dates = {"break_until": until, "break_from": int(now), "break_days": days}
    shorter = accounts.c.user_id == member.user_id, accounts.c.break_until < until
    here_or_in_a_chat = (accounts.c.id == account.id) | (accounts.c.casino_id < 0)
    connection.execute(update(accounts).where(*shorter, here_or_in_a_chat).values(dates))
    anywhere = member._replace(casino_id=EVERY_CHAT)
    if _dates(tombstone(connection, anywhere)).break_until < until:
        _keep(connection, anywhere, {"erased_at": 0, **Dates()._asdict(), **dates})
    return max(account.break_until, until)


def mend_breaks(connection: Connection, now: float) -> None:
    """A break that began impossibly far ahead was taken under a wrong clock. It runs for its length from now."""
    for table in accounts, tombstones:
        wrong = update(table).where(table.c.break_days > 0, table.c.break_from > int(now) + DAY_SECONDS)
        connection.execute(wrong.values(break_from=int(now), break_until=int(now) + table.c.break_days * DAY_SECONDS))
    connection.execute(
        delete(tombstones).where(tombstones.c.casino_id == EVERY_CHAT, tombstones.c.break_until < int(now))
    )


def casinos_of(connection: Connection, user_id: MemberId) -> list[CasinoId]:
    return list(connection.scalars(select(accounts.c.casino_id).where(accounts.c.user_id == user_id)))


def _dates(holder: Account | Row[Any] | None) -> Dates:
    return Dates(*(getattr(holder, name) for name in Dates._fields)) if holder else Dates()


def on_break(connection: Connection, member: Member, now: float) -> bool:
    return dates(connection, member).break_until > now


def chips(connection: Connection, member: Member) -> Chips:
    """What the member has, or would be given on their first bet."""
    if account := find(connection, member):
        staked = connection.scalar(select(func.sum(stakes.c.amount)).where(stakes.c.account_id == account.id))
        return Chips(account.balance, int(staked or 0))
    return Chips(_starting_chips(connection, member, tombstone(connection, member)), 0)


def open_account(connection: Connection, member: Member, now: float) -> Account:
    """The member's account, opened now if need be, under their present name."""
    name = tidy(member.name)
    if account := find(connection, member):
        if account.name != name:
            change(connection, account.id, name=name)
        return account
    casinos.save(connection, member.casino_id)
    erased = tombstone(connection, member)
    opening = upsert(connection.dialect.name, accounts).on_conflict_do_nothing().returning(accounts.c.id)
    row = {
        "casino_id": member.casino_id,
        "user_id": member.user_id,
        "name": name,
        **dates(connection, member)._asdict(),
    }
    if account_id := connection.scalar(opening, row):  # or else an import in another process got there first
        starting = _starting_chips(connection, member, erased)
        ledger.record(connection, [Posting(member.casino_id, account_id, EntryKind.START, now, starting)])
    return Account(*connection.execute(_FIND, {"guild": member.casino_id, "user": member.user_id}).one())


def change(connection: Connection, account_id: AccountId, **columns: Any) -> None:
    connection.execute(update(accounts).where(accounts.c.id == account_id).values(**columns))


def detach(connection: Connection, member: Member, account: Account, now: float) -> None:
    """Cut the tie between a member and their account. Their dates are kept in a tombstone, under a keyed hash."""
    _keep(connection, member, {"erased_at": int(now), **_dates(account)._asdict()})
    counts = dict.fromkeys(set(Account._fields) - {"id", "name", "balance", "badge"}, 0)
    change(connection, account.id, user_id=None, name=None, badge=None, **counts)


def _keep(connection: Connection, member: Member, kept: dict[str, int]) -> None:
    hashed = member_hash(tombstone_key(connection), member.casino_id, member.user_id)
    row = upsert(connection.dialect.name, tombstones).values(casino_id=member.casino_id, hash=hashed, **kept)
    connection.execute(row.on_conflict_do_update(index_elements=["casino_id", "hash"], set_=kept))


def _starting_chips(connection: Connection, member: Member, erased: Row[Any] | None) -> int:
    """Once a season, like everyone, however often the member is erased."""
    server = casinos.load(connection, member.casino_id)
    return 0 if erased and erased.erased_at >= server.season_began else server.settings.starting_chips


def tombstone(connection: Connection, member: Member) -> Row[Any] | None:
    if (key := stored_tombstone_key(connection)) is None:
        return None
    hashed = member_hash(key, member.casino_id, member.user_id)
    mine = tombstones.c.casino_id == member.casino_id, tombstones.c.hash == hashed
    return connection.execute(select(tombstones).where(*mine)).first()


def stored_tombstone_key(connection: Connection) -> str | None:
    return installation.read(connection, _TOMBSTONE_KEY)


def tombstone_key(connection: Connection, first: str | None = None) -> str:
    """If there is none yet, it becomes `first`, or else a random one."""
    return installation.keep(connection, _TOMBSTONE_KEY, first or secrets.token_hex(32))


def member_hash(key: str, casino_id: CasinoId, user_id: MemberId) -> str:
    return hmac.digest(key.encode(), f"{casino_id}:{user_id}".encode(), "sha256").hex()


def open_actor(connection: Connection, member: Member) -> int:
    """The ID under which the ledger names whoever changes another's balance. It opens no account."""
    casinos.save(connection, member.casino_id)
    name = tidy(member.name)
    row = upsert(connection.dialect.name, actors).values(casino_id=member.casino_id, user_id=member.user_id, name=name)
    renamed = row.on_conflict_do_update(index_elements=["casino_id", "user_id"], set_={"name": name})
    return int(connection.execute(renamed.returning(actors.c.id)).scalar_one())


def find_actor(connection: Connection, member: Member) -> int | None:
    return connection.scalars(select(actors.c.id).where(*_is_actor(member))).first()


def actor_name(connection: Connection, member: Member) -> str | None:
    return connection.scalars(select(actors.c.name).where(*_is_actor(member))).first()


def erase_actor(connection: Connection, member: Member) -> None:
    connection.execute(update(actors).where(*_is_actor(member)).values(user_id=None, name=None))


def _is_actor(member: Member) -> tuple[ColumnElement[bool], ...]:
    return actors.c.casino_id == member.casino_id, actors.c.user_id == member.user_id
