"""Erasing a member leaves no trace of them, and is no way round any limit."""

import pytest

from bot.balances_csv import Balance
from bot.store import privacy
from bot.store.ledger import Kind
from domain.refusal import Refusal
from domain.table.commands import Close, Start
from domain.table.state import Night
from tests.services.club import ANN, BOB, CAT, MOD, WIN, abroad
from tests.services.fakes import DAY


async def traces(club, member):
    marks = str(member.user_id), member.name, "Nickname"
    return [name for name, rows in (await club.dump()).items() if any(mark in str(rows) for mark in marks)]


async def erase(club, member=ANN):
    await club.economy.erase(member, club.new_id())


async def test_no_trace_is_left_in_any_table_or_snapshot(club):
    await club.play(ANN, WIN)
    await (await club.play(ANN, WIN)).play(Close(ANN.user_id, moderator=False), club.new_id())
    await club.open(opener=ANN, guests=(ANN.user_id, BOB.user_id))
    await club.economy.end_season(ANN, 1, club.new_id())
    await club.adjust(ANN, Kind.GIVE, 5, reason="Annika won the quiz")
    await club.economy.give(ANN, BOB, 5, club.new_id())
    await club.stage(Balance(*ANN[1:], 5))
    night = await club.open(night=Night(3, 500))
    for member in ANN, BOB, CAT:
        await night.play(await club.casino.make_join(member, club.new_id()), club.new_id())
    await night.play(Start(ANN.user_id), club.new_id())
    await club.open(first_bet=await club.casino.make_bet(None, ANN, club.new_id(), 100, "Nickname"))
    assert await traces(club, ANN) == ["accounts", "actors", "entries", "tables", "imports"]

    await erase(club)
    assert await traces(club, ANN) == []
    assert not any(ANN.name in repr(session.table) for session in club.casino.sessions() if session.is_open)
    assert await club.chips(BOB) == (1005, 0)


async def test_a_player_erased_mid_hand_stands_and_gains_no_history_by_it(club):
    table = await club.open("9C TH TS 8C 9H 7S")
    await club.bet(table, BOB)
    await club.deal(table, ANN)
    slower = await club.open("9C TH TS 8C 9H 7S")
    await club.bet(slower, BOB)
    await club.deal(slower, ANN)
    await club.adjust(ANN, Kind.SET, 5, reason="Annika asked")
    await erase(club)
    assert await traces(club, ANN) == []
    await club.press(table, BOB)
    assert [net for _, net in table.table.recap.nets] == [0, 100]
    with_history = "SELECT account_id FROM plays UNION SELECT account_id FROM tallies"
    assert await club.rows(with_history) == [(1,)]
    await club.press(slower, BOB)
    assert await club.rows(with_history) == [(1,)]
    assert await club.rows("SELECT id, balance FROM accounts WHERE user_id IS NULL") == [(2, 0)]
    assert await traces(club, ANN) == []


async def test_a_bet_that_was_on_its_way_does_not_seat_an_erased_member(club):
    table = await club.open()
    bet = await club.casino.make_bet(table.table, ANN, club.new_id(), 100)
    await erase(club)
    with pytest.raises(Refusal, match="Not enough chips"):
        await table.play(bet, bet.ticket)
    assert await traces(club, ANN) == []


async def test_there_are_no_fresh_starting_chips_until_the_next_season(club):
    await club.play(ANN, WIN)
    await erase(club)
    with pytest.raises(Refusal, match="you have 0"):
        await club.bet(await club.open(), ANN)
    await erase(club)
    await club.wait(1)
    await club.economy.end_season(MOD, 1, club.new_id())
    assert await club.chips(ANN) == (1000, 0)


@pytest.mark.parametrize("imported", [False, True])
async def test_there_is_no_second_daily_and_no_early_end_to_a_break(club, imported):
    await club.economy.claim_daily(ANN, club.new_id())
    await club.economy.take_break(ANN, 2, club.new_id())
    await erase(club)
    if imported:
        await club.import_(Balance(*ANN[1:], 5000))
    with pytest.raises(Refusal, match="You have had today's chips"):
        await club.economy.claim_daily(ANN, club.new_id())
    await club.wait(DAY)
    assert await club.economy.claim_daily(ANN, club.new_id()) == (500, 5500 if imported else 500)
    with pytest.raises(Refusal, match="on a break"):
        await club.bet(await club.open(), ANN)


async def test_the_same_person_keeps_their_data_in_another_server(club):
    await club.play(ANN, WIN)
    await club.play(abroad(ANN), WIN)
    before = await club.database.read(privacy.export, abroad(ANN))
    await erase(club)
    assert await club.database.read(privacy.export, abroad(ANN)) == before
    assert [line["amount"] for line in before["ledger"]] == [1000, -100, 200]
    assert set(await club.database.read(privacy.export, ANN)) == {"server_id", "user_id", "erased"}
