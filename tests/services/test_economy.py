"""Dailies, gifts, tips, breaks and a moderator's adjustments."""

import pytest
from msgspec.structs import replace

from bot.store.ledger import Kind
from domain.hand import Move
from domain.refusal import Refusal
from tests.services.club import ANN, BOB, GUILD, LOSS, MOD, OTHER_GUILD, WIN, abroad
from tests.services.fakes import DAY


async def test_the_daily_is_due_again_at_midnight_utc(club):
    assert await club.economy.claim_daily(ANN, club.new_id()) == (500, 1500)
    await club.wait(DAY / 2 - 1)
    with pytest.raises(Refusal, match="due 2026-01-06 00:00:00"):
        await club.economy.claim_daily(ANN, club.new_id())
    await club.wait(1)
    assert await club.economy.claim_daily(ANN, club.new_id()) == (500, 2000)


async def test_gifts_are_capped_by_the_day_and_a_refused_one_uses_none_of_the_cap(club):
    await club.set(ANN, 700)
    with pytest.raises(Refusal, match="Not enough chips"):
        await club.economy.give(ANN, BOB, 800, club.new_id())
    await club.set(ANN, 5000)
    await club.economy.give(ANN, BOB, 600, club.new_id())
    with pytest.raises(Refusal, match="you have 400 of that left"):
        await club.economy.give(ANN, BOB, 401, club.new_id())
    await club.economy.give(ANN, BOB, 400, club.new_id())
    await club.wait(DAY / 2)
    await club.economy.give(ANN, BOB, 1000, club.new_id())
    assert await club.chips(BOB) == (3000, 0)


async def test_what_a_server_has_turned_off_stays_off_after_a_restart(club):
    await club.casino.change_house(GUILD, lambda house: replace(house, transfers=False, daily=0))
    await club.restart()
    with pytest.raises(Refusal, match="Gifts are off"):
        await club.economy.give(ANN, BOB, 1, club.new_id())
    with pytest.raises(Refusal, match="no daily"):
        await club.economy.claim_daily(ANN, club.new_id())
    with pytest.raises(Refusal, match="to yourself"):
        await club.economy.give(abroad(ANN), abroad(ANN), 1, club.new_id())


async def test_tips_and_takings_come_only_from_free_chips(club):
    await club.bet(await club.open(), ANN, 900)
    await club.economy.tip(ANN, 40, club.new_id())
    with pytest.raises(Refusal, match="you have 60"):
        await club.economy.tip(ANN, 61, club.new_id())
    with pytest.raises(Refusal, match="Annika has only 60 to take"):
        await club.adjust(ANN, Kind.TAKE, 61)
    assert await club.adjust(ANN, Kind.TAKE, 60) == 0


async def test_double_lights_up_when_chips_arrive_mid_turn(club):
    table = await club.open(WIN)
    await club.deal(table, ANN, 600)
    assert Move.DOUBLE not in table.view().round.offered
    await club.economy.claim_daily(ANN, club.new_id())
    await club.settle()
    assert Move.DOUBLE in table.view().round.offered


async def test_a_break_cancels_undealt_bets_but_not_a_dealt_hand(club):
    dealt, waiting = await club.open(LOSS), await club.open()
    await club.deal(dealt, ANN)
    await club.bet(waiting, ANN, 300)
    await club.economy.take_break(ANN, 1, club.new_id())
    assert dealt.table.seats == waiting.table.seats == ()
    assert await club.chips(ANN) == (900, 0)


async def test_a_break_stops_a_bet_that_was_on_its_way(club):
    table = await club.open()
    bet = await club.casino.make_bet(table.table, ANN, club.new_id(), 100)
    await club.economy.take_break(ANN, 1, club.new_id())
    with pytest.raises(Refusal, match="on a break"):
        await table.play(bet, bet.ticket)


async def test_nothing_shortens_a_break(club):
    until = await club.economy.take_break(ANN, 3, club.new_id())
    assert await club.economy.take_break(ANN, 1, club.new_id()) == until
    await club.economy.end_season(MOD, 1, club.new_id())
    await club.wait(3 * DAY - 1)
    with pytest.raises(Refusal, match="on a break"):
        await club.casino.make_join(ANN, club.new_id())
    await club.wait(1)
    await club.bet(await club.open(), ANN)
    assert await club.chips(ANN) == (900, 100)


async def test_a_break_lasts_from_a_day_to_a_year(club):
    for days in 0, 366:
        with pytest.raises(Refusal, match="from 1 to 365 days"):
            await club.economy.take_break(ANN, days, club.new_id())


async def test_nothing_crosses_between_servers(club):
    foreign = await club.open(guild_id=OTHER_GUILD)
    await club.bet(foreign, abroad(ANN))
    await club.economy.claim_daily(ANN, club.new_id())
    await club.economy.take_break(ANN, 1, club.new_id())
    await club.economy.end_season(MOD, 1, club.new_id())
    assert await club.economy.claim_daily(abroad(ANN), club.new_id()) == (500, 1400)
    await club.bet(foreign, abroad(ANN), 200)
    assert await club.chips(abroad(ANN)) == (1300, 200)
    for guild_id, channel_id in (GUILD, foreign.place.channel_id), (OTHER_GUILD, 1):
        with pytest.raises(Refusal, match="That table has closed"):
            club.casino.by_id(guild_id, channel_id, foreign.place.table_id)
