"""Importing and exporting a server's balances, for the slash commands and the command line alike."""

import asyncio

from bot.db.database import Transaction
from bot.economy.files import csv_file
from bot.economy.files.reading import BalanceFile
from bot.economy.import_previews import Preview, compare
from bot.economy.seasons import begin_resets, finish_resets
from bot.economy.store import imports
from bot.ledger.members import Member
from bot.ledger.store import accounts
from bot.runtime.runtime import Runtime
from bot.tables.registry import Tables
from bot.tables.store.edits import TableEdits
from domain.ids import CasinoId, InteractionId
from domain.refusal import Refusal

KEPT_SECONDS = 15 * 60
_ROWS_AT_ONCE = 1000


class Imports:
    def __init__(self, runtime: Runtime, tables: Tables) -> None:
        self._runtime, self._tables = runtime, tables
        self._database, self._clock = runtime.database, runtime.clock

    async def export(self, casino_id: CasinoId) -> str:
        return await asyncio.to_thread(csv_file.write, await self._database.read(imports.balances, casino_id))

    async def preview(self, casino_id: CasinoId, file: BalanceFile) -> Preview:
        """Changes nothing."""
        holdings = await self._database.read(imports.holdings, casino_id)
        erased = await self._database.read(imports.erased_members, casino_id)
        return await asyncio.to_thread(compare, file, holdings, erased)

    async def hold(self, casino_id: CasinoId, import_id: InteractionId, preview: Preview) -> None:
        """Keep a preview's changes until they are confirmed, in place of any that the server had waiting.

        They are written a part at a time, so that play goes on.
        """
        now = self._clock.now()

        def write_part(db: Transaction, first: int) -> None:
            if first == 0:
                imports.discard(db, casino_id)
            elif imports.staged_at(db, casino_id, import_id) is None:
                raise _gone()
            imports.stage(db, casino_id, import_id, preview.changes[first : first + _ROWS_AT_ONCE], now)

        for first in range(0, len(preview.changes) or 1, _ROWS_AT_ONCE):
            await self._database.write(write_part, first)

    async def discard(self, casino_id: CasinoId, import_id: InteractionId) -> None:
        await self._database.write(imports.discard, casino_id, import_id)

    async def apply(
        self, casino_id: CasinoId, import_id: InteractionId, moderator: Member | None, interaction_id: InteractionId
    ) -> tuple[int, int]:
        """All or nothing. Gives the number of balances set, and how many of them wait for a hand to be settled."""

        def apply(db: Transaction, edits: TableEdits) -> tuple[int, int]:
            staged_at = imports.staged_at(db, casino_id, import_id)
            if staged_at is None or staged_at <= edits.now - KEPT_SECONDS:
                raise _gone()
            count = imports.plan(db, casino_id, import_id, accounts.open_actor(db, moderator) if moderator else None)
            return count, begin_resets(db, casino_id, edits)

        counts = await self._tables.change_across(casino_id, interaction_id, apply)
        await finish_resets(self._runtime, casino_id)
        return counts

    async def forget_unconfirmed(self) -> None:
        await self._database.write(imports.prune, self._clock.now() - KEPT_SECONDS)


def _gone() -> Refusal:
    return Refusal("That import has been applied already, or has expired or been replaced. Send the file again.")
