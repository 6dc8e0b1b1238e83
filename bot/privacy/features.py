"""What each feature does when a member takes a break, asks for their data or has it erased.

Each hook runs in the transaction of that act. A purge needs none: it empties every table that has a `guild_id`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.db.database import Transaction
from bot.ledger.members import Member
from bot.tables.store.edits import TableEdits
from bot.tournaments import privacy as tournaments
from domain.ids import AccountId
from domain.table.commands import Forget, Leave


class Feature(NamedTuple):
    """The account is None for a member who has none."""

    export: Callable[[Transaction, Member, AccountId | None], dict[str, Any]] | None = None
    """Gives keys to add to the member's file."""
    take_break: Callable[[Transaction, Member, TableEdits], None] | None = None
    erase: Callable[[Transaction, Member, AccountId | None, TableEdits], None] | None = None


def _leave_tables(db: Transaction, member: Member, edits: TableEdits) -> None:
    leave = Leave(member.user_id)
    edits.apply(db, member.guild_id, lambda table: leave if table.involves(leave.member) else None)


def _forget_at_tables(db: Transaction, member: Member, _: AccountId | None, edits: TableEdits) -> None:
    edits.apply(db, member.guild_id, lambda _: Forget(member.user_id))


FEATURES = [
    Feature(take_break=_leave_tables, erase=_forget_at_tables),
    Feature(tournaments.export, tournaments.withdraw, tournaments.erase),
]
