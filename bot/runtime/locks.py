"""Locks whose queues are bounded."""

import asyncio
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from bot.errors import StorageError
from domain.refusal import Refusal

K = TypeVar("K")

LONGEST_QUEUE = 32


class BoundedLock:
    """If its holder meets an outage, those who waited fail with it, or each would wait as long again."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._queued = 0
        self._last_outage: StorageError | None = None

    async def __aenter__(self) -> None:
        if self._queued >= LONGEST_QUEUE:
            raise too_busy()
        self._queued += 1
        earlier_outage = self._last_outage
        try:
            await self._lock.acquire()
        finally:
            self._queued -= 1
        if self._last_outage and self._last_outage is not earlier_outage:
            self._lock.release()
            raise StorageError(self._last_outage)

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, StorageError):
            self._last_outage = error
        self._lock.release()


class LockEach(Generic[K]):
    """A lock for each key, which exists only while someone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks = WeakValueDictionary[K, BoundedLock]()

    def __getitem__(self, key: K) -> BoundedLock:
        return self._locks.setdefault(key, BoundedLock())


def too_busy() -> Refusal:
    return Refusal("Too much is waiting already, so nothing was done. Try again in a moment.")
