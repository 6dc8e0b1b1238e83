"""Each server's settings and season, and whether the bot is still in it."""

import logging
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, select, update

from bot.db.database import upsert
from bot.db.schema import servers
from domain.ids import ServerId
from domain.refusal import Refusal
from domain.server_settings import ServerSettings

log = logging.getLogger(__name__)


class Server(NamedTuple):
    settings: ServerSettings = ServerSettings()
    season: int = 1
    season_began: int = 0


def load(connection: Connection, guild_id: ServerId) -> Server:
    row = connection.execute(select(servers).where(servers.c.guild_id == guild_id)).first()
    if row is None:
        return Server()
    return Server(_settings(guild_id, row.house), row.season, row.season_began)


def all_settings(connection: Connection) -> dict[ServerId, ServerSettings]:
    """The settings of every server that has changed any."""
    rows = connection.execute(select(servers.c.guild_id, servers.c.house).where(servers.c.house.is_not(None)))
    return {guild_id: _settings(guild_id, stored) for guild_id, stored in rows}


def _settings(guild_id: ServerId, stored: str | None) -> ServerSettings:
    try:
        return msgspec.json.decode(stored or "{}", type=ServerSettings)
    except (msgspec.DecodeError, Refusal) as error:
        log.error("server=%d has settings that cannot be read, so it gets the defaults: %s", guild_id, error)
        return ServerSettings()


def save_settings(connection: Connection, guild_id: ServerId, settings: ServerSettings) -> None:
    save(connection, guild_id, house=msgspec.json.encode(settings).decode())


def save(connection: Connection, guild_id: ServerId, **columns: Any) -> None:
    """Set these columns, and make sure that the server has a row."""
    statement = upsert(connection.dialect.name, servers).values(guild_id=guild_id, **columns)
    if columns:
        connection.execute(statement.on_conflict_do_update(index_elements=["guild_id"], set_=columns))
    else:
        connection.execute(statement.on_conflict_do_nothing())


def introduce(connection: Connection, guild_id: ServerId) -> bool:
    statement = upsert(connection.dialect.name, servers).values(guild_id=guild_id).on_conflict_do_nothing()
    return connection.execute(statement.returning(servers.c.guild_id)).first() is not None


def presence(connection: Connection) -> dict[ServerId, bool]:
    """Whether the bot was in each known server when it last looked."""
    rows = connection.execute(select(servers.c.guild_id, servers.c.removed_at))
    return {guild_id: removed_at is None for guild_id, removed_at in rows}


def mark_removed(connection: Connection, guild_id: ServerId, at: float | None) -> None:
    """None for `at` says that the bot is back."""
    removed_at = None if at is None else int(at)
    connection.execute(update(servers).where(servers.c.guild_id == guild_id).values(removed_at=removed_at))


def renew_removal(connection: Connection, guild_id: ServerId, at: float) -> None:
    removed = update(servers).where(servers.c.guild_id == guild_id, servers.c.removed_at.is_not(None))
    connection.execute(removed.values(removed_at=int(at)))


def removed_before(connection: Connection, moment: float) -> list[ServerId]:
    return list(connection.scalars(select(servers.c.guild_id).where(servers.c.removed_at < int(moment))))
