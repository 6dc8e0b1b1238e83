"""Work that may be asked for at any rate, but runs once at a time and sets its own pace."""

import logging
from collections.abc import Awaitable, Callable

from bot.errors import StorageError
from bot.runtime.clock import Timer
from bot.runtime.runtime import Runtime
from domain.refusal import Refusal

log = logging.getLogger(__name__)

RETRY_SECONDS = 10


class TryAgain(Exception):
    """The work has met a passing failure, and has logged it."""


class Errand:
    """`work` gives the seconds to rest after it. If it raises, it is tried again."""

    def __init__(self, runtime: Runtime, about: object, work: Callable[[], Awaitable[float]]) -> None:
        self._runtime, self._about, self._work = runtime, str(about), work
        self._wanted = self._running = False
        self._rest: Timer | None = None

    def ask(self, *, hurry: bool = False) -> None:
        """See that a run begins after this moment. To `hurry` is to cut a rest short."""
        self._wanted = True
        if hurry and self._rest:
            self._rest.cancel()
            self._rest = None
        if not (self._running or self._rest):
            self._running = True
            self._runtime.tasks.spawn(self._run())

    async def _run(self) -> None:
        self._wanted = False
        try:
            seconds = await self._work()
        except TryAgain:
            self._wanted, seconds = True, RETRY_SECONDS
        except (StorageError, Refusal) as error:
            log.warning("%s is put off: %s", self._about, error)
            self._wanted, seconds = True, RETRY_SECONDS
        except Exception:
            log.exception("%s failed, and will be tried again", self._about)
            self._wanted, seconds = True, RETRY_SECONDS
        finally:
            self._running = False
        if seconds:
            self._rest = self._runtime.clock.call_later(seconds, self._rested)
        else:
            self._rested()

    def _rested(self) -> None:
        self._rest = None
        if self._wanted:
            self.ask()
