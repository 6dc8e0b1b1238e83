"""What a file of balances would change, and staging it. The slash command and the command line share this."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.db.database import Database
from bot.economy.balances_csv import Balance
from bot.economy.store import imports
from domain.ids import MemberId, ServerId

_ROWS_AT_ONCE = 1000


class Difference(NamedTuple):
    user_id: MemberId
    name: str | None
    before: int | None
    """None for a member with no account yet."""
    after: int


def differences(held: Sequence[Balance], rows: Sequence[Balance]) -> list[Difference]:
    present = {account.user_id: account for account in held}
    return [
        Difference(row.user_id, (old and old.name) or row.name, old.balance if old else None, row.balance)
        for row in rows
        if (old := present.get(row.user_id)) is None or old.balance != row.balance
    ]


def listing(changes: Sequence[Difference]) -> str:
    """A line for each change. It names members by ID alone, so that no text from the file is repeated."""
    return "".join(
        f"{change.user_id}: {'new' if change.before is None else f'{change.before:,}'} -> {change.after:,}\n"
        for change in changes
    )


async def stage(database: Database, guild_id: ServerId, import_id: int, rows: Sequence[Balance], now: float) -> None:
    for first in range(0, len(rows), _ROWS_AT_ONCE):
        await database.write(imports.stage, guild_id, import_id, rows[first : first + _ROWS_AT_ONCE], now)
