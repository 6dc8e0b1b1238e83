"""Dailies, gifts, tips, breaks and a moderator's adjustments."""

import pytest
from msgspec.structs import replace

from bot.ledger.members import Party
from bot.ledger.postings import EntryKind
from domain.game.hand import Move
from domain.refusal import Refusal
from tests.bot.fakes import DAY
from tests.bot.harness import ANN, BOB, CAT, GUILD, LOSS, OTHER_GUILD, WIN, abroad


async def test_the_daily_is_due_again_at_midnight_utc(harness):
    assert await harness.daily(ANN) == (500, 1500)
    await harness.wait(DAY / 2 - 1)
    with pytest.raises(Refusal, match="due 2026-01-06 00:00:00"):
        await harness.economy.claim_daily(ANN, harness.new_id())
    await harness.wait(1)
    assert await harness.daily(ANN) == (583, 2083)


async def test_gifts_are_capped_by_the_day_and_a_refused_one_uses_none_of_the_cap(harness):
    await harness.set(ANN, 700)
    with pytest.raises(Refusal, match="Not enough chips"):
        await harness.give(ANN, BOB, 800)
    await harness.set(ANN, 5000)
    await harness.give(ANN, BOB, 600)
    with pytest.raises(Refusal, match="Annika has 400 of that left"):
        await harness.give(ANN, BOB, 401)
    await harness.give(ANN, BOB, 400)
    await harness.wait(DAY / 2)
    await harness.give(ANN, BOB, 1000)
    assert await harness.chips(BOB) == (3000, 0)


async def test_what_a_server_has_turned_off_stays_off_after_a_restart(harness):
    await harness.app.casinos.change(GUILD, lambda house: replace(house, transfers=False, daily=0))
    await harness.restart()
    with pytest.raises(Refusal, match="Gifts and stakes are off"):
        await harness.give(ANN, BOB, 1)
    with pytest.raises(Refusal, match="no daily"):
        await harness.economy.claim_daily(ANN, harness.new_id())
    with pytest.raises(Refusal, match="to yourself"):
        await harness.give(abroad(ANN), abroad(ANN), 1)


async def test_tips_and_takings_come_only_from_free_chips(harness):
    await harness.bet(await harness.open(), ANN, 900)
    await harness.economy.tip(ANN, 40, harness.new_id())
    with pytest.raises(Refusal, match="you have 60"):
        await harness.economy.tip(ANN, 61, harness.new_id())
    with pytest.raises(Refusal, match="Annika has only 60 to take"):
        await harness.adjust(ANN, EntryKind.TAKE, 61)
    assert await harness.adjust(ANN, EntryKind.TAKE, 60) == 0


async def test_double_lights_up_when_chips_arrive_mid_turn(harness):
    table = await harness.open(WIN)
    await harness.deal(table, ANN, 600)
    assert Move.DOUBLE not in table.view().round.offered
    await harness.economy.claim_daily(ANN, harness.new_id())
    await harness.settle()
    assert Move.DOUBLE in table.view().round.offered


async def test_a_break_cancels_undealt_bets_but_not_a_dealt_hand(harness):
    dealt, waiting = await harness.open(LOSS), await harness.open()
    await harness.deal(dealt, ANN)
    await harness.bet(waiting, ANN, 300)
    await harness.privacy.take_break(ANN, 1, harness.new_id())
    assert dealt.table.seats == waiting.table.seats == ()
    assert await harness.chips(ANN) == (900, 0)


async def test_a_break_stops_a_bet_that_was_on_its_way(harness):
    table = await harness.open()
    bet = await harness.bettors.make_bet(table, ANN, 100)
    await harness.privacy.take_break(ANN, 1, harness.new_id())
    with pytest.raises(Refusal, match="on a break"):
        await table.play(bet, harness.new_id())


async def test_nothing_shortens_a_break(harness):
    until = await harness.privacy.take_break(ANN, 3, harness.new_id())
    assert await harness.privacy.take_break(ANN, 1, harness.new_id()) == until
    await harness.end_season()
    await harness.wait(3 * DAY - 1)
    with pytest.raises(Refusal, match="on a break"):
        await harness.bettors.make_sit(ANN)
    await harness.wait(1)
    await harness.bet(await harness.open(), ANN)
    assert await harness.chips(ANN) == (900, 100)


async def test_a_break_lasts_from_a_day_to_a_year(harness):
    for days in 0, 366:
        with pytest.raises(Refusal, match="from 1 to 365 days"):
            await harness.privacy.take_break(ANN, days, harness.new_id())


async def test_nothing_crosses_between_servers(harness):
    foreign = await harness.open(casino_id=OTHER_GUILD)
    await harness.bet(foreign, abroad(ANN))
    await harness.economy.claim_daily(ANN, harness.new_id())
    await harness.privacy.take_break(ANN, 1, harness.new_id())
    await harness.end_season()
    assert await harness.daily(abroad(ANN)) == (500, 1400)
    await harness.bet(foreign, abroad(ANN), 200)
    assert await harness.chips(abroad(ANN)) == (1300, 200)
    for casino_id, channel_id in (GUILD, foreign.place.channel_id), (OTHER_GUILD, 1):
        with pytest.raises(Refusal, match="That table has closed"):
            harness.tables.by_id(casino_id, channel_id, foreign.place.table_id)


async def test_the_cap_covers_receiving_too(harness):
    await harness.give(ANN, CAT, 700)
    with pytest.raises(Refusal, match="Catrin can receive 300 more today"):
        await harness.give(BOB, CAT, 301)
    await harness.give(BOB, CAT, 300)
    await harness.wait(DAY / 2)
    await harness.give(BOB, CAT, 700)
    assert await harness.chips(CAT) == (2700, 0)


async def test_a_server_can_make_newcomers_wait_before_they_give(harness):
    await harness.app.casinos.change(GUILD, lambda settings: replace(settings, gift_after_days=3))
    old, new = Party(ANN, 0), Party(BOB, harness.clock.now())
    await harness.wait(3 * DAY - 1)
    await harness.economy.give(old, new, 1, harness.new_id())
    with pytest.raises(Refusal, match="give chips from 2026-01-08 12:00"):
        await harness.economy.give(new, old, 5, harness.new_id())
    await harness.wait(1)
    await harness.economy.give(new, old, 5, harness.new_id())
    assert await harness.chips(ANN) == (1004, 0)
