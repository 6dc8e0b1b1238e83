"""Importing and exporting a server's balances, for the slash commands and the command line alike."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable

from cachetools import TTLCache

from bot.db.database import Transaction
from bot.economy.files import csv_file
from bot.economy.files.reading import BalanceFile, Conversion, Sheet, convert, read_sheet
from bot.economy.files.rows import MOST_ROWS, Balance
from bot.economy.import_previews import Preview, compare
from bot.economy.seasons import begin_resets, finish_resets
from bot.economy.store import imports
from bot.ledger.members import Member
from bot.ledger.store import accounts, resets
from bot.runtime.limits import BoundedLock, OneAtATime, RateLimit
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
        self._in_hand, self._turn = OneAtATime(), BoundedLock()
        self._requests = RateLimit(runtime.clock, burst=20, seconds=5)
        self._sheets = TTLCache[CasinoId, Sheet](
            MOST_ROWS + 10_000, KEPT_SECONDS, runtime.clock.monotonic, getsizeof=lambda sheet: len(sheet.rows)
        )

    async def export(self, casino_id: CasinoId) -> str:
        def export(db: Transaction) -> list[Balance]:
            imports.note_export(db, casino_id)
            return imports.balances(db, casino_id)

        async with self._heavy_work(casino_id):
            return await asyncio.to_thread(csv_file.write, await self._database.write(export))

    async def read(self, casino_id: CasinoId, fetch: Callable[[], Awaitable[bytes]]) -> None:
        """Read a moderator's file, and keep it for a while, so that it can be previewed in several ways."""
        async with self._heavy_work(casino_id):
            self._sheets.pop(casino_id, None)
            self._sheets[casino_id] = await asyncio.to_thread(read_sheet, await fetch(), casino_id)

    async def preview_and_hold(self, casino_id: CasinoId, import_id: InteractionId, conversion: Conversion) -> Preview:
        """Of the file that was read last."""
        if (sheet := self._sheets.get(casino_id)) is None:
            raise _gone()
        async with self._heavy_work(casino_id):
            await self._database.write(imports.discard, casino_id)
            preview = await self.preview(casino_id, await asyncio.to_thread(convert, sheet, conversion))
            await self.hold(casino_id, import_id, preview)
        return preview

    @contextlib.asynccontextmanager
    async def _heavy_work(self, casino_id: CasinoId) -> AsyncIterator[None]:
        """A whole server's balances are in memory for one request at a time, and a server queues only one."""
        with self._in_hand.slot(casino_id):
            self._requests.take(casino_id)
            async with self._turn:
                yield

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
        self._sheets.pop(casino_id, None)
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
        self._sheets.pop(casino_id, None)
        await finish_resets(self._runtime, casino_id)
        return counts

    async def last_applied(self, casino_id: CasinoId) -> InteractionId | None:
        return await self._database.read(imports.last_applied, casino_id)

    async def undo(
        self, casino_id: CasinoId, import_id: InteractionId | None, moderator: Member | None, request: InteractionId
    ) -> tuple[int, int]:
        """Of the last import, which must be `import_id` if that is given. It answers as `apply` does."""

        def undo(db: Transaction, edits: TableEdits) -> tuple[int, int]:
            if (last := imports.last_applied(db, casino_id)) is None or import_id not in (None, last):
                raise Refusal("Only this season's last import can be undone, and only once.")
            if resets.waiting(db, casino_id):
                raise Refusal("Some balances are still waiting for a hand to be settled. Try again in a minute.")
            if imports.has_stakes(db, casino_id):  # what those win or lose could not be kept
                raise Refusal(
                    "Some of its members have chips in play. Try again between rounds, or close their tables."
                )
            count = imports.plan_undo(db, casino_id, accounts.open_actor(db, moderator) if moderator else None)
            return count, begin_resets(db, casino_id, edits)

        counts = await self._tables.change_across(casino_id, request, undo)
        await finish_resets(self._runtime, casino_id)
        return counts

    async def forget_unconfirmed(self) -> None:
        self._sheets.expire()
        await self._database.write(imports.prune, self._clock.now() - KEPT_SECONDS)


def _gone() -> Refusal:
    return Refusal(
        "That import is out of date: it was applied or replaced, or time or the season ran out. Send the file again."
    )
