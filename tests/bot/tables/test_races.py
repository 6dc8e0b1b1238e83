"""Commands that arrive together, twice, or too late."""

import asyncio

import pytest

from bot.errors import Duplicate
from bot.ledger.postings import ShortBalance
from bot.tables.registry import ChannelTaken
from domain.amounts import Share
from domain.game.hand import Move
from domain.refusal import Refusal
from domain.table.commands import Leave
from tests.bot.harness import ANN, BOB, CAT, GUILD, LOSS, WIN, together

TWO_PLAYERS = "TH 9C TS 9H 8C 7S 2D 2C"


async def deal_to_two(harness):
    table = await harness.open(TWO_PLAYERS)
    await harness.bet(table, ANN)
    await harness.deal(table, BOB)
    return table


async def test_two_bets_together_take_one_seat_and_one_stake(harness):
    table = await harness.open()
    assert await together(harness.bet(table, ANN), harness.bet(table, ANN)) == []
    assert [seat.staked for seat in table.table.seats] == [100]
    assert await harness.chips(ANN) == (900, 100)


async def test_everything_bet_at_two_tables_at_once_is_taken_once(harness):
    tables = await harness.open(), await harness.open()
    bets = [await harness.bettors.make_bet(table, ANN, Share(100)) for table in tables]
    (refusal,) = await together(*(table.play(bet, harness.new_id()) for table, bet in zip(tables, bets, strict=True)))
    assert isinstance(refusal, ShortBalance)
    assert sorted(len(table.table.seats) for table in tables) == [0, 1]
    assert await harness.chips(ANN) == (0, 1000)


async def test_a_second_stand_does_not_take_the_next_players_turn(harness):
    table = await deal_to_two(harness)
    (refusal,) = await together(harness.press(table, ANN), harness.press(table, ANN))
    assert isinstance(refusal, Refusal)
    assert [part.player.member for part in table.table.to_act] == [BOB.user_id]


async def test_double_pressed_twice_stakes_200_and_takes_one_card(harness):
    table = await deal_to_two(harness)
    (refusal,) = await together(harness.press(table, ANN, Move.DOUBLE), harness.press(table, ANN, Move.DOUBLE))
    assert isinstance(refusal, Refusal)
    assert len(table.table.round.boxes[0].hands[0].cards) == 3
    assert await harness.chips(ANN) == (800, 200)


async def test_a_double_that_cannot_be_paid_for_draws_no_card(harness):
    table = await harness.open(WIN)
    await harness.deal(table, ANN, 600)
    before = table.table
    with pytest.raises(ShortBalance, match="takes 200 more, and you have 400 free"):
        await harness.press(table, ANN, Move.DOUBLE)
    assert table.table == before == (await harness.stored(table)).table


async def test_last_rounds_hit_draws_no_card(harness):
    table = await harness.open(WIN, LOSS)
    await harness.deal(table, ANN)
    late = harness.press(table, ANN, Move.HIT)
    await harness.press(table, ANN)
    await harness.deal(table, ANN)
    with pytest.raises(Refusal, match="That round is over"):
        await late
    assert len(table.table.round.drawn) == 4


async def test_a_press_just_ahead_of_its_expiring_clock_leaves_the_next_turn_alone(harness):
    table = await deal_to_two(harness)
    await harness.wait(29)
    press = asyncio.create_task(harness.press(table, ANN))
    assert harness.clock.fire_next(harness.clock.now() + 1)
    await press
    await harness.settle()
    assert [part.player.member for part in table.table.to_act] == [BOB.user_id]
    assert table.table.deadline == harness.clock.now() + 30


async def test_a_press_just_behind_its_expiring_clock_is_refused(harness):
    table = await harness.open("TH TS 6H 9S 5D")
    await harness.deal(table, ANN)
    await harness.wait(29)
    assert harness.clock.fire_next(harness.clock.now() + 1)
    (refusal,) = await together(harness.press(table, ANN, Move.DOUBLE))
    assert str(refusal) == "That round is over."
    assert await harness.chips(ANN) == (900, 0)


async def test_a_bet_delivered_again_after_a_restart_has_no_effect(harness):
    table = await harness.open()
    await harness.bet(table, ANN, interaction_id=42)
    await table.play(Leave(ANN.user_id), harness.new_id())
    await harness.restart()
    with pytest.raises(Duplicate):
        await harness.bet(harness.find(table), ANN, interaction_id=42)
    assert await harness.chips(ANN) == (1000, 0)


async def test_a_gift_delivered_again_after_a_restart_has_no_effect(harness):
    await harness.give(ANN, BOB, 10, 42)
    await harness.restart()
    with pytest.raises(Duplicate):
        await harness.give(ANN, BOB, 10, 42)
    assert await harness.chips(BOB) == (1010, 0)


async def test_chips_on_a_table_cannot_be_given_away(harness):
    await harness.bet(await harness.open(), ANN, 1000)
    with pytest.raises(ShortBalance):
        await harness.give(ANN, BOB, 1000)
    assert [await harness.chips(ANN), await harness.chips(BOB)] == [(0, 1000), (1000, 0)]


async def test_a_gift_during_a_losing_hand_is_kept(harness):
    table = await harness.open(LOSS)
    await harness.deal(table, ANN)
    await harness.give(BOB, ANN, 1)
    await harness.press(table, ANN)
    assert await harness.chips(ANN) == (901, 0)


async def test_of_two_dailies_at_once_and_a_third_after_a_restart_one_pays(harness):
    (refusal,) = await together(harness.economy.claim_daily(ANN, 1), harness.economy.claim_daily(ANN, 2))
    assert "You have had today's chips" in str(refusal)
    await harness.restart()
    with pytest.raises(Refusal, match="You have had today's chips"):
        await harness.economy.claim_daily(ANN, 3)
    assert await harness.chips(ANN) == (1500, 0)


async def test_of_80_to_two_friends_from_100_one_arrives(harness):
    await harness.set(ANN, 100)
    (refusal,) = await together(harness.give(ANN, BOB, 80, 1), harness.give(ANN, CAT, 80, 2))
    assert isinstance(refusal, ShortBalance)
    assert sorted([(await harness.chips(member)).free for member in (ANN, BOB, CAT)]) == [20, 1000, 1080]


async def test_two_openings_in_one_channel_make_one_table(harness):
    (taken,) = await together(harness.open(channel_id=5), harness.open(channel_id=5))
    assert isinstance(taken, ChannelTaken)
    assert len(list(harness.tables.sessions(GUILD))) == 1
