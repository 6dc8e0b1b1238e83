"""Each server's settings and season, and whether the bot is still in it."""

from collections.abc import Collection
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, select, update

from bot.db.database import upsert
from bot.db.schema import servers
from domain.server_settings import ServerSettings


class Server(NamedTuple):
    house: ServerSettings = ServerSettings()
    season: int = 1
    season_began: int = 0


def load(connection: Connection, guild_id: int) -> Server:
    row = connection.execute(select(servers).where(servers.c.guild_id == guild_id)).first()
    if row is None:
        return Server()
    return Server(_house(row.house), row.season, row.season_began)


def houses(connection: Connection) -> dict[int, ServerSettings]:
    """The settings of every server that has changed any."""
    rows = connection.execute(select(servers.c.guild_id, servers.c.house).where(servers.c.house.is_not(None)))
    return {guild_id: _house(house) for guild_id, house in rows}


def _house(stored: str | None) -> ServerSettings:
    return msgspec.json.decode(stored, type=ServerSettings) if stored else ServerSettings()


def save_house(connection: Connection, guild_id: int, house: ServerSettings) -> None:
    save(connection, guild_id, house=msgspec.json.encode(house).decode())


def save(connection: Connection, guild_id: int, **columns: Any) -> None:
    """Set these columns, and make sure that the server has a row."""
    statement = upsert(connection.dialect.name, servers).values(guild_id=guild_id, **columns)
    if columns:
        connection.execute(statement.on_conflict_do_update(index_elements=["guild_id"], set_=columns))
    else:
        connection.execute(statement.on_conflict_do_nothing())


def presence(connection: Connection) -> dict[int, bool]:
    """Whether the bot was in each known server when it last looked."""
    rows = connection.execute(select(servers.c.guild_id, servers.c.removed_at))
    return {guild_id: removed_at is None for guild_id, removed_at in rows}


def mark_removed(connection: Connection, guild_ids: Collection[int], at: float | None) -> None:
    """None for `at` says that the bot is back."""
    for guild_id in guild_ids:
        removed_at = None if at is None else int(at)
        connection.execute(update(servers).where(servers.c.guild_id == guild_id).values(removed_at=removed_at))


def removed_before(connection: Connection, moment: float) -> list[int]:
    return list(connection.scalars(select(servers.c.guild_id).where(servers.c.removed_at < int(moment))))
