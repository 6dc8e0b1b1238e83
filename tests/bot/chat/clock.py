"""A clock for the bot under simcord's `Env`, where the tests move time by hand."""

import asyncio
import time
from collections.abc import Callable

import simcord

from bot.runtime.clock import Clock, Timer

_BRIEF_SECONDS = 0.5


class SimulatedClock(Clock):
    """Time that passes only in `env.advance_time`. simcord would otherwise wait out near timers inside a press."""

    env: simcord.Env | None = None
    """None while the first bot is being built."""
    ahead = 0.0
    """Seconds by which the host's clock is wrong."""

    def now(self) -> float:
        return (self.env.now().timestamp() if self.env else time.time()) + self.ahead

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        async def wait() -> None:
            await self._wait(seconds)
            callback()

        return asyncio.create_task(wait())

    async def sleep(self, seconds: float) -> None:
        await (asyncio.sleep(seconds) if seconds < _BRIEF_SECONDS else self._wait(seconds))

    async def _wait(self, seconds: float) -> None:
        await self.env.external_wait(asyncio.sleep(seconds), reason="the game's clock")
