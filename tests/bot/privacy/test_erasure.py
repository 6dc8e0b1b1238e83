"""Erasing a member leaves no trace of them, and is no way round any limit."""

import pytest

from bot.economy.files.rows import Balance
from bot.ledger.postings import EntryKind
from bot.privacy.store import export
from bot.tables.snapshots import TABLES
from domain.refusal import Refusal
from domain.table.commands import Close
from tests.bot.fakes import DAY
from tests.bot.harness import ANN, BOB, CAT, LOSS, WIN, abroad, together
from tests.bot.tournaments.nights import Nights


async def traces(harness, member):
    marks = str(member.user_id), member.name, "Nickname"
    return [name for name, rows in (await harness.dump()).items() if any(mark in str(rows) for mark in marks)]


async def erase(harness, member=ANN):
    await harness.privacy.erase(member, harness.new_id())


async def test_no_trace_is_left_in_any_table_or_snapshot(harness):
    await harness.play(ANN, WIN)
    await (await harness.play(ANN, WIN)).play(Close(ANN.user_id, moderator=False), harness.new_id())
    await harness.open(opener=ANN, guests=(ANN.user_id, BOB.user_id))
    await harness.end_season(ANN, 1)
    await harness.adjust(ANN, EntryKind.GIVE, 5, reason="Annika won the quiz")
    await harness.give(ANN, BOB, 5)
    await harness.stage(Balance(*ANN[1:], 6))
    await Nights(harness).start([ANN, BOB, CAT])
    await harness.open(first_bet=await harness.bettors.make_bet(None, ANN, 100, "Nickname"))
    assert await traces(harness, ANN) == ["accounts", "actors", "entries", "imports", "tables", "tournaments"]

    await erase(harness)
    assert await traces(harness, ANN) == []
    assert not any(ANN.name in repr(session.table) for session in harness.tables.sessions() if session.is_open)
    assert await harness.chips(BOB) == (1005, 0)


async def test_a_player_erased_mid_hand_stands_and_gains_no_history_by_it(harness):
    table = await harness.open("9C TH TS 8C 9H 7S")
    await harness.bet(table, BOB)
    await harness.deal(table, ANN)
    slower = await harness.open("9C TH TS 8C 9H 7S")
    await harness.bet(slower, BOB)
    await harness.deal(slower, ANN)
    await harness.adjust(ANN, EntryKind.SET, 5, reason="Annika asked")
    await erase(harness)
    assert await traces(harness, ANN) == []
    await harness.press(table, BOB)
    assert [net for _, net in table.table.recap.nets] == [0, 100]
    with_history = "SELECT account_id FROM plays UNION SELECT account_id FROM tallies"
    assert await harness.rows(with_history) == [(1,)]
    await harness.press(slower, BOB)
    assert await harness.rows(with_history) == [(1,)]
    assert await harness.rows("SELECT id, balance FROM accounts WHERE user_id IS NULL") == [(2, 0)]
    assert await traces(harness, ANN) == []


async def test_a_bet_that_was_on_its_way_does_not_seat_an_erased_member(harness):
    table = await harness.open()
    bet = await harness.bettors.make_bet(table, ANN, 100)
    await erase(harness)
    with pytest.raises(Refusal, match="Not enough chips"):
        await table.play(bet, harness.new_id())
    assert await traces(harness, ANN) == []


async def test_there_are_no_fresh_starting_chips_until_the_next_season(harness):
    await harness.play(ANN, WIN)
    await erase(harness)
    with pytest.raises(Refusal, match="you have 0"):
        await harness.bet(await harness.open(), ANN)
    await erase(harness)
    await harness.wait(1)
    await harness.end_season()
    assert await harness.chips(ANN) == (1000, 0)


async def test_there_is_no_second_daily_and_no_early_end_to_a_break(harness):
    await harness.economy.claim_daily(ANN, harness.new_id())
    await harness.privacy.take_break(ANN, 2, harness.new_id())
    await erase(harness)
    await harness.import_(Balance(*ANN[1:], 5000), Balance(*BOB[1:], 5))
    with pytest.raises(Refusal, match="You have had today's chips"):
        await harness.economy.claim_daily(ANN, harness.new_id())
    await harness.wait(DAY)
    assert await harness.daily(ANN) == (500, 500)
    with pytest.raises(Refusal, match="on a break"):
        await harness.bet(await harness.open(), ANN)


async def test_the_same_person_keeps_their_data_in_another_server(harness):
    await harness.play(ANN, WIN)
    await harness.play(abroad(ANN), WIN)
    before = await harness.exported(abroad(ANN))
    await erase(harness)
    assert await harness.exported(abroad(ANN)) == before
    assert [line["amount"] for line in before["ledger"]] == [1000, -100, 200]
    assert set(await harness.exported(ANN)) == {"server_id", "user_id", "erased"}


async def test_a_long_history_is_exported_whole_a_part_at_a_time(harness, monkeypatch):
    monkeypatch.setattr(export, "_ROWS_AT_ONCE", 2)
    await harness.play(ANN, WIN, LOSS, WIN)
    sizes, read = [], harness.database.read

    async def watched(*arguments):
        sizes.append(len(found := await read(*arguments)))
        return found

    monkeypatch.setattr(harness.database, "read", watched)
    data = await harness.exported(ANN)
    assert [played["cards"] for played in data["rounds"]] == [WIN, LOSS, WIN]
    assert [line["amount"] for line in data["ledger"]] == [1000, -100, 200, -100, -100, 200]
    assert max(sizes[1:]) == 2


async def test_a_refused_bet_stores_nothing_about_an_erased_member(harness):
    await harness.play(ANN, WIN)
    await erase(harness)
    with pytest.raises(Refusal, match="Not enough chips"):
        await harness.bet(await harness.open(), ANN, 250)
    assert str(ANN.user_id) not in str(await harness.dump())


async def test_a_moderators_reason_that_mentions_the_member_goes_too(harness):
    await harness.adjust(BOB, EntryKind.GIVE, 5, reason=f"for beating <@{ANN.user_id}>")
    await erase(harness)
    assert str(ANN.user_id) not in str(await harness.dump())


async def test_exports_are_made_one_at_a_time_and_only_a_few_in_a_row(harness):
    assert len(await together(*(harness.exported(ANN) for _ in range(50)))) == 49
    for _ in range(2):
        await harness.exported(ANN)
    with pytest.raises(Refusal, match="Try again"):
        await harness.exported(ANN)


async def test_an_erasure_or_a_break_reads_only_that_members_tables(harness, monkeypatch):
    own, *others = [await harness.open() for _ in range(4)]
    await harness.bet(own, ANN)
    for table in others:
        await harness.bet(table, BOB)
    read, decode = set(), TABLES.decode
    monkeypatch.setattr(TABLES, "decode", lambda snapshot, row_id: read.add(row_id) or decode(snapshot, row_id))
    await harness.privacy.take_break(ANN, 1, harness.new_id())
    await erase(harness)
    assert read == {own.place.table_id}
