"""Daily chips over days in a row, in the server's own time zone."""

import pytest
from msgspec.structs import replace

from domain.refusal import Refusal
from tests.bot.fakes import DAY
from tests.bot.harness import ANN, GUILD


async def claims(harness, *days_apart):
    chips = []
    for days in days_apart:
        harness.clock.time += days * DAY
        chips.append((await harness.daily(ANN))[0])
    return chips


async def move_to(harness, zone):
    await harness.app.casinos.change(GUILD, lambda settings: replace(settings, timezone=zone))


async def test_it_grows_over_seven_days_to_twice_the_setting(harness):
    assert await claims(harness, 0, *[1] * 7) == [500, 583, 666, 750, 833, 916, 1000, 1000]


async def test_one_missed_day_a_week_is_forgiven(harness):
    assert await claims(harness, 0, 2, 1, 2, 3) == [500, 583, 666, 500, 500]


async def test_a_break_ends_no_streak(harness):
    await claims(harness, 0, 1)
    await harness.privacy.take_break(ANN, 30, harness.new_id())
    assert await claims(harness, 31) == [666]


async def test_chicagos_day_ends_at_its_own_midnight(harness):
    await move_to(harness, "America/Chicago")
    await claims(harness, 2)
    harness.clock.time += 17.9 * 3600
    with pytest.raises(Refusal, match="had today's"):
        await harness.daily(ANN)
    assert await claims(harness, 0.01) == [583]


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
async def test_a_new_zone_gives_no_second_claim_and_breaks_no_streak(harness, zone):
    await claims(harness, 0)
    await move_to(harness, zone)
    with pytest.raises(Refusal, match="had today's"):
        await harness.daily(ANN)
    assert await claims(harness, 1, 1) == [583, 666]


async def test_a_claim_under_a_clock_that_was_a_year_ahead_blocks_nobody(harness):
    await claims(harness, 365)
    assert await claims(harness, -365) != []
