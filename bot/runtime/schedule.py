"""Jobs that run again and again."""

import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.errors import StorageError
from bot.runtime.clock import Clock

log = logging.getLogger(__name__)


class Job(NamedTuple):
    """It runs at the start, and then `seconds` after each run ends.

    Nothing remembers a missed run, so a job finds what is due in the database, and only for this process's servers.
    """

    name: str
    seconds: float
    work: Callable[[], Awaitable[object]]

    async def run_once(self) -> None:
        try:
            await self.work()
        except StorageError as error:
            log.warning("%s is put off: %s", self.name, error)
        except Exception:
            log.exception("%s failed, and will be tried again", self.name)

    async def repeat(self, clock: Clock) -> None:
        while True:
            await self.run_once()
            await clock.sleep(self.seconds)
