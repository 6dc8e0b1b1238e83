"""Limits on what can be asked for: how often, how much at once, and how many may queue for a lock."""

import asyncio
import contextlib
from collections.abc import Hashable, Iterator
from datetime import UTC, datetime
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.db.outages import Breaker
from bot.runtime.clock import Clock
from domain.refusal import Refusal

_MOST_KEYS = 10_000


class RateLimit:
    """Allows each key `burst` acts at once, and then one every `seconds`. A restart forgets what was used."""

    def __init__(self, clock: Clock, *, burst: int, seconds: float) -> None:
        self._clock, self._burst, self._seconds = clock, burst, seconds
        self._paid_until = LRUCache[Hashable, float](_MOST_KEYS)

    def wait(self, key: Hashable) -> float:
        """The seconds until the key may act again."""
        now = self._clock.monotonic()
        owed = self._paid_until.get(key, now) - now - (self._burst - 1) * self._seconds
        return max(round(owed, 3), 0)  # or a float's error could cost the last act of a burst

    def allows(self, key: Hashable) -> bool:
        """Count an act, if the key may make one now."""
        if self.wait(key):
            return False
        now = self._clock.monotonic()
        self._paid_until[key] = max(now, self._paid_until.get(key, now)) + self._seconds
        return True

    def take(self, key: Hashable) -> None:
        """Count an act, or raise a Refusal that says when to try again."""
        if not self.allows(key):
            when = datetime.fromtimestamp(self._clock.now() + self.wait(key), UTC)
            raise Refusal(
                "You have done that several times just now, so nothing was done. Try again {when}.", when=when
            )

    @contextlib.contextmanager
    def counting(self, key: Hashable) -> Iterator[None]:
        """As `take`, but an act that fails is not counted."""
        self.take(key)
        try:
            yield
        except BaseException:
            self.give_back(key)
            raise

    def give_back(self, key: Hashable) -> None:
        if key in self._paid_until:
            self._paid_until[key] -= self._seconds


class OneAtATime:
    """Lets each key have one costly request in hand."""

    def __init__(self) -> None:
        self._busy: set[Hashable] = set()

    @contextlib.contextmanager
    def slot(self, key: Hashable) -> Iterator[None]:
        if key in self._busy:
            raise Refusal("I am still working on your last request. Wait for its answer.")
        self._busy.add(key)
        try:
            yield
        finally:
            self._busy.remove(key)


K = TypeVar("K")

LONGEST_QUEUE = 32


class BoundedLock:
    """One that is held across transactions is given the database's breaker."""

    def __init__(self, breaker: Breaker | None = None) -> None:
        self._lock, self._breaker = asyncio.Lock(), breaker or Breaker()
        self._queued = 0

    async def __aenter__(self) -> None:
        if self._queued >= LONGEST_QUEUE:
            raise too_busy()
        self._queued += 1
        check_breaker = self._breaker.watch() if self._lock.locked() else None
        try:
            await self._lock.acquire()
        finally:
            self._queued -= 1
        try:
            if check_breaker:
                check_breaker()
        except BaseException:
            self._lock.release()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._lock.release()


class LockEach(Generic[K]):
    """A lock for each key, which exists only while someone holds it or waits for it."""

    def __init__(self, breaker: Breaker | None = None) -> None:
        self._breaker = breaker
        self._locks = WeakValueDictionary[K, BoundedLock]()

    def __getitem__(self, key: K) -> BoundedLock:
        return self._locks.setdefault(key, BoundedLock(self._breaker))


def too_busy() -> Refusal:
    return Refusal("Too much is waiting already, so nothing was done. Try again in a moment.")
