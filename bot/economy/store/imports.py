"""A server's balances as a whole, and the rows of an import between its preview and its confirmation."""

from collections import defaultdict
from collections.abc import Container, Sequence

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Table,
    Text,
    and_,
    case,
    cast,
    delete,
    exists,
    func,
    insert,
    literal,
    or_,
    select,
    update,
)

from bot.casinos import store as casinos
from bot.db.database import upsert
from bot.db.schema import (
    accounts,
    entries,
    exported,
    imported,
    imports,
    metadata,
    stakes,
    tables,
    tombstones,
    tournaments,
)
from bot.db.schema import resets as planned_resets
from bot.economy.files.rows import Balance
from bot.economy.import_previews import BalanceChange, Holdings
from bot.ledger.members import Chips
from bot.ledger.postings import EntryKind
from bot.ledger.store import resets
from bot.ledger.store.accounts import member_hash, stored_tombstone_key, tombstone_key
from domain.ids import CasinoId, InteractionId, MemberId
from domain.names import MAX_NAME, tidy

EXPORTS_KEPT = 3

_STAKED = (
    select(func.coalesce(func.sum(stakes.c.amount), 0)).where(stakes.c.account_id == accounts.c.id).scalar_subquery()
)


def balances(connection: Connection, casino_id: CasinoId) -> list[Balance]:
    """Free chips, richest first."""
    query = (
        select(accounts.c.user_id, accounts.c.name, accounts.c.balance)
        .where(accounts.c.casino_id == casino_id, accounts.c.user_id.is_not(None))
        .order_by(accounts.c.balance.desc(), accounts.c.user_id)
    )
    # In parts, so that a large server does not hold up the event loop.
    parts = connection.execute(query.execution_options(yield_per=2000)).partitions()
    return [Balance(*row) for part in parts for row in part]


def holdings(connection: Connection, casino_id: CasinoId) -> Holdings:
    staked = (
        select(accounts.c.user_id, func.sum(stakes.c.amount))
        .join_from(stakes, accounts, accounts.c.id == stakes.c.account_id)
        .where(accounts.c.casino_id == casino_id)
        .group_by(accounts.c.user_id)
    )
    on_tables = {user_id: int(chips) for user_id, chips in connection.execute(staked)}
    return Holdings(
        casinos.load(connection, casino_id).settings,
        balances(connection, casino_id),
        on_tables,
        _exports(connection, casino_id),
    )


def note_export(connection: Connection, casino_id: CasinoId) -> None:
    here = exported.c.casino_id == casino_id
    number = (connection.scalar(select(func.max(exported.c.number)).where(here)) or 0) + 1
    rows = select(accounts.c.casino_id, literal(number, BigInteger), accounts.c.id, accounts.c.balance, _STAKED)
    members = rows.where(accounts.c.casino_id == casino_id, accounts.c.user_id.is_not(None))
    connection.execute(insert(exported).from_select(list(exported.c), members))
    connection.execute(delete(exported).where(here, exported.c.number <= number - EXPORTS_KEPT))


def _exports(connection: Connection, casino_id: CasinoId) -> list[dict[MemberId, Chips]]:
    query = select(exported.c.number, accounts.c.user_id, exported.c.balance, exported.c.staked)
    query = query.join(accounts, accounts.c.id == exported.c.account_id).where(exported.c.casino_id == casino_id)
    found = defaultdict[int, dict[MemberId, Chips]](dict)
    for number, user_id, free, staked in connection.execute(query.execution_options(yield_per=2000)):
        found[number][user_id] = Chips(free, staked)
    return [found[number] for number in sorted(found, reverse=True)]


def erased_members(connection: Connection, casino_id: CasinoId) -> Container[MemberId]:
    hashes = set(connection.scalars(select(tombstones.c.hash).where(tombstones.c.casino_id == casino_id)))
    key = stored_tombstone_key(connection)
    return _Erased(key, casino_id, hashes) if key and hashes else ()


class _Erased:
    """Only hashes are kept of erased members, so they can be recognised but not listed."""

    def __init__(self, key: str, casino_id: CasinoId, hashes: set[str]) -> None:
        self._key, self._casino_id, self._hashes = key, casino_id, hashes

    def __contains__(self, user_id: object) -> bool:
        return isinstance(user_id, int) and member_hash(self._key, self._casino_id, MemberId(user_id)) in self._hashes


def stage(
    connection: Connection, casino_id: CasinoId, import_id: InteractionId, changes: Sequence[BalanceChange], now: float
) -> None:
    """Every part of one import has the same `now`, so that it expires whole."""
    key = tombstone_key(connection)
    staged = [
        {
            "import_id": import_id,
            "casino_id": casino_id,
            "user_id": change.user_id,
            "hash": member_hash(key, casino_id, change.user_id),
            "name": tidy((change.name or "")[:MAX_NAME]) or None if change.before is None else None,
            "balance": change.after,
            "at": int(now),
        }
        for change in changes
    ]
    if staged:
        connection.execute(insert(imports), staged)


def staged_at(connection: Connection, casino_id: CasinoId, import_id: InteractionId) -> int | None:
    mine = imports.c.import_id == import_id, imports.c.casino_id == casino_id
    return connection.scalars(select(imports.c.at).where(*mine).limit(1)).first()


def plan(connection: Connection, casino_id: CasinoId, import_id: InteractionId, actor_id: int | None) -> int:
    """Turn the staged rows into resets, opening accounts for newcomers. Gives their number."""
    casinos.save(connection, casino_id)
    staged = imports.c.import_id == import_id, imports.c.casino_id == casino_id
    same_member = and_(accounts.c.casino_id == imports.c.casino_id, accounts.c.user_id == imports.c.user_id)
    erased = exists().where(tombstones.c.casino_id == imports.c.casino_id, tombstones.c.hash == imports.c.hash)
    newcomers = select(imports.c.casino_id, imports.c.user_id, imports.c.name).where(
        *staged, ~exists().where(same_member), ~erased
    )
    last_account = connection.scalar(select(func.max(accounts.c.id))) or 0
    # The bot, in another process, may be opening one of these accounts too.
    opening = upsert(connection.dialect.name, accounts).on_conflict_do_nothing()
    connection.execute(opening.from_select(["casino_id", "user_id", "name"], newcomers))
    targets = select(accounts.c.id, accounts.c.casino_id, imports.c.balance).where(*staged, same_member)
    before = case((accounts.c.id <= last_account, accounts.c.balance + _STAKED))
    season = literal(casinos.load(connection, casino_id).season, BigInteger)
    changed = select(accounts.c.casino_id, accounts.c.id, imports.c.import_id, season, before, imports.c.balance)
    connection.execute(delete(imported).where(imported.c.casino_id == casino_id))
    connection.execute(insert(imported).from_select(list(imported.c), changed.where(*staged, same_member)))
    resets.plan(connection, targets, EntryKind.IMPORT, actor_id)
    return discard(connection, casino_id, import_id)


def last_applied(connection: Connection, casino_id: CasinoId) -> InteractionId | None:
    """The import that can be undone: the casino's last, if that was in this season."""
    same = imported.c.casino_id == casino_id, imported.c.season == casinos.load(connection, casino_id).season
    return connection.scalars(select(imported.c.import_id).where(*same).limit(1)).first()


def plan_undo(connection: Connection, casino_id: CasinoId, actor_id: int | None) -> int:
    """Take back what the last import gave or took, and leave what was won or lost since. Gives how many it changed.

    An account that it opened, and that nobody has used, is let go.
    """
    theirs = imported.c.casino_id == casino_id, imported.c.account_id == accounts.c.id
    unused = and_(imported.c.before.is_(None), ~_has_been_used())
    before = func.coalesce(imported.c.before, casinos.load(connection, casino_id).settings.starting_chips)
    back = accounts.c.balance + _STAKED - imported.c.after + before
    balance = cast(case((unused | (back < 0), 0), else_=back), BigInteger)
    resets.plan(
        connection, select(accounts.c.id, accounts.c.casino_id, balance).where(*theirs), EntryKind.IMPORT, actor_id
    )
    strangers = select(accounts.c.id).where(*theirs, unused).correlate(None)
    connection.execute(update(accounts).where(accounts.c.id.in_(strangers)).values(user_id=None, name=None))
    return connection.execute(delete(imported).where(imported.c.casino_id == casino_id)).rowcount


def _has_been_used() -> ColumnElement[bool]:
    """Whether anything but an import has touched the account."""
    own_rows = (table for table in metadata.sorted_tables if "account_id" in table.c)
    by_play = [table for table in own_rows if table not in (entries, imported, exported, planned_resets)]
    member = cast(accounts.c.user_id, Text)
    return or_(
        accounts.c.break_until > 0,
        exists().where(entries.c.account_id == accounts.c.id, entries.c.kind != EntryKind.IMPORT.value),
        *(exists().where(table.c.account_id == accounts.c.id, *_in_its_casino(table)) for table in by_play),
        *(exists().where(*_in_its_casino(game), game.c.snapshot.contains(member)) for game in (tables, tournaments)),
    )


def _in_its_casino(table: Table) -> list[ColumnElement[bool]]:
    return [table.c.casino_id == accounts.c.casino_id] if "casino_id" in table.c else []


def has_stakes(connection: Connection, casino_id: CasinoId) -> bool:
    """Whether anyone whom the last import changed has chips in play."""
    theirs = imported.c.casino_id == casino_id, imported.c.account_id == stakes.c.account_id
    return bool(connection.scalar(select(exists().where(*theirs))))


def discard(connection: Connection, casino_id: CasinoId, import_id: InteractionId | None = None) -> int:
    """One import's rows, or all of the server's. Gives their number."""
    which = [] if import_id is None else [imports.c.import_id == import_id]
    return connection.execute(delete(imports).where(imports.c.casino_id == casino_id, *which)).rowcount


def prune(connection: Connection, staged_by: float) -> None:
    connection.execute(delete(imports).where(imports.c.at <= int(staged_by)))
