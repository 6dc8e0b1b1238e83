"""Commands that arrive together, twice, or too late."""

import asyncio

import pytest

from bot.services.casino import ChannelTaken
from bot.store.interactions import Duplicate
from bot.store.ledger import ShortBalance
from domain.amounts import Share
from domain.hand import Move
from domain.refusal import Refusal
from domain.table.commands import Leave
from tests.services.club import ANN, BOB, CAT, GUILD, LOSS, WIN, together

TWO_PLAYERS = "TH 9C TS 9H 8C 7S 2D 2C"


async def deal_to_two(club):
    table = await club.open(TWO_PLAYERS)
    await club.bet(table, ANN)
    await club.deal(table, BOB)
    return table


async def test_two_bets_together_take_one_seat_and_one_stake(club):
    table = await club.open()
    assert await together(club.bet(table, ANN), club.bet(table, ANN)) == []
    assert [seat.bet for seat in table.table.seats] == [100]
    assert await club.chips(ANN) == (900, 100)


async def test_everything_bet_at_two_tables_at_once_is_taken_once(club):
    tables = await club.open(), await club.open()
    bets = [await club.casino.make_bet(table.table, ANN, club.new_id(), Share(100)) for table in tables]
    (refusal,) = await together(*(table.play(bet, bet.ticket) for table, bet in zip(tables, bets, strict=True)))
    assert isinstance(refusal, ShortBalance)
    assert sorted(len(table.table.seats) for table in tables) == [0, 1]
    assert await club.chips(ANN) == (0, 1000)


async def test_a_second_stand_does_not_take_the_next_players_turn(club):
    table = await deal_to_two(club)
    (refusal,) = await together(club.press(table, ANN), club.press(table, ANN))
    assert isinstance(refusal, Refusal)
    assert [player.member for player in table.table.to_act] == [BOB.user_id]


async def test_double_pressed_twice_stakes_200_and_takes_one_card(club):
    table = await deal_to_two(club)
    (refusal,) = await together(club.press(table, ANN, Move.DOUBLE), club.press(table, ANN, Move.DOUBLE))
    assert isinstance(refusal, Refusal)
    assert len(table.table.round.boxes[0].hands[0].cards) == 3
    assert await club.chips(ANN) == (800, 200)


async def test_a_double_that_cannot_be_paid_for_draws_no_card(club):
    table = await club.open(WIN)
    await club.deal(table, ANN, 600)
    before = table.table
    with pytest.raises(ShortBalance, match="takes 600 more, and you have 400 free"):
        await club.press(table, ANN, Move.DOUBLE)
    assert table.table == before == (await club.stored(table)).table


async def test_last_rounds_hit_draws_no_card(club):
    table = await club.open(WIN, LOSS)
    await club.deal(table, ANN)
    late = club.press(table, ANN, Move.HIT)
    await club.press(table, ANN)
    await club.deal(table, ANN)
    with pytest.raises(Refusal, match="That round is over"):
        await late
    assert len(table.table.round.drawn) == 4


async def test_a_press_just_ahead_of_its_expiring_clock_leaves_the_next_turn_alone(club):
    table = await deal_to_two(club)
    await club.wait(29)
    press = asyncio.create_task(club.press(table, ANN))
    assert club.clock.fire_next(club.clock.now() + 1)
    await press
    await club.settle()
    assert [player.member for player in table.table.to_act] == [BOB.user_id]
    assert table.table.clock.ends == club.clock.now() + 30


async def test_a_press_just_behind_its_expiring_clock_is_refused(club):
    table = await club.open("TH TS 6H 9S 5D")
    await club.deal(table, ANN)
    await club.wait(29)
    assert club.clock.fire_next(club.clock.now() + 1)
    (refusal,) = await together(club.press(table, ANN, Move.DOUBLE))
    assert str(refusal) == "That round is over."
    assert await club.chips(ANN) == (900, 0)


async def test_a_bet_delivered_again_after_a_restart_has_no_effect(club):
    table = await club.open()
    await club.bet(table, ANN, interaction_id=42)
    await table.play(Leave(ANN.user_id), club.new_id())
    await club.restart()
    with pytest.raises(Duplicate):
        await club.bet(club.find(table), ANN, interaction_id=42)
    assert await club.chips(ANN) == (1000, 0)


async def test_a_gift_delivered_again_after_a_restart_has_no_effect(club):
    await club.economy.give(ANN, BOB, 10, 42)
    await club.restart()
    with pytest.raises(Duplicate):
        await club.economy.give(ANN, BOB, 10, 42)
    assert await club.chips(BOB) == (1010, 0)


async def test_chips_on_a_table_cannot_be_given_away(club):
    await club.bet(await club.open(), ANN, 1000)
    with pytest.raises(ShortBalance):
        await club.economy.give(ANN, BOB, 1000, club.new_id())
    assert [await club.chips(ANN), await club.chips(BOB)] == [(0, 1000), (1000, 0)]


async def test_a_gift_during_a_losing_hand_is_kept(club):
    table = await club.open(LOSS)
    await club.deal(table, ANN)
    await club.economy.give(BOB, ANN, 1, club.new_id())
    await club.press(table, ANN)
    assert await club.chips(ANN) == (901, 0)


async def test_of_two_dailies_at_once_and_a_third_after_a_restart_one_pays(club):
    (refusal,) = await together(club.economy.claim_daily(ANN, 1), club.economy.claim_daily(ANN, 2))
    assert "You have had today's chips" in str(refusal)
    await club.restart()
    with pytest.raises(Refusal, match="You have had today's chips"):
        await club.economy.claim_daily(ANN, 3)
    assert await club.chips(ANN) == (1500, 0)


async def test_of_80_to_two_friends_from_100_one_arrives(club):
    await club.set(ANN, 100)
    (refusal,) = await together(club.economy.give(ANN, BOB, 80, 1), club.economy.give(ANN, CAT, 80, 2))
    assert isinstance(refusal, ShortBalance)
    assert sorted([(await club.chips(member)).free for member in (ANN, BOB, CAT)]) == [20, 1000, 1080]


async def test_two_openings_in_one_channel_make_one_table(club):
    (taken,) = await together(club.open(channel_id=5), club.open(channel_id=5))
    assert isinstance(taken, ChannelTaken)
    assert len(list(club.casino.sessions(GUILD))) == 1
