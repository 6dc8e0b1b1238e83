"""The messages that wait to be delivered."""

from collections.abc import Collection
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from bot.db.database import publish
from bot.db.schema import accounts, outbox
from bot.runtime.port import Message
from domain.ids import AccountId, CasinoId, MemberId


class Queued(NamedTuple):
    """Published when a casino has something new to deliver."""

    casino_id: CasinoId


class Pending(NamedTuple):
    id: int
    casino_id: CasinoId
    message: str
    made_at: int
    due_at: int
    tried_at: int | None
    """Set before a post is first tried, since it may reach Discord even though it seems not to."""
    trouble: str | None


def add(connection: Connection, casino_id: CasinoId, message: Message, now: float) -> None:
    """In the transaction of the act that the message reports."""
    stored = msgspec.json.encode(message).decode()
    connection.execute(insert(outbox).values(casino_id=casino_id, message=stored, made_at=int(now), due_at=int(now)))
    publish(connection, [Queued(casino_id)])


def replace(connection: Connection, casino_id: CasinoId, message: Message, now: float) -> None:
    """As `add`, in place of any of its kind that is waiting."""
    connection.execute(delete(outbox).where(outbox.c.casino_id == casino_id, _is_a(type(message))))
    add(connection, casino_id, message, now)


def waiting(connection: Connection, casino_id: CasinoId) -> list[Pending]:
    """Oldest first."""
    return [
        Pending(*row)
        for row in connection.execute(select(outbox).where(outbox.c.casino_id == casino_id).order_by("id"))
    ]


def casinos_waiting(connection: Connection, kind: type[Message] | None = None) -> set[CasinoId]:
    return set(connection.scalars(select(outbox.c.casino_id).where(*([_is_a(kind)] if kind else []))))


def change(connection: Connection, pending_id: int, /, **columns: Any) -> None:
    connection.execute(update(outbox).where(outbox.c.id == pending_id).values(**columns))


def make_due(connection: Connection, casino_id: CasinoId, now: float) -> None:
    connection.execute(update(outbox).where(outbox.c.casino_id == casino_id).values(due_at=int(now)))


def remove(connection: Connection, pending_id: int) -> bool:
    """False if it had gone already."""
    return connection.execute(delete(outbox).where(outbox.c.id == pending_id)).rowcount == 1


def members_of(connection: Connection, account_ids: Collection[AccountId]) -> dict[AccountId, MemberId]:
    """Without those who have been erased."""
    theirs = select(accounts.c.id, accounts.c.user_id).where(accounts.c.id.in_(account_ids))
    return {account_id: user_id for account_id, user_id in connection.execute(theirs) if user_id}


def _is_a(kind: type[Message]) -> ColumnElement[bool]:
    return outbox.c.message.startswith(f'{{"kind":"{kind.__struct_config__.tag}"')
