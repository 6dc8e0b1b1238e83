"""Saving and loading tournaments."""

import logging
from collections import Counter
from collections.abc import Collection
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select, true, update

from bot.casinos import store as casinos
from bot.db.codec import UNNUMBERED, Codec
from bot.db.schema import heat_results, tournaments
from bot.ledger.members import Member
from bot.tables.store.tables import hand_back_stakes
from bot.tournaments.hosted import Hosted
from domain.ids import CasinoId, MemberId, TableId, TournamentId
from domain.table.events import HeatEnded
from domain.tournament.state import Tournament

log = logging.getLogger(__name__)


SNAPSHOTS = Codec("tournament", Tournament, 1, {UNNUMBERED: lambda bare, _: bare})


def add(connection: Connection, hosted: Hosted) -> None:
    casinos.save(connection, hosted.casino_id)
    where = {"casino_id": hosted.casino_id, "channel_id": hosted.channel_id, "locale": hosted.locale}
    connection.execute(insert(tournaments).values(id=hosted.id, **where, **_state(hosted)))


def save(connection: Connection, hosted: Hosted) -> None:
    connection.execute(update(tournaments).where(tournaments.c.id == hosted.id).values(_state(hosted)))


def _state(hosted: Hosted) -> dict[str, Any]:
    return {"version": hosted.version, "message_id": hosted.message_id, "snapshot": SNAPSHOTS.encode(hosted.tournament)}


def remove(connection: Connection, tournament_id: TournamentId) -> None:
    connection.execute(delete(tournaments).where(tournaments.c.id == tournament_id))


def lock(connection: Connection, tournament_id: TournamentId) -> Hosted | None:
    return next(iter(_load(connection, tournaments.c.id == tournament_id, lock=True)), None)


def load(connection: Connection, tournament_ids: Collection[TournamentId]) -> list[Hosted]:
    return _load(connection, tournaments.c.id.in_(tournament_ids), lock=False)


def in_casino(connection: Connection, casino_id: CasinoId, *, lock: bool = False) -> list[Hosted]:
    return _load(connection, tournaments.c.casino_id == casino_id, lock=lock)


def naming(connection: Connection, member: Member, *, lock: bool = False) -> list[Hosted]:
    """The tournaments that hold the member's ID anywhere."""
    theirs = (tournaments.c.casino_id == member.casino_id) & tournaments.c.snapshot.contains(str(member.user_id))
    return _load(connection, theirs, lock=lock)


def _load(connection: Connection, which: ColumnElement[bool], *, lock: bool) -> list[Hosted]:
    query = select(tournaments).where(which).order_by(tournaments.c.id)
    return list(filter(None, map(_hosted, connection.execute(query.with_for_update() if lock else query))))


def _hosted(row: Row[Any]) -> Hosted | None:
    if (tournament := SNAPSHOTS.decode(row.snapshot, row.id)) is None:
        log.error("server=%d tournament=%d cannot be read, so it is left alone", row.casino_id, row.id)
        return None
    return Hosted(row.id, row.casino_id, row.channel_id, row.locale, tournament, row.message_id, row.version)


def drop_leftovers(connection: Connection, casino_id: CasinoId, member: MemberId, now: float) -> None:
    """What still names an erased member cannot be edited: a damaged tournament, or a result that none will take."""
    naming = tournaments.c.casino_id == casino_id, tournaments.c.snapshot.contains(str(member))
    for row in connection.execute(select(tournaments).where(*naming)).all():
        if _hosted(row) is None:
            hand_back_stakes(connection, casino_id, row.id, now)
            remove(connection, row.id)
    results = heat_results.c
    connection.execute(delete(heat_results).where(results.casino_id == casino_id, results.result.contains(str(member))))


def staked(connection: Connection) -> Counter[tuple[int, int]]:
    """For the audit: what each tournament says that it holds in escrow, by its ID and the account."""
    found = (hosted for hosted in _load(connection, true(), lock=False) if not hosted.tournament.is_over)
    return Counter({(it.id, account): it.tournament.plan.stake for it in found for account in it.tournament.staked})


def refund_unreadable(connection: Connection, tournament_ids: Collection[TournamentId], now: float) -> None:
    """Or their stakes would be held for ever."""
    for row in connection.execute(select(tournaments).where(tournaments.c.id.in_(tournament_ids))).all():
        hand_back_stakes(connection, row.casino_id, row.id, now)


def versions(connection: Connection) -> list[tuple[TournamentId, CasinoId, int]]:
    query = select(tournaments.c.id, tournaments.c.casino_id, tournaments.c.version)
    return [(row.id, row.casino_id, row.version) for row in connection.execute(query)]


def take_results(connection: Connection, table_ids: Collection[TableId]) -> dict[TableId, HeatEnded]:
    if not table_ids:
        return {}
    taken = delete(heat_results).where(heat_results.c.table_id.in_(table_ids)).returning(heat_results)
    return {row.table_id: msgspec.json.decode(row.result, type=HeatEnded) for row in connection.execute(taken)}
