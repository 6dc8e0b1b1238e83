"""A lock with a bounded queue."""

import asyncio

from domain.refusal import Refusal

LONGEST_QUEUE = 32


class BoundedLock:
    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._queued = 0

    async def __aenter__(self) -> None:
        if self._queued >= LONGEST_QUEUE:
            raise too_busy()
        self._queued += 1
        try:
            await self._lock.acquire()
        finally:
            self._queued -= 1

    async def __aexit__(self, *_: object) -> None:
        self._lock.release()


def too_busy() -> Refusal:
    return Refusal("Too much is waiting already, so nothing was done. Try again in a moment.")
