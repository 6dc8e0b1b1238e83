"""Every commit reaches the subscribers, with its events and its cause."""

import pytest
from msgspec.structs import replace

from bot.ledger.store import accounts
from bot.tables.registry import Changed
from domain.table.commands import Sit
from domain.table.events import Cause, ChipsMoved, RoundSettled
from domain.table.state import Player
from tests.bot.fakes import Fault
from tests.bot.harness import ANN, GUILD, WIN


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


async def test_a_seats_chips_follow_its_players_bets_and_wins_at_another_table(harness):
    here, there = await harness.open(), await harness.open(WIN)
    await here.play(Sit(Player(ANN.user_id, await open_account(harness, ANN), ANN.name)))
    await harness.deal(there, ANN, 300)
    await harness.settle()
    assert here.view().seats[0].chips == 700
    await harness.press(there, ANN)
    await harness.settle()
    assert here.view().seats[0].chips == 1300


async def test_a_seats_chips_do_not_give_away_a_result_that_another_table_is_still_to_show(harness):
    await harness.app.casinos.change(GUILD, lambda settings: replace(settings, reveal=True))
    here, there = await harness.open(), await harness.open(WIN)
    await here.play(Sit(Player(ANN.user_id, await open_account(harness, ANN), ANN.name)))
    await harness.deal(there, ANN, 300)
    await harness.settle()
    await harness.press(there, ANN)
    await harness.settle()
    assert here.view().seats[0].chips == 700
    await harness.wait(there.reveal_left())
    assert here.view().seats[0].chips == 1300


async def open_account(harness, member):
    return (await harness.database.write(accounts.open_account, member, harness.clock.now())).id
