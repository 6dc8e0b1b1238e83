"""The announcements that wait to be made."""

from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from bot.db.schema import announcements
from bot.economy.announcements import Announcement, Topic, Trouble
from domain.ids import ChannelId, ServerId


def add(
    connection: Connection,
    guild_id: ServerId,
    topic: Topic,
    number: int,
    now: float,
    channel_id: ChannelId | None = None,
    chips: int | None = None,
) -> None:
    if topic is Topic.ROLE:  # one move does all that an earlier one had left to do
        earlier = announcements.c.guild_id == guild_id, announcements.c.topic == topic.value
        connection.execute(delete(announcements).where(*earlier))
    what = {"topic": topic.value, "number": number, "channel_id": channel_id, "chips": chips}
    connection.execute(insert(announcements).values(guild_id=guild_id, made_at=int(now), due_at=int(now), **what))


def waiting(connection: Connection, guild_id: ServerId) -> list[Announcement]:
    """Oldest first."""
    rows = connection.execute(select(announcements).where(announcements.c.guild_id == guild_id).order_by("id"))
    found = (Announcement(**row) for row in rows.mappings())
    return [it._replace(topic=Topic(it.topic), trouble=it.trouble and Trouble(it.trouble)) for it in found]


def servers_waiting(connection: Connection) -> set[ServerId]:
    return set(connection.scalars(select(announcements.c.guild_id)))


def change(connection: Connection, announcement_id: int, /, **columns: Any) -> None:
    connection.execute(update(announcements).where(announcements.c.id == announcement_id).values(**columns))


def make_due(connection: Connection, guild_id: ServerId, now: float) -> None:
    connection.execute(update(announcements).where(announcements.c.guild_id == guild_id).values(due_at=int(now)))


def remove(connection: Connection, announcement_id: int) -> None:
    connection.execute(delete(announcements).where(announcements.c.id == announcement_id))
