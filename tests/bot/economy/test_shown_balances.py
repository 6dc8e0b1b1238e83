"""A table shows its players' balances, whatever changed them."""

import pytest
from msgspec.structs import replace

from bot.economy.boards import Board, Measure, Period
from bot.economy.files.rows import Balance
from tests.bot.fakes import DAY
from tests.bot.harness import ANN, GUILD, LOSS


@pytest.fixture
async def table(harness):
    """Ann is still seated, having lost all that she had."""
    await harness.app.honours.configure(GUILD, lambda settings: replace(settings, announcements=1, prize=50))
    return await harness.play(ANN, LOSS, amount=1000)


async def shown(harness, table):
    await harness.settle()
    (seat,) = table.view().seats
    return seat.chips


async def test_after_a_top_up(harness, table):
    await harness.economy.top_up(ANN, harness.new_id())
    assert await shown(harness, table) == 10


async def test_after_an_import(harness, table):
    await harness.import_(Balance(*ANN[1:], 77))
    assert await shown(harness, table) == 77


async def test_in_a_new_season(harness, table):
    await harness.end_season()
    assert await shown(harness, table) == 1000


async def test_after_the_weeks_prize(harness, table):
    harness.clock.time += 7 * DAY
    (week,) = await harness.app.honours.weeks_due(GUILD)
    leaders = await harness.economy.leaderboard(GUILD, Board(Measure.NET, Period.LAST_WEEK))
    await harness.app.honours.close_week(GUILD, week, leaders.ranks)
    assert await shown(harness, table) == 50
