"""A table's wagers in the ledger, above all those that someone else's press brings on."""

import pytest

from bot.tables.store import history
from domain.game.hand import Move
from domain.game.wagers import WagerKind
from domain.refusal import Refusal
from domain.table.commands import Leave, Repeat
from tests.bot.harness import ANN, BOB, CAT, together

DOUBLE_THAT_WINS = "5S TD 6H 8D TC"


async def backed(harness, *backers, amount=100, cards=DOUBLE_THAT_WINS):
    """Ann's hand, dealt, with these members following it."""
    table = await harness.open(cards)
    await harness.bet(table, ANN)
    for member in backers:
        backing = await harness.bettors.make_back(table, member, ANN.user_id, amount, follows=True)
        await table.play(backing, harness.new_id())
    return table


async def net_tallies(harness):
    query = "SELECT name, hands, net FROM tallies JOIN accounts ON id = account_id WHERE period = 'all' ORDER BY id"
    return await harness.rows(query)


async def test_one_press_debits_each_backer_who_can_follow_and_leaves_the_others_flat(harness):
    table = await backed(harness, BOB, CAT, amount=400)
    await harness.deal(table, ANN)
    await harness.bet(await harness.open(), CAT, 201)
    await harness.press(table, ANN, Move.DOUBLE)
    assert [await harness.chips(member) for member in (ANN, BOB, CAT)] == [(1200, 0), (1800, 0), (1199, 201)]
    assert await net_tallies(harness) == [(ANN.name, 1, 200), (BOB.name, 0, 800), (CAT.name, 0, 400)]
    [played] = await harness.database.read(history.recent_rounds, table.table.recap.backers[1][0].account, None)
    assert (played.box, played.backer, played.record.behind[1].missed) == (0, 1, (0,))


async def test_a_double_that_its_player_cannot_pay_for_takes_nothing_from_the_backers(harness):
    table = await backed(harness, BOB)
    await harness.deal(table, ANN, 600)
    with pytest.raises(Refusal, match="Not enough chips"):
        await harness.press(table, ANN, Move.DOUBLE)
    assert [await harness.chips(ANN), await harness.chips(BOB)] == [(400, 600), (900, 100)]


async def test_a_backer_at_two_tables_with_chips_for_one_double_blocks_neither(harness):
    tables = [await backed(harness, BOB, amount=300) for _ in range(2)]
    for table in tables:
        await harness.deal(table, ANN)
    assert await together(*(harness.press(table, ANN, Move.DOUBLE) for table in tables)) == []
    assert [await harness.chips(ANN), await harness.chips(BOB)] == [(1400, 0), (1900, 0)]


async def test_a_double_chosen_ahead_whose_chips_have_gone_does_not_block_the_turn_before_it(harness):
    table = await harness.open("TS 5S 9D TH 6H 9H")
    await harness.bet(table, ANN)
    await harness.deal(table, BOB)
    await harness.press(table, BOB, Move.DOUBLE)
    await harness.bet(await harness.open(), BOB, 850)
    await harness.press(table, ANN)
    assert ([part.player.name for part in table.table.to_act], await harness.chips(BOB)) == ([BOB.name], (50, 950))


async def test_a_break_that_ends_one_turn_plays_the_double_chosen_for_the_next(harness):
    table = await harness.open("TS 5S 9D TH 6H 9H TC")
    await harness.bet(table, ANN)
    await harness.deal(table, BOB)
    await harness.press(table, BOB, Move.DOUBLE)
    await harness.privacy.take_break(ANN, 1, harness.new_id())
    assert await harness.chips(BOB) == (1200, 0)


async def test_a_break_hands_back_an_undealt_backing_and_stops_a_dealt_one_from_growing(harness):
    table = await backed(harness, BOB, CAT)
    await harness.privacy.take_break(BOB, 1, harness.new_id())
    await harness.deal(table, ANN)
    await harness.privacy.take_break(CAT, 1, harness.new_id())
    await harness.press(table, ANN, Move.DOUBLE)
    assert [await harness.chips(BOB), await harness.chips(CAT)] == [(1000, 0), (1100, 0)]
    with pytest.raises(Refusal, match="on a break"):
        await harness.bettors.make_back(table, BOB, ANN.user_id, 100, follows=True)


async def test_a_reset_waits_for_a_backers_dealt_stake(harness):
    table = await backed(harness, BOB)
    await harness.deal(table, ANN)
    await harness.set(BOB, 77)
    assert await harness.chips(BOB) == (900, 100)
    await harness.press(table, ANN, Move.DOUBLE)
    assert await harness.chips(BOB) == (77, 0)


async def test_an_erased_backer_leaves_no_trace_once_the_hand_is_paid(harness):
    table = await backed(harness, BOB)
    await harness.deal(table, ANN)
    await harness.privacy.erase(BOB, harness.new_id())
    await harness.press(table, ANN, Move.DOUBLE)
    stored = str(await harness.dump())
    assert (BOB.name in stored, str(BOB.user_id) in stored) == (False, False)
    assert await harness.rows("SELECT count(*) FROM plays") == [(1,)]


async def test_side_bets_are_held_refunded_and_counted_with_the_bet(harness):
    table = await harness.open("8S TD 8S TH")
    for leaves in True, False:
        await table.play(await harness.bettors.make_bet(table, ANN, 100, side={WagerKind.PAIRS: 10}), harness.new_id())
        assert (await harness.chips(ANN), await harness.faults()) == ((890, 110), [])
        if leaves:
            await table.play(Leave(ANN.user_id), harness.new_id())
    await harness.wait(50)
    assert (await harness.chips(ANN), await net_tallies(harness)) == ((1150, 0), [(ANN.name, 1, 150)])


@pytest.mark.parametrize("act", ["take_break", "erase"])
@pytest.mark.parametrize("how", ["sit", "bet", "back"])
async def test_nobody_joins_a_table_in_the_instant_of_a_break_or_an_erasure(harness, how, act):
    table, bettors = await backed(harness), harness.bettors
    command = await {
        "sit": lambda: bettors.make_sit(BOB),
        "bet": lambda: bettors.make_bet(table, BOB, 100),
        "back": lambda: bettors.make_back(table, BOB, ANN.user_id, 100, follows=False),
    }[how]()
    await getattr(harness.privacy, act)(BOB, *([1] if act == "take_break" else []), harness.new_id())
    with pytest.raises(Refusal):
        await table.play(command, harness.new_id())
    assert BOB.name not in str(await harness.rows("SELECT snapshot FROM tables"))


async def test_an_export_holds_the_members_part_of_a_table_and_an_erasure_takes_a_damaged_one_too(harness):
    table = await backed(harness, BOB)
    assert (await harness.exported(BOB))["open_tables"] == [
        {"table_id": str(table.place.table_id), "bets_behind": [100]}
    ]
    await harness.tamper("""UPDATE tables SET snapshot = replace(snapshot, '"betting"', '7')""")
    await harness.restart()
    assert (await harness.exported(BOB))["damaged_tables"] == [str(table.place.table_id)]
    await harness.privacy.erase(BOB, harness.new_id())
    assert str(BOB.user_id) not in str(await harness.dump())


async def test_a_bet_that_is_too_large_says_how_much_is_lacking(harness):
    table = await harness.play(ANN, "TH TS 6H 9S", amount=500)
    await harness.set(ANN, 200)
    with pytest.raises(Refusal, match="takes 300 more, and you have 200 free"):
        await harness.bet(table, ANN, Repeat.SAME)


@pytest.mark.parametrize("finds_out_by", ["a hint", "a refusal"])
async def test_a_move_is_recorded_as_short_of_chips_that_went_to_another_table(harness, finds_out_by):
    table = await harness.open("5S 6D 6H TD TC TH")
    await harness.deal(table, ANN)
    await harness.bet(await harness.open(), ANN, 850)
    if finds_out_by == "a hint":
        await table.decision(ANN.user_id)
        assert Move.DOUBLE not in table.private_view(ANN.user_id).moves
    else:
        with pytest.raises(Refusal, match="Not enough chips"):
            await harness.press(table, ANN, Move.DOUBLE)
        await harness.settle()
    assert Move.DOUBLE not in table.view().round.offered
    await harness.press(table, ANN, Move.HIT)
    [played] = await harness.database.read(history.recent_rounds, table.table.seats[0].player.account, None)
    assert played.record.short == (0,)
