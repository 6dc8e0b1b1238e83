"""Discord may deliver an interaction twice. Its ID is written with its effect, so that the second has none."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from sqlalchemy import Connection, Executable, delete

from bot.db import prepared
from bot.db.database import upsert
from bot.db.schema import interactions
from bot.errors import Duplicate
from domain.ids import InteractionId

T = TypeVar("T")

# An interaction can be answered for 15 minutes. None is delivered again after that.
KEPT_SECONDS = 20 * 60


@cache
def _claim(dialect: str) -> Executable:
    return upsert(dialect, interactions).on_conflict_do_nothing().returning(interactions.c.id)


def claim_all(connection: Connection, claims: Sequence[tuple[int, float]]) -> set[int]:
    """Note these IDs and their times, and give back the IDs that are new."""
    if not claims:
        return set()
    rows = [{"id": interaction_id, "at": int(at)} for interaction_id, at in claims]
    return set(prepared.returning(connection, _claim(connection.dialect.name), rows))


def once(connection: Connection, interaction_id: InteractionId, at: float, change: Callable[[Connection], T]) -> T:
    if not claim_all(connection, [(interaction_id, at)]):
        raise Duplicate
    return change(connection)


def prune(connection: Connection, now: float) -> None:
    connection.execute(delete(interactions).where(interactions.c.at < int(now) - KEPT_SECONDS))
