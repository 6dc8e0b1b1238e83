"""`holecard`, on a clock that has run fast since the time in HASTY_SINCE."""

import functools
import os
import time

from bot.runtime.clock import Clock

SPEED = 5


class HastyClock(Clock):
    def __init__(self, since):
        self._since = since

    def now(self):
        return self._since + (time.time() - self._since) * SPEED

    def monotonic(self):
        return time.monotonic() * SPEED

    def call_later(self, seconds, callback):
        return super().call_later(seconds / SPEED, callback)

    async def sleep(self, seconds):
        await super().sleep(seconds / SPEED)


if __name__ == "__main__":
    from bot import app
    from bot.cli import main

    app.Runtime = functools.partial(app.Runtime, clock=HastyClock(float(os.environ["HASTY_SINCE"])))
    main()
