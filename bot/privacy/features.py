"""What each feature does when a member takes a break, asks for their data or has it erased.

Each hook runs in the transaction of that act. A purge needs none: it empties every table that has a `casino_id`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.coach import store as coach
from bot.db.database import Transaction
from bot.ledger.members import Member
from bot.tables.store import privacy as tables
from bot.tables.store.edits import TableEdits
from bot.tournaments import privacy as tournaments
from domain.ids import AccountId


class Feature(NamedTuple):
    """The account is None for a member who has none."""

    export: Callable[[Transaction, Member, AccountId | None], dict[str, Any]] | None = None
    """Gives keys to add to the member's file."""
    take_break: Callable[[Transaction, Member, TableEdits], None] | None = None
    erase: Callable[[Transaction, Member, AccountId | None, TableEdits], None] | None = None


FEATURES = [
    Feature(export=coach.export, erase=coach.erase),
    Feature(tables.export, tables.take_break, tables.erase),
    Feature(tournaments.export, tournaments.withdraw, tournaments.erase),
]
