"""What the checks need to know of the database."""

from sqlalchemy import Connection, select

from bot.db.schema import entries


def last_entry_at(connection: Connection) -> int | None:
    return connection.scalars(select(entries.c.at).order_by(entries.c.id.desc()).limit(1)).first()
