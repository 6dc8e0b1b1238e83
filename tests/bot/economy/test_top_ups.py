"""A way back from broke, which cannot be farmed."""

import pytest
from msgspec.structs import replace

from bot.economy.boards import Board, Measure, Period
from domain.refusal import Refusal
from tests.bot.fakes import DAY
from tests.bot.harness import ANN, BOB, GUILD, LOSS, WIN, together

HOUR = 3600


@pytest.fixture(autouse=True)
async def _minimum_bet(harness):
    await change(harness, min_bet=10)


async def change(harness, **settings):
    await harness.app.casinos.change(GUILD, lambda old: replace(old, **settings))


async def top_up(harness):
    return await harness.economy.top_up(ANN, harness.new_id())


async def refused(harness, why):
    with pytest.raises(Refusal, match=why):
        await top_up(harness)


async def test_it_is_ten_minimum_bets_every_four_hours_and_no_winnings(harness):
    await harness.play(ANN, LOSS, amount=990)
    await refused(harness, "cannot cover the minimum bet")
    await harness.economy.tip(ANN, 1, harness.new_id())
    assert len(await together(top_up(harness), top_up(harness))) == 1
    await harness.play(ANN, LOSS, amount=109)
    await harness.restart()
    harness.clock.time += 4 * HOUR - 1
    await refused(harness, "due 2026-01-05 16:00")
    harness.clock.time += 1
    assert await top_up(harness) == (100, 100)
    assert (await harness.app.leaderboards.stored_page(GUILD, Board(Measure.NET, Period.WEEK))).ranks[0].score == -1099


async def test_parked_chips_count(harness):
    await harness.bet(await harness.open(rules="classic"), ANN, 1000)
    await refused(harness, "counting their chips on tables")


async def test_giving_chips_away_earns_none_even_after_an_erasure(harness):
    await harness.give(ANN, BOB, 1000)
    await refused(harness, "due 2026-01-12 00:00")
    await harness.privacy.erase(ANN, harness.new_id())
    await refused(harness, "due 2026-01-12 00:00")
    harness.clock.time += 6.5 * DAY
    assert await top_up(harness) == (100, 100)


async def test_a_top_up_cannot_be_given_away_but_what_it_wins_can(harness):
    await harness.set(ANN, 0)
    await top_up(harness)
    await harness.play(ANN, WIN, amount=50)
    with pytest.raises(Refusal, match="must leave Annika 100"):
        await harness.give(ANN, BOB, 51)
    await harness.give(ANN, BOB, 50)


async def test_an_erasure_gives_no_second_one(harness):
    await harness.set(ANN, 0)
    await top_up(harness)
    await harness.privacy.erase(ANN, harness.new_id())
    await refused(harness, "next top-up is due")


async def test_a_server_can_change_it_or_turn_it_off_and_a_break_stops_it(harness):
    await harness.set(ANN, 0)
    await change(harness, top_up_bets=0)
    await refused(harness, "gives no top-ups")
    await change(harness, top_up_bets=3, top_up_hours=1)
    assert await top_up(harness) == (30, 30)
    await harness.set(ANN, 0)
    harness.clock.time += HOUR
    assert (await harness.economy.allowances(ANN)).top_up == (30, None)
    await harness.privacy.take_break(ANN, 1, harness.new_id())
    await refused(harness, "during a break")
