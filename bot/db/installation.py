"""A few named values that belong to the whole installation."""

from sqlalchemy import Connection, select

from bot.db.database import upsert
from bot.db.schema import notes

IDENTIFY_SECONDS = 5.5  # Discord wants five between any two, and a turn may be taken a little late
_LONGEST_QUEUE_SECONDS = 300


def read(connection: Connection, name: str) -> str | None:
    return connection.scalars(select(notes.c.value).where(notes.c.name == name)).first()


def write(connection: Connection, name: str, value: str) -> None:
    statement = upsert(connection.dialect.name, notes).values(name=name, value=value)
    connection.execute(statement.on_conflict_do_update(index_elements=["name"], set_={"value": value}))


def keep(connection: Connection, name: str, first_value: str) -> str:
    """The note, which is given `first_value` if it has none. It stays locked until the transaction ends."""
    statement = upsert(connection.dialect.name, notes).values(name=name, value=first_value)
    connection.execute(statement.on_conflict_do_nothing())
    return str(connection.scalar(select(notes.c.value).where(notes.c.name == name).with_for_update()))


def reserve_identify(connection: Connection, now: float) -> float:
    """When this process may next identify with Discord."""
    turn = max(now, float(keep(connection, "next_identify", "0")))
    if turn > now + _LONGEST_QUEUE_SECONDS:  # no process waits that long, so the clock has been set back
        turn = now + IDENTIFY_SECONDS
    write(connection, "next_identify", str(turn + IDENTIFY_SECONDS))
    return turn
