"""A table shows its players' balances, whatever changed them."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.economy.boards import Board, Measure, Period
from bot.economy.files.rows import Balance
from bot.ledger.postings import BalanceChanged
from bot.runtime.days import Calendar
from domain.refusal import Refusal
from tests.bot.fakes import DAY
from tests.bot.harness import ANN, BOB, CAT, GUILD, LOSS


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
    week = Calendar().week(harness.clock.now())
    harness.clock.time += 7 * DAY
    leaders = await harness.app.leaderboards.stored_page(GUILD, Board(Measure.NET, Period.LAST_WEEK))
    await harness.app.honours.close_week(GUILD, week, leaders.ranks)
    assert await shown(harness, table) == 50


@pytest.fixture
async def published(harness):
    """What the ledger publishes from now on, a set for each transaction. Ann has account 1, and Bob account 2."""
    await harness.give(ANN, BOB, 1)
    await harness.settle()
    heard = []
    harness.database.subscribe(BalanceChanged, heard.append)
    return heard


async def test_the_ledger_publishes_both_sides_of_a_gift(harness, published):
    await harness.give(ANN, BOB, 5)
    await asyncio.sleep(0)
    assert published == [{BalanceChanged(GUILD, 1, table_id=None), BalanceChanged(GUILD, 2, table_id=None)}]


async def test_the_ledger_publishes_a_bet_with_its_table(harness, published):
    session = await harness.open(LOSS)
    await harness.bet(session, BOB)
    await asyncio.sleep(0)
    assert published == [{BalanceChanged(GUILD, 2, session.place.table_id)}]


async def test_the_ledger_publishes_the_balances_that_a_reset_changes(harness, published):
    await harness.set(BOB, 7)
    await asyncio.sleep(0)
    assert published == [{BalanceChanged(GUILD, 2, table_id=None)}]


async def test_the_ledger_publishes_nothing_that_was_undone(harness, published):
    with pytest.raises(Refusal):
        await harness.economy.tip(CAT, 5000, harness.new_id())  # after opening her account
    await harness.economy.tip(BOB, 1, harness.new_id())
    await asyncio.sleep(0)
    assert published == [{BalanceChanged(GUILD, 2, table_id=None)}]
