"""Work that nobody waits for: a `Debounce` runs when it is asked to, and a `Job` at an interval.

Both put off work that fails, so the work itself need catch nothing.
"""

import contextlib
import logging
from collections.abc import Awaitable, Callable, Iterator
from typing import NamedTuple

from bot.errors import Transient
from bot.retry import Backoff
from bot.runtime.clock import Clock, Timer
from bot.runtime.runtime import Runtime
from domain.refusal import Refusal

log = logging.getLogger(__name__)

_PATIENT = Backoff(first=5, longest=60)


@contextlib.contextmanager
def deferred(about: object) -> Iterator[None]:
    """Log a failure and go on. For work that something else will take up again."""
    try:
        yield
    except (Transient, Refusal) as error:
        log.warning("%s is put off: %s", about, error)
    except Exception:
        log.exception("%s failed, and will be tried again", about)


class Debounce:
    """Work that may be asked for at any rate, but runs once at a time.

    `work` gives the seconds to rest after it, if any. If it raises, it runs again after the backoff's next pause.
    """

    def __init__(
        self,
        runtime: Runtime,
        about: object,
        work: Callable[[], Awaitable[float | None]],
        backoff: Backoff = _PATIENT,
    ) -> None:
        self._runtime, self._about, self._work, self._backoff = runtime, str(about), work, backoff
        self._pauses = backoff.pauses()
        self._wanted = self._running = False
        self._rest: Timer | None = None

    def ask(self, *, hurry: bool = False) -> None:
        """See that a run begins after this moment. To `hurry` is to cut a rest short."""
        self._wanted = True
        if hurry:
            self._stop_resting()
        if not (self._running or self._rest):
            self._running = True
            self._runtime.tasks.spawn(self._run())

    def cancel(self) -> None:
        """Drop the run that is waiting. One that has begun goes on."""
        self._wanted = False
        self._stop_resting()

    async def _run(self) -> None:
        self._wanted, failed, seconds = False, True, None
        try:
            with deferred(self._about):
                seconds = await self._work()
                failed = False
        finally:
            self._running = False
        if failed and (seconds := next(self._pauses, None)) is not None:
            self._wanted = True
        else:
            self._pauses = self._backoff.pauses()
        if seconds:
            self._rest = self._runtime.clock.call_later(seconds, self._rested)
        else:
            self._rested()

    def _stop_resting(self) -> None:
        if self._rest:
            self._rest.cancel()
            self._rest = None

    def _rested(self) -> None:
        self._rest = None
        if self._wanted:
            self.ask()


class Job(NamedTuple):
    """Work that runs at the start, and then `seconds` after each run ends.

    Nothing remembers a missed run, so a job finds what is due in the database, and only for this process's casinos.
    """

    name: str
    seconds: float
    work: Callable[[], Awaitable[object]]

    async def run_once(self) -> None:
        with deferred(self.name):
            await self.work()

    async def repeat(self, clock: Clock) -> None:
        while True:
            await self.run_once()
            await clock.sleep(self.seconds)
