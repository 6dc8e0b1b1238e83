"""Each server's settings and season, and whether the bot is still in it."""

from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, bindparam, case, func, select, update

from bot.casinos import codec
from bot.db import prepared
from bot.db.database import upsert
from bot.db.schema import casinos
from bot.runtime.days import Calendar
from domain.casino_settings import CasinoSettings
from domain.ids import CasinoId

_CALENDARS = select(casinos.c.calendar).where(casinos.c.casino_id.in_(bindparam("ids", expanding=True)))


class Casino(NamedTuple):
    settings: CasinoSettings = CasinoSettings()
    season: int = 1
    season_began: int = 0


def load(connection: Connection, casino_id: CasinoId) -> Casino:
    row = connection.execute(select(casinos).where(casinos.c.casino_id == casino_id)).first()
    if row is None:
        return Casino()
    return Casino(codec.decode(row.house), row.season, row.season_began)


def all_settings(connection: Connection) -> dict[CasinoId, CasinoSettings]:
    """The settings of every server that has changed any."""
    rows = connection.execute(select(casinos.c.casino_id, casinos.c.house).where(casinos.c.house.is_not(None)))
    return {casino_id: codec.decode(stored) for casino_id, stored in rows}


def save_settings(connection: Connection, casino_id: CasinoId, settings: CasinoSettings) -> None:
    save(connection, casino_id, house=codec.encode(settings))


def calendar(connection: Connection, casino_id: CasinoId) -> Calendar:
    stored = next((text for (text,) in prepared.select_in(connection, _CALENDARS, [casino_id])), None)
    try:
        return msgspec.json.decode(stored or "{}", type=Calendar)
    except msgspec.DecodeError:
        return Calendar()  # until the next start moves it to the zone in the settings


def move_calendar(connection: Connection, casino_id: CasinoId, zone: str, now: float) -> None:
    if (before := calendar(connection, casino_id)).zone != zone:
        save(connection, casino_id, calendar=msgspec.json.encode(before.moved_to(zone, now)).decode())


def save(connection: Connection, casino_id: CasinoId, **columns: Any) -> None:
    """Set these columns, and make sure that the server has a row."""
    statement = upsert(connection.dialect.name, casinos).values(casino_id=casino_id, **columns)
    if columns:
        connection.execute(statement.on_conflict_do_update(index_elements=["casino_id"], set_=columns))
    else:
        connection.execute(statement.on_conflict_do_nothing())


def introduce(connection: Connection, casino_id: CasinoId) -> bool:
    statement = upsert(connection.dialect.name, casinos).values(casino_id=casino_id).on_conflict_do_nothing()
    return connection.execute(statement.returning(casinos.c.casino_id)).first() is not None


def presence(connection: Connection) -> dict[CasinoId, bool]:
    """Whether the bot was in each known server when it last looked."""
    rows = connection.execute(select(casinos.c.casino_id, casinos.c.removed_at))
    return {casino_id: removed_at is None for casino_id, removed_at in rows}


def mark_removed(connection: Connection, casino_id: CasinoId, at: float | None) -> None:
    """None for `at` says that the bot is back."""
    removed_at = None if at is None else int(at)
    connection.execute(update(casinos).where(casinos.c.casino_id == casino_id).values(removed_at=removed_at))


def renew_removal(connection: Connection, casino_id: CasinoId, at: float) -> None:
    removed = update(casinos).where(casinos.c.casino_id == casino_id, casinos.c.removed_at.is_not(None))
    connection.execute(removed.values(removed_at=int(at)))


def unused_since(connection: Connection, servers: float, chats: float) -> list[CasinoId]:
    """The servers that the bot left before one moment, and the chats last used before the other."""
    cutoff = case((casinos.c.casino_id < 0, int(chats)), else_=int(servers))
    return list(connection.scalars(select(casinos.c.casino_id).where(casinos.c.removed_at < cutoff)))


def is_known(connection: Connection, casino_id: CasinoId) -> bool:
    return connection.scalar(select(casinos.c.casino_id).where(casinos.c.casino_id == casino_id)) is not None


def founded_by(connection: Connection, founder: str) -> int:
    return connection.scalar(select(func.count()).where(casinos.c.founder == founder)) or 0
