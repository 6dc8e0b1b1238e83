"""Speed limits: on each member's presses and posts, and on the bot's own calls to Discord."""

from cachetools import LRUCache

from bot.runtime.clock import Clock
from bot.runtime.limits import RateLimit, too_busy
from domain.ids import MemberId
from domain.refusal import Refusal

PRESSES_A_SECOND, BURST = 5, 10
DOUBLE_TAP_MILLISECONDS = 450
# Discord allows 50 a second over all processes. Answers to presses do not count.
CALLS_A_SECOND, CALL_BURST = 35, 10
MOST_IN_THE_BACKGROUND = 60


class Throttle:
    def __init__(self, clock: Clock) -> None:
        self._presses = RateLimit(clock, burst=BURST, seconds=1 / PRESSES_A_SECOND)
        self._taps = LRUCache[MemberId, int](10_000)
        self.posts = RateLimit(clock, burst=6, seconds=20)
        """Whatever a member has the bot say in public."""

    def is_double_tap(self, user_id: MemberId, interaction_id: int) -> bool:
        """Whatever button the second half lands on. Discord's IDs hold the time of each, however late it reaches us."""
        milliseconds = interaction_id >> 22
        if abs(milliseconds - self._taps.get(user_id, 0)) < DOUBLE_TAP_MILLISECONDS:
            return True
        self._taps[user_id] = milliseconds
        return False

    def check(self, user_id: MemberId) -> None:
        if not self._presses.allows(user_id):
            raise Refusal("You are pressing too fast, so that one did nothing. Slow down a little.")


class Pacer:
    def __init__(self, clock: Clock, share: float) -> None:
        """`share` is this process's part of the whole bot."""
        self._clock = clock
        self.interval = 1 / (CALLS_A_SECOND * share)
        self._credit = max((CALL_BURST * share - 1) * self.interval, 0)
        self._next_call = float("-inf")
        self._in_the_background = 0

    @property
    def is_backed_up(self) -> bool:
        return self._next_call > self._clock.monotonic()

    async def wait(self) -> None:
        """Take the next turn. For tables, which ask for few at a time, so that their number bounds the queue."""
        now = self._clock.monotonic()
        turn = max(self._next_call, now - self._credit)
        self._next_call = turn + self.interval
        if turn > now:
            await self._clock.sleep(turn - now)

    async def wait_in_the_background(self) -> None:
        """Take a turn that no table wants. Raises Refusal if too many are waiting for one."""
        if self._in_the_background >= MOST_IN_THE_BACKGROUND:
            raise too_busy()
        self._in_the_background += 1
        try:
            while (taken_for := self._next_call - self._clock.monotonic()) > 0:
                await self._clock.sleep(max(taken_for, self.interval))
        finally:
            self._in_the_background -= 1
        await self.wait()
