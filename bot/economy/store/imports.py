"""Balances from a file. Its rows are staged a few at a time, so that play goes on, and then applied all at once."""

from collections.abc import Sequence

from sqlalchemy import Connection, and_, delete, exists, func, insert, select

from bot.db.database import upsert
from bot.db.schema import accounts, imports, tombstones
from bot.economy.balances_csv import Balance
from bot.economy.resets import begin_resets
from bot.ledger.postings import Kind
from bot.ledger.store import resets
from bot.ledger.store.accounts import member_hash, tombstone_key
from bot.servers import store as servers
from bot.tables.store.edits import TableEdits
from domain.ids import ServerId
from domain.names import MAX_NAME, tidy
from domain.refusal import Refusal

KEPT_SECONDS = 15 * 60


def export(connection: Connection, guild_id: ServerId) -> list[Balance]:
    """Richest first."""
    query = (
        select(accounts.c.user_id, accounts.c.name, accounts.c.balance)
        .where(accounts.c.guild_id == guild_id, accounts.c.user_id.is_not(None))
        .order_by(accounts.c.balance.desc(), accounts.c.user_id)
    )
    # In parts, so that a large server does not hold up the event loop.
    parts = connection.execute(query.execution_options(yield_per=2000)).partitions()
    return [Balance(*row) for part in parts for row in part]


def stage(connection: Connection, guild_id: ServerId, import_id: int, rows: Sequence[Balance], now: float) -> None:
    """Every part of one import has the same `now`, so that it expires whole."""
    key = tombstone_key(connection)
    staged = [
        {
            "import_id": import_id,
            "guild_id": guild_id,
            "user_id": row.user_id,
            "hash": member_hash(key, guild_id, row.user_id),
            "name": tidy((row.name or "")[:MAX_NAME]) or None,
            "balance": row.balance,
            "at": int(now),
        }
        for row in rows
    ]
    connection.execute(insert(imports), staged)


def apply(
    connection: Connection, guild_id: ServerId, import_id: int, actor_id: int | None, edits: TableEdits
) -> tuple[int, int]:
    """Gives the number of balances imported, and the number of those that wait for a hand to be settled."""
    staged = imports.c.import_id == import_id, imports.c.guild_id == guild_id
    fresh = imports.c.at > int(edits.now) - KEPT_SECONDS
    if not (count := connection.scalar(select(func.count()).where(*staged, fresh))):
        raise Refusal("That import has been applied already, or has expired. Send the file again.")
    servers.save(connection, guild_id)
    same_member = and_(accounts.c.guild_id == imports.c.guild_id, accounts.c.user_id == imports.c.user_id)
    erased = and_(tombstones.c.guild_id == imports.c.guild_id, tombstones.c.hash == imports.c.hash)
    newcomers = (
        select(
            imports.c.guild_id,
            imports.c.user_id,
            imports.c.name,
            func.coalesce(tombstones.c.daily_day, 0),
            func.coalesce(tombstones.c.break_until, 0),
        )
        .select_from(imports.outerjoin(tombstones, erased))
        .where(*staged, ~exists().where(same_member))
    )
    # The bot, in another process, may be opening one of these accounts too.
    opening = upsert(connection.dialect.name, accounts).on_conflict_do_nothing()
    connection.execute(opening.from_select(["guild_id", "user_id", "name", "daily_day", "break_until"], newcomers))
    targets = select(accounts.c.id, accounts.c.guild_id, imports.c.balance).where(*staged, same_member)
    resets.plan(connection, targets, Kind.IMPORT, actor_id)
    discard(connection, guild_id, import_id)
    return count, begin_resets(connection, guild_id, edits)


def discard(connection: Connection, guild_id: ServerId, import_id: int) -> None:
    connection.execute(delete(imports).where(imports.c.import_id == import_id, imports.c.guild_id == guild_id))


def prune(connection: Connection, now: float) -> None:
    connection.execute(delete(imports).where(imports.c.at <= int(now) - KEPT_SECONDS))
