"""Two speed limits: on each member's presses, and on the bot's own calls to Discord."""

from cachetools import LRUCache

from bot.runtime.clock import Clock
from domain.ids import MemberId
from domain.refusal import Refusal

PRESSES_A_SECOND, BURST = 5, 10
# Discord allows 50 a second over all processes. Answers to presses do not count.
CALLS_A_SECOND, CALL_BURST = 35, 10


class Throttle:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._paid_until = LRUCache[int, float](10_000)

    def check(self, user_id: MemberId) -> None:
        now = self._clock.now()
        due = max(now, self._paid_until.get(user_id, now)) + 1 / PRESSES_A_SECOND
        if due - now > (BURST + 0.5) / PRESSES_A_SECOND:
            raise Refusal("You are pressing too fast, so that one did nothing. Slow down a little.")
        self._paid_until[user_id] = due


class Pacer:
    def __init__(self, clock: Clock, share: float) -> None:
        """`share` is this process's part of the whole bot."""
        self._clock = clock
        self.interval = 1 / (CALLS_A_SECOND * share)
        self._credit = (CALL_BURST * share - 1) * self.interval
        self._next_call = 0.0

    async def wait(self) -> None:
        now = self._clock.now()
        turn = max(self._next_call, now - max(self._credit, 0))
        self._next_call = turn + self.interval
        if turn > now:
            await self._clock.sleep(turn - now)
