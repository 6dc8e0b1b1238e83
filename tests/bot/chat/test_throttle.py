"""The speed limits, under a crowd and under a clock that is set back."""

import asyncio

from bot.chat.throttle import MOST_IN_THE_BACKGROUND, Pacer, Throttle
from domain.refusal import Refusal
from tests.bot.fakes import FakeClock


async def run_until(clock, work):
    while not work.done():
        for _ in range(5):
            await asyncio.sleep(0)
        if not work.done():
            clock.fire_next(clock.now() + 1)


async def test_a_table_goes_ahead_of_look_ups_and_their_queue_is_bounded():
    clock = FakeClock()
    pacer, began = Pacer(clock, 1), clock.now()
    look_ups = asyncio.gather(*(pacer.wait_in_the_background() for _ in range(200)), return_exceptions=True)
    await asyncio.sleep(0)
    await run_until(clock, asyncio.create_task(pacer.wait()))
    assert clock.now() - began < 0.1

    await run_until(clock, look_ups)
    served = [result for result in look_ups.result() if not isinstance(result, Refusal)]
    assert MOST_IN_THE_BACKGROUND <= len(served) <= MOST_IN_THE_BACKGROUND + 10
    assert clock.now() - began >= (MOST_IN_THE_BACKGROUND - 1) * pacer.interval


async def test_setting_the_clock_back_slows_nobody():
    clock = FakeClock()
    throttle, pacer = Throttle(clock), Pacer(clock, 1)
    throttle.check(1)
    await pacer.wait()
    clock.now = lambda: clock.time - 3600
    throttle.check(1)
    await asyncio.wait_for(pacer.wait(), 10)
    assert clock.timers == []
