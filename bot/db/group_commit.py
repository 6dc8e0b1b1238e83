"""Commits whatever is queued in one transaction, so that many presses share one wait for the disk."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from bot.db.database import Database, Transaction
from bot.errors import StorageError

Change = TypeVar("Change")
Saved = TypeVar("Saved")

_LARGEST_GROUP = 200


class GroupCommit(Generic[Change, Saved]):
    """`write` gives each change's result, or why it was not made. If it raises, it is tried on smaller groups."""

    def __init__(
        self,
        database: Database,
        write: Callable[[Transaction, Sequence[Change]], Sequence[Saved | Exception]],
        on_commit: Callable[[float], None],
    ) -> None:
        self._database = database
        self._write = write
        self._on_commit = on_commit
        self._queue: list[tuple[Change, asyncio.Future[Saved | Exception]]] = []
        self._writing: asyncio.Task[None] | None = None

    async def save(self, change: Change) -> Saved:
        """Returns once the change is on the disk."""
        saved = asyncio.get_running_loop().create_future()
        self._queue.append((change, saved))
        self._writing = self._writing or asyncio.create_task(self._drain())
        verdict: Saved | Exception = await saved
        if isinstance(verdict, Exception):
            raise verdict
        return verdict

    async def _drain(self) -> None:
        try:
            while self._queue:
                group, self._queue = self._queue[:_LARGEST_GROUP], self._queue[_LARGEST_GROUP:]
                check_breaker = self._database.breaker.watch()
                verdicts = list(await self._commit([change for change, _ in group]))
                try:
                    check_breaker()
                except StorageError as outage:
                    verdicts += [outage] * len(self._queue)
                    group, self._queue = group + self._queue, []
                for (_, saved), verdict in zip(group, verdicts, strict=True):
                    if not saved.cancelled():
                        saved.set_result(verdict)
        finally:
            self._writing = None

    async def _commit(self, changes: Sequence[Change]) -> Sequence[Saved | Exception]:
        began = time.perf_counter()
        try:
            verdicts = await self._database.write_briefly(self._write, changes)
        except StorageError as outage:
            return [outage] * len(changes)
        except Exception as fault:
            if len(changes) == 1:
                return [fault]
            half = len(changes) // 2  # find the change at fault, and save the others
            return [*await self._commit(changes[:half]), *await self._commit(changes[half:])]
        self._on_commit(time.perf_counter() - began)
        return verdicts
