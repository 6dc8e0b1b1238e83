"""Handing over, and erasing, what the challenge and practice keep of a member."""

from typing import Any

import msgspec
from sqlalchemy import Connection, delete, select

from bot.db.schema import attempts, learners
from bot.ledger.members import Member
from bot.tables.store.edits import TableEdits
from domain.ids import AccountId


def export(connection: Connection, _: Member, account_id: AccountId | None) -> dict[str, Any]:
    """The hand that is waiting in practice is part of it. The challenge's hands belong to the server."""
    data: dict[str, Any] = {}
    if attempt := connection.execute(select(attempts).where(attempts.c.account_id == account_id)).first():
        data["challenge"] = {
            "day": attempt.day,
            "moves": attempt.moves.split(),
            "answered_at": attempt.answered_at,
            "points": attempt.points,
            "streak": msgspec.json.decode(attempt.streak),
        }
    if learner := connection.scalar(select(learners.c.learner).where(learners.c.account_id == account_id)):
        data["practice"] = msgspec.json.decode(learner)
    return data


def erase(connection: Connection, _: Member, account_id: AccountId | None, __: TableEdits) -> None:
    for table in attempts, learners:
        connection.execute(delete(table).where(table.c.account_id == account_id))
