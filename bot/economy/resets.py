"""Carrying out the resets that a transaction has planned. `bot.ledger.store.resets` says how they wait for a hand."""

import contextlib

from bot.db.database import Transaction
from bot.errors import StorageError
from bot.ledger.store import resets
from bot.runtime.runtime import Runtime
from bot.tables.store.edits import TableEdits
from domain.ids import CasinoId
from domain.table.commands import Withdraw


def begin_resets(db: Transaction, casino_id: CasinoId, edits: TableEdits) -> int:
    """Hand back the undealt bets that are in the way, and apply the first part. Gives how many wait for a hand."""
    if accounts := resets.staked(db, casino_id):
        edits.apply(db, casino_id, lambda _: Withdraw(accounts))
    resets.apply_some(db, casino_id, edits.now)
    return len(resets.staked(db, casino_id))


async def finish_resets(runtime: Runtime, casino_id: CasinoId) -> None:
    """Apply the other parts between presses. If the database fails, a scheduled job takes up what is left."""
    with contextlib.suppress(StorageError):
        while not await runtime.database.write(resets.apply_some, casino_id, runtime.clock.now()):
            pass
