"""Deadlines, when the disk is slow, the wall clock is wrong or the table is late on the screen."""

import pytest

from bot.tables.registry import Retired
from bot.tables.table_clock import UNSEEN_SECONDS
from domain.table.commands import Close
from tests.bot.fakes import DAY
from tests.bot.harness import ANN, BOB, LOSS, MOD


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


async def dealt_but_not_shown(harness, **patience):
    table = await harness.open(LOSS)
    table.wait_until_shown(**patience)
    await harness.deal(table, ANN)
    return table


async def test_a_turns_clock_starts_when_the_turn_has_been_shown(harness):
    table = await dealt_but_not_shown(harness)
    await harness.wait(45)
    assert (table.is_mid_round, harness.audience.nudged) == (True, [])
    table.shown(table.view())
    assert (table.view().deadline, harness.audience.redrawn) == (harness.clock.now() + 30, [table])
    await harness.wait(10)
    table.shown(table.view())  # the new countdown, which is not put off again
    await harness.wait(19)
    assert table.is_mid_round
    await harness.wait(1)
    assert not table.is_mid_round


async def test_a_turn_that_is_shown_at_once_keeps_its_deadline(harness):
    table = await dealt_but_not_shown(harness)
    view = table.view()
    await harness.wait(1)
    table.shown(view)
    assert (table.view(), harness.audience.redrawn) == (view, [])


async def test_showing_an_earlier_view_starts_no_clock(harness):
    table = await harness.open(LOSS)
    table.wait_until_shown()
    earlier = table.view()
    await harness.deal(table, ANN)
    table.shown(earlier)
    await harness.wait(45)
    assert table.is_mid_round


async def test_a_turn_that_is_never_shown_still_ends(harness):
    table = await dealt_but_not_shown(harness)
    await harness.wait(UNSEEN_SECONDS + 29)
    assert table.is_mid_round
    await harness.wait(1)
    assert not table.is_mid_round


async def test_with_no_end_to_its_patience_a_table_plays_nobody_unseen(harness):
    table = await dealt_but_not_shown(harness, patience=None)
    await harness.wait(DAY)
    assert table.is_mid_round


@pytest.mark.parametrize("is_shown", [True, False])
async def test_a_closed_table_is_retired_once_it_has_been_shown_or_has_waited(harness, is_shown):
    table = await harness.open()
    await table.play(Close(MOD.user_id, moderator=True), harness.new_id())
    await harness.wait(UNSEEN_SECONDS - 1)
    assert await harness.stored(table)
    if is_shown:
        table.shown(table.view())
    await harness.wait(0 if is_shown else 1)
    await harness.settle()
    assert (await harness.stored(table), list(harness.tables.sessions())) == (None, [])
    assert harness.audience.heard[-1] == Retired(table)
