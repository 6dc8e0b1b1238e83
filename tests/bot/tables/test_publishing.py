"""Every commit reaches the subscribers, with its events and its cause."""

import pytest

from bot.tables.updates import Changed
from domain.table.events import Cause, ChipsMoved, RoundSettled
from tests.bot.fakes import Fault
from tests.bot.harness import ANN, WIN


def last_change(harness):
    return [update for update in harness.audience.heard if isinstance(update, Changed)][-1]


async def test_a_press_is_published_with_its_interaction(harness):
    table = await harness.open(WIN)
    await harness.bet(table, ANN, interaction_id=42)
    change = last_change(harness)
    assert (change.session, change.request) == (table, 42)
    assert [event.free for event in change.events if isinstance(event, ChipsMoved)] == [-100]


async def test_a_clocks_settlement_is_published_with_no_interaction(harness):
    await harness.deal(await harness.open(WIN), ANN)
    await harness.wait(31)
    change = last_change(harness)
    assert change.request is None
    assert any(isinstance(event, RoundSettled) for event in change.events)


async def test_a_change_made_from_outside_the_table_is_published_with_its_events(harness):
    await harness.bet(await harness.open(WIN), ANN)
    await harness.privacy.take_break(ANN, 1, harness.new_id())
    assert [event.cause for event in last_change(harness).events if isinstance(event, ChipsMoved)] == [Cause.REFUND]


async def test_a_subscriber_that_fails_does_not_fail_the_press(harness, caplog):
    table = await harness.open(WIN)
    harness.tables.subscribe(lambda _: 1 / 0)
    await harness.bet(table, ANN)
    assert await harness.chips(ANN) == (900, 100)
    assert "A subscriber failed" in caplog.text


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_a_change_from_outside_that_is_tried_twice_is_published_once(harness):
    await harness.bet(await harness.open(WIN), ANN)
    harness.database.faults.append(Fault.BEFORE_COMMIT)
    await harness.privacy.take_break(ANN, 1, harness.new_id())
    assert [event.cause for event in last_change(harness).events] == [Cause.REFUND]
