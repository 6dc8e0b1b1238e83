"""Limits on what one member can ask for: how often, and how much at once."""

import contextlib
from collections.abc import Hashable, Iterator
from datetime import UTC, datetime

from cachetools import LRUCache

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
