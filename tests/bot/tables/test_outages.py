"""When the database fails, the player is told the truth, and memory never runs ahead of the disk."""

import asyncio
import contextlib
import sqlite3

import pytest
from msgspec.structs import replace

from bot.app import App
from bot.db.migrate import migrate
from bot.errors import StorageError
from bot.tables.session import RETRY_SECONDS
from domain.game.hand import Move
from domain.refusal import Refusal
from domain.table.state import BETTING_SECONDS
from tests.bot.fakes import Fault
from tests.bot.harness import ANN, BOB, GUILD, LOSS, WIN, Harness, together


@pytest.fixture
async def impatient(sqlite_url):
    harness = Harness(sqlite_url, patience=0.1)
    await migrate(harness.database)
    await harness.found()
    yield harness
    await harness.close()


async def test_a_lost_commit_changes_nothing_and_can_be_tried_again(harness):
    table = await harness.open(WIN)
    await harness.deal(table, ANN)
    harness.database.faults = [Fault.COMMIT_LOST]
    with pytest.raises(StorageError) as failure:
        await harness.press(table, ANN)
    assert not failure.value.uncertain
    assert table.table.live_round
    await harness.press(table, ANN)
    assert await harness.chips(ANN) == (1100, 0)


async def test_a_commit_that_landed_is_found_out_and_paid_once(harness):
    table = await harness.open(WIN)
    await harness.deal(table, ANN)
    harness.database.faults = [Fault.COMMIT_LANDED]
    await harness.press(table, ANN)
    assert not table.table.live_round
    assert await harness.chips(ANN) == (1100, 0)


async def test_an_outcome_that_cannot_be_found_out_is_called_uncertain_and_looked_up_later(harness):
    table = await harness.open(WIN)
    await harness.deal(table, ANN)
    harness.database.faults = [Fault.COMMIT_LANDED, Fault.COMMIT_LOST]
    with pytest.raises(StorageError) as failure:
        await harness.press(table, ANN)
    assert failure.value.uncertain
    await harness.wait(RETRY_SECONDS)
    assert not table.table.live_round
    assert harness.audience.redrawn == [table]


async def test_another_writers_version_is_not_taken_for_a_lost_commit(harness):
    table = await harness.open()
    await harness.bet(table, ANN)
    bet = await harness.bettors.make_bet(table, BOB, 100)
    await App(harness.runtime).privacy.take_break(ANN, 1, harness.new_id())
    harness.database.faults = [Fault.COMMIT_LOST]
    with pytest.raises(StorageError) as failure:
        await table.play(bet, harness.new_id())
    assert not failure.value.uncertain
    assert await harness.chips(BOB) == (1000, 0)


@pytest.mark.parametrize("faults", [[Fault.COMMIT_LANDED], [Fault.COMMIT_LANDED, Fault.COMMIT_LOST]])
async def test_a_table_whose_opening_seemed_to_fail_is_played_out(harness, faults):
    bet = await harness.bettors.make_bet(None, ANN, 100)
    harness.database.faults = list(faults)
    with contextlib.suppress(StorageError):
        await harness.open(WIN, first_bet=bet)
    await harness.wait(RETRY_SECONDS + BETTING_SECONDS + 30)
    assert await harness.chips(ANN) == (1100, 0)


async def test_a_clock_that_runs_out_in_an_outage_starts_afresh_after_it(harness):
    table = await harness.open(LOSS)
    await harness.deal(table, ANN)
    harness.database.faults = [Fault.COMMIT_LOST] * 3
    await harness.wait(30 + 2 * RETRY_SECONDS + 29)
    assert table.table.live_round
    await harness.wait(1)
    assert await harness.chips(ANN) == (900, 0)


async def test_a_break_that_seemed_to_fail_still_frees_the_seat(harness):
    table = await harness.open()
    await harness.bet(table, ANN)
    harness.database.faults = [Fault.COMMIT_LANDED]
    with pytest.raises(StorageError):
        await harness.privacy.take_break(ANN, 1, harness.new_id())
    assert table.table.seats == ()


@pytest.mark.parametrize(("fault", "daily"), [(Fault.COMMIT_LANDED, 7), (Fault.COMMIT_LOST, 500)])
async def test_the_settings_in_memory_are_those_on_disk(harness, fault, daily):
    harness.database.faults = [fault]
    with pytest.raises(StorageError):
        await harness.app.casinos.change(GUILD, lambda house: replace(house, daily=7))
    assert harness.app.casinos.settings(GUILD).daily == daily


async def test_a_locked_database_takes_nothing_until_it_is_free(impatient):
    harness = impatient
    table = await harness.open("5H TS 4H 7S 2D 3D")
    await harness.deal(table, ANN)
    with contextlib.closing(sqlite3.connect(harness.database.file)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked") as failure:
            await harness.press(table, ANN, Move.HIT)
        assert not failure.value.uncertain
        assert await harness.chips(ANN) == (900, 100)
    await harness.press(table, ANN, Move.HIT)
    assert table.table.round.boxes[0].hands[0].cards == ("5H", "4H", "2D")


async def test_a_full_database_loses_no_chip(impatient):
    harness = impatient
    table = await harness.open()
    await harness.tamper("PRAGMA max_page_count = 1")  # which SQLite raises to the pages in use
    with pytest.raises(StorageError, match="full"):
        for amount in range(1, 1000):
            await harness.bet(table, ANN, amount)
    assert table.table.seats[0].staked == amount - 1
    assert await harness.chips(ANN) == (1001 - amount, amount - 1)
    await harness.bet(table, ANN, 1000)  # the limit went with the failed connection
    assert (await harness.chips(ANN), await harness.faults()) == ((0, 1000), [])


async def test_a_dropped_postgres_connection_is_ridden_out(postgres_url):
    harness = Harness(postgres_url)
    await migrate(harness.database)
    await harness.found()
    table = await harness.open(WIN)
    await harness.deal(table, ANN)
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    assert (True,) in await harness.rows(f"SELECT pg_terminate_backend(pid) {others} AND usename = current_user")
    await harness.press(table, ANN)
    assert await harness.chips(ANN) == (1100, 0)
    await harness.close()


async def test_a_press_that_is_cancelled_on_its_way_to_the_disk_is_not_paid_twice(harness):
    table = await harness.open(WIN)
    await harness.deal(table, ANN)
    first = asyncio.create_task(harness.press(table, ANN))
    second = asyncio.create_task(harness.press(table, ANN))
    asyncio.get_running_loop().call_soon(first.cancel)
    (refusal,) = await together(second)
    assert isinstance(refusal, Refusal)
    assert await harness.chips(ANN) == (1100, 0)


async def test_a_table_whose_clock_keeps_failing_is_refunded_and_closed(harness):
    def jammed(shoe):
        raise RuntimeError("a fault in the game")

    table = await harness.open()
    await harness.bet(table, ANN)
    harness.runtime.shuffle = jammed
    await harness.wait(BETTING_SECONDS)
    assert table.is_open
    await harness.wait(3 * (BETTING_SECONDS + RETRY_SECONDS))
    assert not table.is_open
    assert await harness.chips(ANN) == (1000, 0)
