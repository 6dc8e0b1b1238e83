"""The announcements that wait to be made."""

from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from bot.db.schema import announcements
from bot.economy.announcements import Announcement, Topic, Trouble
from domain.ids import CasinoId, ChannelId


def add(
    connection: Connection,
    casino_id: CasinoId,
    topic: Topic,
    number: int,
    now: float,
    channel_id: ChannelId | None = None,
    chips: int | None = None,
) -> None:
    if topic is Topic.ROLE:  # one move does all that an earlier one had left to do
        earlier = announcements.c.casino_id == casino_id, announcements.c.topic == topic.value
        connection.execute(delete(announcements).where(*earlier))
    what = {"topic": topic.value, "number": number, "channel_id": channel_id, "chips": chips}
    connection.execute(insert(announcements).values(casino_id=casino_id, made_at=int(now), due_at=int(now), **what))


def waiting(connection: Connection, casino_id: CasinoId) -> list[Announcement]:
    """Oldest first."""
    rows = connection.execute(select(announcements).where(announcements.c.casino_id == casino_id).order_by("id"))
    found = (Announcement(**row) for row in rows.mappings())
    return [it._replace(topic=Topic(it.topic), trouble=it.trouble and Trouble(it.trouble)) for it in found]


def servers_waiting(connection: Connection) -> set[CasinoId]:
    return set(connection.scalars(select(announcements.c.casino_id)))


def change(connection: Connection, announcement_id: int, /, **columns: Any) -> None:
    connection.execute(update(announcements).where(announcements.c.id == announcement_id).values(**columns))


def make_due(connection: Connection, casino_id: CasinoId, now: float) -> None:
    connection.execute(update(announcements).where(announcements.c.casino_id == casino_id).values(due_at=int(now)))


def remove(connection: Connection, announcement_id: int) -> None:
    connection.execute(delete(announcements).where(announcements.c.id == announcement_id))
