"""Deadlines, when the disk is slow or the wall clock is wrong."""

from tests.bot.harness import ANN, BOB, LOSS


def slow_next_commit(harness, seconds):
    save = harness.tables.commits.save

    async def slowly(change):
        harness.tables.commits.save = save
        harness.clock.time += seconds
        return await save(change)

    harness.tables.commits.save = slowly


async def test_a_turns_clock_starts_when_its_deal_has_been_saved(harness):
    table = await harness.open(LOSS)
    await harness.bet(table, ANN)
    slow_next_commit(harness, 35)
    await harness.wait(20)
    assert table.view().deadline == harness.clock.now() + 30
    await harness.wait(29)
    assert table.table.live_round
    await harness.wait(1)
    assert not table.table.live_round


async def test_a_slow_commit_does_not_lengthen_a_clock_that_was_running_already(harness):
    table = await harness.open(LOSS)
    await harness.deal(table, ANN)
    deadline = table.table.deadline
    slow_next_commit(harness, 5)
    await harness.bet(table, BOB)
    assert table.table.deadline == deadline


async def test_a_deadline_that_the_wall_clock_has_left_far_ahead_is_not_waited_for(harness):
    table = await harness.open(LOSS)
    await harness.bet(table, ANN)
    slow_next_commit(harness, -3600)
    await harness.deal(table, ANN, 200)
    await harness.wait(70)
    assert (table.table.round_number, table.table.live_round) == (1, None)
