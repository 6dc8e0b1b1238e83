"""What the checks read from the database, and what a restore changes in it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from bot.db import installation
from bot.db import schema as s
from bot.db.database import upsert
from bot.economy.honours import MoveRole, TakeRole
from bot.ledger.members import Member
from bot.ledger.store import accounts
from bot.outbox import store as outbox
from bot.privacy.privacy import erase_member
from bot.tables.store import edits as table_data
from bot.tables.store import tables
from bot.tables.store.edits import TableEdits
from bot.tournaments import privacy as tournament_data
from domain.ids import CasinoId, MemberId, RoleId
from domain.table.commands import Renew
from domain.table.transition import Context

INSTALLATION_ID = "installation_id"


def last_entry_at(connection: Connection) -> int | None:
    return connection.scalars(select(s.entries.c.at).order_by(s.entries.c.id.desc()).limit(1)).first()


def renew_tables(connection: Connection, context: Callable[[], Context]) -> int:
    """Gives the number of tables that were open."""
    edits = TableEdits(context)
    for casino_id in connection.scalars(select(s.tables.c.casino_id).distinct()).all():
        edits.apply(connection, tables.in_casino(connection, casino_id), lambda _: Renew())
    return len(edits.events)


class Promises(NamedTuple):
    """What a restore must not undo, as the database that it replaces has it."""

    installation_id: str | None
    tombstone_key: str | None
    tombstones: Sequence[Row[Any]]
    erased_actors: set[tuple[int, CasinoId]]
    breaks: Sequence[Row[Any]]
    roles_made: Sequence[Row[Any]]
    roles_given: set[tuple[CasinoId, MemberId, RoleId]]


def promises(connection: Connection, now: float) -> Promises:
    erased_actors = select(s.actors.c.id, s.actors.c.casino_id).where(s.actors.c.user_id.is_(None))
    return Promises(
        installation.read(connection, INSTALLATION_ID),
        accounts.stored_tombstone_key(connection),
        connection.execute(select(s.tombstones)).all(),
        {(row.id, row.casino_id) for row in connection.execute(erased_actors)},
        connection.execute(select(s.accounts).where(s.accounts.c.break_until > int(now))).all(),
        connection.execute(select(s.roles)).all(),
        _roles_given(connection),
    )


def _roles_given(connection: Connection) -> set[tuple[CasinoId, MemberId, RoleId]]:
    """To champions, and to those who bought one."""
    given = set()
    for table, role in (s.champions, s.champions.c.role_id), (s.possessions, s.possessions.c.item):
        holders = select(s.accounts.c.casino_id, s.accounts.c.user_id, role).where(
            table.c.account_id == s.accounts.c.id
        )
        for casino_id, user_id, item in connection.execute(holders):
            if user_id and str(item).isdecimal():
                given.add((casino_id, user_id, RoleId(int(item))))
    return given


def keep_promises(connection: Connection, kept: Promises, context: Callable[[], Context]) -> None:
    edits = TableEdits(context)
    if kept.installation_id:
        installation.write(connection, INSTALLATION_ID, kept.installation_id)
    _move_roles(connection, kept, edits.now)
    if kept.tombstone_key:
        _erase_again(connection, kept.tombstone_key, kept.tombstones, edits)
    for actor in connection.execute(select(s.actors).where(s.actors.c.user_id.is_not(None))).all():
        if (actor.id, actor.casino_id) in kept.erased_actors:
            accounts.erase_actor(connection, Member(actor.casino_id, actor.user_id, ""))
    for held in kept.breaks:
        member = Member(held.casino_id, held.user_id, held.name or "")
        if (account := accounts.open_account(connection, member, edits.now)).break_until < held.break_until:
            dates = {name: getattr(held, name) for name in ("break_until", "break_from", "break_days")}
            accounts.change(connection, account.id, **dates)
            table_data.take_break(connection, member, edits)
            tournament_data.withdraw(connection, member, edits)


def _move_roles(connection: Connection, kept: Promises, now: float) -> None:
    for made in kept.roles_made:
        connection.execute(upsert(connection.dialect.name, s.roles).on_conflict_do_nothing(), made._asdict())
    unknown = kept.roles_given - _roles_given(connection)
    for casino_id, member, role_id in unknown:
        outbox.add(connection, casino_id, TakeRole(member, role_id), now)
    for casino_id in {casino_id for casino_id, _, _ in unknown}:
        outbox.replace(connection, casino_id, MoveRole(), now)


def _erase_again(connection: Connection, key: str, tombstones: Sequence[Row[Any]], edits: TableEdits) -> None:
    """A tombstone names nobody, so each member of the backup is tried against them."""
    has_same_key = accounts.tombstone_key(connection, key) == key
    erased = {(row.casino_id, row.hash): row for row in tombstones}
    members = select(s.accounts.c.casino_id, s.accounts.c.user_id).where(s.accounts.c.user_id.is_not(None))
    for casino_id, user_id in connection.execute(members).all():
        if later := erased.get((casino_id, accounts.member_hash(key, casino_id, user_id))):
            earlier = accounts.tombstone(connection, member := Member(casino_id, user_id, ""))
            if earlier is None or earlier.erased_at < later.erased_at:
                erase_member(connection, member, edits)
    for row in tombstones if has_same_key else ():
        statement = upsert(connection.dialect.name, s.tombstones).values(row._asdict())
        is_no_older = s.tombstones.c.break_until <= row.break_until
        connection.execute(
            statement.on_conflict_do_update(index_elements=["casino_id", "hash"], set_=row._asdict(), where=is_no_older)
        )
