"""Whoever changes another's balance, as the ledger names them. A moderator needs no account, and gets none by this."""

from sqlalchemy import ColumnElement, Connection, select, update

from bot.casinos import store as casinos
from bot.db.database import upsert
from bot.db.schema import actors
from bot.ledger.members import Member
from domain.names import tidy


def identify(connection: Connection, member: Member) -> int:
    casinos.save(connection, member.casino_id)
    name = tidy(member.name)
    row = upsert(connection.dialect.name, actors).values(casino_id=member.casino_id, user_id=member.user_id, name=name)
    renamed = row.on_conflict_do_update(index_elements=["casino_id", "user_id"], set_={"name": name})
    return int(connection.execute(renamed.returning(actors.c.id)).scalar_one())


def find(connection: Connection, member: Member) -> int | None:
    return connection.scalars(select(actors.c.id).where(*_is(member))).first()


def name_of(connection: Connection, member: Member) -> str | None:
    return connection.scalars(select(actors.c.name).where(*_is(member))).first()


def erase(connection: Connection, member: Member) -> None:
    connection.execute(update(actors).where(*_is(member)).values(user_id=None, name=None))


def _is(member: Member) -> tuple[ColumnElement[bool], ...]:
    return actors.c.casino_id == member.casino_id, actors.c.user_id == member.user_id
