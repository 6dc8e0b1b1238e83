"""Many tables' changes in one transaction, and the version check on each."""

import asyncio

import pytest

from bot.coach.store import member_record
from bot.errors import Duplicate
from bot.ledger.postings import ShortBalance
from bot.tables.changes import Conflict, TableChange
from bot.tables.store import saving
from domain.table import apply
from domain.table.events import Cause, ChipsMoved
from tests.bot.harness import ANN, BOB, CAT, WIN, together


async def bet_change(harness, session, member, amount=100):
    bet = await harness.bettors.make_bet(session, member, amount)
    table, events = apply(session.table, bet, harness.runtime.context())
    return TableChange(session.place, session.version, table, events, harness.clock.now(), harness.new_id())


async def test_one_members_hands_at_several_tables_are_settled_by_one_commit(harness):
    sessions = [await harness.open(WIN) for _ in range(5)]
    for session in sessions:
        await harness.deal(session, ANN)
    await harness.settle()
    before = harness.database.commits
    assert await together(*(harness.press(session, ANN) for session in sessions)) == []
    assert harness.database.commits == before + 1
    record = await harness.database.read(member_record, ANN, 0)
    assert (record.chips, record.tally.best_streak) == ((1500, 0), 5)


async def test_a_bad_change_does_not_fail_its_neighbours(harness):
    sessions = [await harness.open() for _ in range(7)]
    first, short, stale, repeated, overflowing, malformed, last = [await bet_change(harness, s, ANN) for s in sessions]
    changes = [
        first,
        await bet_change(harness, sessions[1], ANN, 5000),
        stale._replace(version=9),
        repeated._replace(interaction_id=sessions[0].place.table_id),
        overflowing._replace(events=[ChipsMoved(1, Cause.SETTLEMENT, 2**63, 0)]),
        malformed._replace(events=[*short.events, *malformed.events]),
        last,
    ]
    failures = await together(*map(harness.tables.commits.save, changes))
    assert [type(failure) for failure in failures[:3]] == [ShortBalance, Conflict, Duplicate]
    assert [(await harness.stored(session)).version for session in sessions] == [2, 1, 1, 1, 1, 1, 2]
    assert len(failures) == 5
    assert await harness.chips(ANN) == (800, 200)


@pytest.mark.parametrize(("amount", "taken"), [(100, 8), (300, 3)])
async def test_many_bets_in_one_group_are_taken_as_far_as_the_balance_goes(harness, amount, taken):
    changes = [await bet_change(harness, await harness.open(), ANN, amount) for _ in range(8)]
    failures = await together(*map(harness.tables.commits.save, changes))
    assert [type(failure) for failure in failures] == [ShortBalance] * (8 - taken)
    assert await harness.chips(ANN) == (1000 - taken * amount, taken * amount)


async def test_of_two_changes_to_one_table_in_one_group_the_second_conflicts(harness):
    session = await harness.open()
    changes = [await bet_change(harness, session, member) for member in (ANN, BOB)]
    (failure,) = await together(*map(harness.tables.commits.save, changes))
    assert isinstance(failure, Conflict)
    assert [await harness.chips(ANN), await harness.chips(BOB)] == [(900, 100), (1000, 0)]


async def test_of_two_real_writers_one_passes_the_version_check(harness, database):
    session = await harness.open()
    ours, theirs = [await bet_change(harness, session, member) for member in (ANN, BOB)]
    verdicts = await asyncio.gather(harness.database.write(saving.save, [ours]), database.write(saving.save, [theirs]))
    assert sorted(isinstance(verdict, Conflict) for (verdict,) in verdicts) == [False, True]
    await harness.bet(session, CAT)  # the session, which saw neither, catches up
    assert len(session.table.bettors) == 2


async def test_two_real_writers_cannot_spend_the_same_chips(harness, database):
    ours, theirs = [await bet_change(harness, await harness.open(), ANN, 1000) for _ in range(2)]
    verdicts = await asyncio.gather(harness.database.write(saving.save, [ours]), database.write(saving.save, [theirs]))
    assert sorted(isinstance(verdict, ShortBalance) for (verdict,) in verdicts) == [False, True]


async def test_a_change_that_raises_is_undone(harness):
    session = await harness.open()
    change = await bet_change(harness, session, ANN)

    def save_and_fail(connection):
        saving.save(connection, [change])
        raise KeyError

    with pytest.raises(KeyError):
        await harness.database.write(save_and_fail)
    assert (await harness.chips(ANN), (await harness.stored(session)).version) == ((1000, 0), 1)
