"""Saving and loading tournaments."""

import logging
from collections.abc import Collection
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select, update

from bot.casinos import store as casinos
from bot.db.schema import heat_results, tournaments
from bot.tournaments.night import Night
from domain.ids import CasinoId, MemberId, TableId, TournamentId
from domain.table.events import HeatEnded
from domain.tournament.state import Tournament

log = logging.getLogger(__name__)


def add(connection: Connection, night: Night) -> None:
    casinos.save(connection, night.casino_id)
    where = {"casino_id": night.casino_id, "channel_id": night.channel_id, "locale": night.locale}
    connection.execute(insert(tournaments).values(id=night.id, **where, **_state(night)))


def save(connection: Connection, night: Night) -> None:
    connection.execute(update(tournaments).where(tournaments.c.id == night.id).values(_state(night)))


def _state(night: Night) -> dict[str, Any]:
    snapshot = msgspec.json.encode(night.tournament).decode()
    return {"version": night.version, "message_id": night.message_id, "snapshot": snapshot}


def remove(connection: Connection, tournament_id: TournamentId) -> None:
    connection.execute(delete(tournaments).where(tournaments.c.id == tournament_id))


def lock(connection: Connection, tournament_id: TournamentId) -> Night | None:
    return next(iter(_load(connection, tournaments.c.id == tournament_id, lock=True)), None)


def load(connection: Connection, tournament_ids: Collection[TournamentId]) -> list[Night]:
    return _load(connection, tournaments.c.id.in_(tournament_ids), lock=False)


def in_server(connection: Connection, casino_id: CasinoId, *, lock: bool = False) -> list[Night]:
    return _load(connection, tournaments.c.casino_id == casino_id, lock=lock)


def _load(connection: Connection, which: ColumnElement[bool], *, lock: bool) -> list[Night]:
    query = select(tournaments).where(which).order_by(tournaments.c.id)
    return list(filter(None, map(_night, connection.execute(query.with_for_update() if lock else query))))


def _night(row: Row[Any]) -> Night | None:
    try:
        tournament = msgspec.json.decode(row.snapshot, type=Tournament)
    except msgspec.DecodeError as error:
        log.error("server=%d tournament=%d cannot be read, so it is left alone: %s", row.casino_id, row.id, error)
        return None
    return Night(row.id, row.casino_id, row.channel_id, row.locale, tournament, row.message_id, row.version)


def drop_leftovers(connection: Connection, casino_id: CasinoId, member: MemberId) -> None:
    """What still names an erased member cannot be edited: a damaged tournament, or a result that none will take."""
    naming = tournaments.c.casino_id == casino_id, tournaments.c.snapshot.contains(str(member))
    for row in connection.execute(select(tournaments).where(*naming)).all():
        if _night(row) is None:
            remove(connection, row.id)
    results = heat_results.c
    connection.execute(delete(heat_results).where(results.casino_id == casino_id, results.result.contains(str(member))))


def versions(connection: Connection) -> list[tuple[TournamentId, CasinoId, int]]:
    query = select(tournaments.c.id, tournaments.c.casino_id, tournaments.c.version)
    return [(row.id, row.casino_id, row.version) for row in connection.execute(query)]


def take_results(connection: Connection, table_ids: Collection[TableId]) -> dict[TableId, HeatEnded]:
    if not table_ids:
        return {}
    taken = delete(heat_results).where(heat_results.c.table_id.in_(table_ids)).returning(heat_results)
    return {row.table_id: msgspec.json.decode(row.result, type=HeatEnded) for row in connection.execute(taken)}
