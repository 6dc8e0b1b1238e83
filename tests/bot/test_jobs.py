"""What is forgotten, and when."""

import asyncio

import pytest

from bot.casinos import store as casinos
from bot.economy.files.rows import Balance
from bot.ledger.store import resets
from bot.privacy.store import erasure
from bot.runtime.background import Job
from domain.casino_settings import CasinoSettings
from domain.refusal import Refusal
from tests.bot.fakes import DAY, Fault, SomeShards
from tests.bot.harness import ANN, BOB, CAT, GUILD, PUSH, WIN, abroad


async def sweep(harness, after, owns=lambda _: True):
    """One run of every scheduled job."""
    harness.clock.time += after
    harness.runtime.shards = SomeShards(owns)
    for job in harness.app.jobs:
        await job.run_once()


async def remove(harness):
    await harness.database.write(casinos.mark_removed, GUILD, harness.clock.now())


async def test_a_server_is_purged_whole_after_30_days_and_no_other_is_touched(harness):
    await harness.play(abroad(ANN), WIN)
    await sweep(harness, after=40 * DAY)
    theirs = await harness.dump()
    await harness.play(ANN, WIN, WIN)
    await harness.play(CAT, WIN)
    await harness.privacy.erase(CAT, harness.new_id())
    await harness.deal(await harness.open(WIN), BOB)
    await harness.end_season()
    await remove(harness)

    await sweep(harness, after=30 * DAY)
    assert await harness.chips(BOB) == (900, 100)
    await sweep(harness, after=1)
    theirs["casinos"] = [row for row in theirs["casinos"] if str(GUILD) not in row]
    assert await harness.dump() | {"notes": []} == theirs | {"notes": []}
    assert harness.app.casinos.settings(GUILD) == CasinoSettings()


async def test_a_server_is_not_purged_by_another_shard_nor_once_the_bot_is_back(harness):
    await harness.play(ANN, WIN)
    await remove(harness)
    await sweep(harness, after=31 * DAY, owns=lambda _: False)
    await harness.database.write(casinos.mark_removed, GUILD, None)
    await sweep(harness, after=31 * DAY)
    assert await harness.chips(ANN) == (1100, 0)


async def test_a_purge_stops_with_the_books_balanced_if_the_bot_comes_back_during_it(harness, monkeypatch):
    await harness.import_(*(Balance(user_id, None, 5) for user_id in range(1, 300)))
    await harness.deal(await harness.open(WIN), ANN)
    await remove(harness)
    purge_some = erasure.purge_some

    def and_come_back(connection, casino_id, now):
        casinos.mark_removed(connection, casino_id, None)
        return purge_some(connection, casino_id, now)

    monkeypatch.setattr(erasure, "purge_some", and_come_back)
    await sweep(harness, after=31 * DAY)
    assert await harness.rows("SELECT count(*) FROM accounts") == [(100,)]


async def test_interactions_imports_and_weeks_are_pruned_once_they_are_of_no_use(harness):
    async def counts():
        stored = await harness.dump()
        return [len(stored[name]) for name in ("interactions", "tallies", "imports")]

    await harness.play(ANN, WIN)
    await harness.stage(Balance(1, None, 5))
    await sweep(harness, after=15 * 60 - 1)
    assert await counts() == [4, 3, 1]
    await sweep(harness, after=6 * 60)
    assert await counts() == [0, 3, 0]
    await sweep(harness, after=7 * DAY)
    assert await counts() == [0, 3, 0]
    await sweep(harness, after=9 * DAY)  # by when the week has ended in every time zone
    assert await harness.rows("SELECT period FROM tallies ORDER BY period") == [("all",), ("season",)]


async def test_a_season_in_parts_that_is_cut_short_lets_no_chip_out_and_is_finished(harness, monkeypatch):
    await harness.import_(*(Balance(*member[1:], 5) for member in (ANN, BOB, CAT)))
    for member in ANN, BOB, CAT:
        await harness.play(member, PUSH, amount=1)
    monkeypatch.setattr(resets, "APPLIED_AT_ONCE", 1)
    harness.database.faults = [None, None, Fault.COMMIT_LOST]
    assert await harness.end_season() == 0
    assert await harness.database.read(resets.waiting, GUILD) == 1
    with pytest.raises(Refusal, match="about to be reset"):
        await harness.give(CAT, ANN, 5)
    await harness.restart()
    await sweep(harness, after=0)
    assert [await harness.chips(member) for member in (ANN, BOB, CAT)] == [(1000, 0)] * 3
    assert await harness.rows("SELECT balance FROM standings ORDER BY balance") == [(5,), (5,), (5,)]


async def test_an_outage_only_puts_a_job_off(harness, caplog):
    harness.database.faults = [Fault.COMMIT_LOST]
    await sweep(harness, after=0)
    assert "is put off: the disk is away" in caplog.text


async def test_a_job_goes_on_after_a_bug(harness, caplog):
    runs = []

    async def work():
        runs.append(harness.clock.now())
        raise KeyError

    harness.runtime.background.spawn(Job("Counting", 60, work).repeat(harness.clock))
    for _ in range(3):
        await asyncio.sleep(0)
        await harness.wait(60)
    await harness.runtime.background.finish(0)
    assert len(runs) >= 3
    assert "Counting failed" in caplog.text
