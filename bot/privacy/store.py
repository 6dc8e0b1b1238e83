"""Handing a member their data, erasing it, and purging a server's."""

from datetime import UTC, datetime
from typing import Any

import msgspec
from sqlalchemy import Connection, delete, select, update

from bot.db import schema as s
from bot.db.database import upsert
from bot.economy.store import resets
from bot.ledger.members import Member
from bot.ledger.postings import Book, Kind
from bot.ledger.store import accounts, actors, overwrites
from bot.ledger.store.accounts import open_account
from bot.runtime.days import DAY_SECONDS
from bot.tables.store import history, tables
from bot.tables.store.edits import TableEdits
from domain.ids import ServerId
from domain.table.commands import Forget, Leave

_PURGED_AT_ONCE = 2000


def export(connection: Connection, member: Member) -> dict[str, Any]:
    """All that is stored about a member of one server. Tables in play are left out: they hold secrets."""
    data: dict[str, Any] = {"server_id": str(member.guild_id), "user_id": str(member.user_id)}
    if name := actors.name_of(connection, member):
        data["name_in_the_ledger"] = name
    if erased := accounts.tombstone(connection, member):
        data["erased"] = {name: getattr(erased, name) for name in ("erased_at", "daily_day", "break_until")}
    if (account := accounts.find(connection, member)) is None:
        return data

    def rows(query: Any) -> list[dict[str, Any]]:
        parts = connection.execute(query.execution_options(yield_per=2000)).mappings().partitions()
        return [dict(row) for part in parts for row in part]

    entries, tallies, standings = s.entries.c, s.tallies.c, s.standings.c
    ledger = select(entries.at, entries.kind, entries.amount, entries.note).order_by(entries.id)
    totals = select(tallies.period, *(tallies[name] for name in s.TALLIED + s.RECORDS))
    seasons = select(standings.season, standings.balance).where(standings.guild_id == member.guild_id)
    return data | {
        "account": {k: v for k, v in account._asdict().items() if k not in ("id", "guild_id", "user_id")},
        "ledger": rows(ledger.where(entries.account_id == account.id, entries.book == Book.WALLET.value)),
        "statistics": rows(totals.where(tallies.guild_id == member.guild_id, tallies.account_id == account.id)),
        "seasons": rows(seasons.where(standings.account_id == account.id)),
        "rounds": [
            {"at": played.at, "seat": played.box, **msgspec.structs.asdict(played.record)}
            for played in history.recent_rounds(connection, account.id, None)
        ],
    }


def erase(connection: Connection, member: Member, edits: TableEdits) -> None:
    """Cut every tie between a member and their account, whose entries stay, nameless, so that the books balance."""
    guild_id = member.guild_id
    # A closed table takes no commands, and its row is only waiting for a last redraw.
    named = s.tables.c.guild_id == guild_id, s.tables.c.snapshot.contains(str(member.user_id))
    connection.execute(delete(s.tables).where(*named, s.tables.c.closed))
    edits.apply(connection, guild_id, lambda _: Forget(member.user_id))
    connection.execute(delete(s.imports).where(s.imports.c.guild_id == guild_id, s.imports.c.user_id == member.user_id))
    actors.erase(connection, member)
    if (account := accounts.find(connection, member)) is None:
        return
    hashed = accounts.member_hash(accounts.tombstone_key(connection), guild_id, member.user_id)
    dates = {"erased_at": int(edits.now), "daily_day": account.daily_day, "break_until": account.break_until}
    tombstone = upsert(connection.dialect.name, s.tombstones).values(guild_id=guild_id, hash=hashed, **dates)
    connection.execute(tombstone.on_conflict_do_update(index_elements=["guild_id", "hash"], set_=dates))
    accounts.change(connection, account.id, user_id=None, name=None, break_until=0, daily_day=0, gift_day=0, gifted=0)
    # A moderator's reason may name the member.
    noted = s.entries.c.account_id == account.id, s.entries.c.note.is_not(None)
    connection.execute(update(s.entries).where(*noted).values(note=None))
    overwrites.wipe_history(connection, guild_id, account.id)
    resets.plan_balance(connection, account.id, 0, Kind.ERASURE)
    resets.carry_out(connection, guild_id, edits)


def purge_some(connection: Connection, guild_id: ServerId, now: float) -> bool:
    """Delete a part of a server's data, small enough not to hold up play. True when none is left.

    The books balance after each part, because an account goes together with its entries.
    """
    for stored in tables.in_server(connection, guild_id):
        tables.remove(connection, stored.place, now)
    some = select(s.accounts.c.id).where(s.accounts.c.guild_id == guild_id).limit(_PURGED_AT_ONCE // 10)
    if account_ids := connection.scalars(some).all():
        for table in s.entries, s.stakes, s.overwrites, s.plays:
            connection.execute(delete(table).where(table.c.account_id.in_(account_ids)))
        connection.execute(delete(s.accounts).where(s.accounts.c.id.in_(account_ids)))
        return False
    dealt = select(s.shoes.c.table_id, s.shoes.c.number).where(s.shoes.c.guild_id == guild_id).limit(_PURGED_AT_ONCE)
    if shoes := connection.execute(dealt).all():
        at_those_tables = {table_id for table_id, _ in shoes}
        connection.execute(delete(s.rounds).where(s.rounds.c.table_id.in_(at_those_tables)))
        connection.execute(delete(s.shoes).where(s.shoes.c.table_id.in_(at_those_tables)))
        return False
    for table in s.tallies, s.standings, s.tombstones, s.imports, s.actors, s.servers:
        connection.execute(delete(table).where(table.c.guild_id == guild_id))
    return True


def take_break(connection: Connection, member: Member, days: int, edits: TableEdits) -> datetime:
    """Lock the member out of betting and unseat them everywhere. Gives the end, which never moves earlier."""
    now = edits.now
    account = open_account(connection, member, now)
    until = max(account.break_until, int(now) + days * DAY_SECONDS)
    accounts.change(connection, account.id, break_until=until)
    leave = Leave(member.user_id)
    edits.apply(connection, member.guild_id, lambda t: leave if t.seat_of(leave.member) else None)
    return datetime.fromtimestamp(until, UTC)
