"""What is forgotten, and when."""

import asyncio

import pytest

from bot.balances_csv import Balance
from bot.services.housekeeping import keep_house
from bot.store import overwrites, privacy, servers
from domain.house import House
from domain.refusal import Refusal
from tests.services.club import ANN, BOB, CAT, GUILD, MOD, WIN, abroad
from tests.services.fakes import DAY, Fault


async def sweep(club, after, owns=lambda _: True):
    """One pass of housekeeping, which ends when it goes to sleep."""

    async def stop(_):
        raise asyncio.CancelledError

    club.clock.time += after
    club.clock.sleep = stop
    with pytest.raises(asyncio.CancelledError):
        await keep_house(club.casino, owns)


async def remove(club):
    await club.database.write(servers.mark_removed, [GUILD], club.clock.now())


async def test_a_server_is_purged_whole_after_30_days_and_no_other_is_touched(club):
    await club.play(abroad(ANN), WIN)
    await sweep(club, after=40 * DAY)
    theirs = await club.dump()
    await club.play(ANN, WIN, WIN)
    await club.play(CAT, WIN)
    await club.economy.erase(CAT, club.new_id())
    await club.deal(await club.open(WIN), BOB)
    await club.economy.end_season(MOD, 1, club.new_id())
    await remove(club)

    await sweep(club, after=30 * DAY)
    assert await club.chips(BOB) == (900, 100)
    await sweep(club, after=1)
    theirs["servers"] = [row for row in theirs["servers"] if str(GUILD) not in row]
    assert await club.dump() | {"notes": []} == theirs
    assert club.casino.house(GUILD) == House()


async def test_a_server_is_not_purged_by_another_shard_nor_once_the_bot_is_back(club):
    await club.play(ANN, WIN)
    await remove(club)
    await sweep(club, after=31 * DAY, owns=lambda _: False)
    await club.database.write(servers.mark_removed, [GUILD], None)
    await sweep(club, after=31 * DAY)
    assert await club.chips(ANN) == (1100, 0)


async def test_a_purge_stops_with_the_books_balanced_if_the_bot_comes_back_during_it(club, monkeypatch):
    await club.import_(*(Balance(user_id, None, 5) for user_id in range(1, 300)))
    await club.deal(await club.open(WIN), ANN)
    await remove(club)
    purge_some = privacy.purge_some

    def and_come_back(connection, guild_id, now):
        servers.mark_removed(connection, [guild_id], None)
        return purge_some(connection, guild_id, now)

    monkeypatch.setattr(privacy, "purge_some", and_come_back)
    await sweep(club, after=31 * DAY)
    assert await club.rows("SELECT count(*) FROM accounts") == [(100,)]


async def test_interactions_imports_and_weeks_are_pruned_once_they_are_of_no_use(club):
    async def counts():
        return [
            len(rows) for name, rows in (await club.dump()).items() if name in ("interactions", "tallies", "imports")
        ]

    await club.play(ANN, WIN)
    await club.stage(Balance(1, None, 5))
    await sweep(club, after=15 * 60 - 1)
    assert await counts() == [4, 3, 1]
    await sweep(club, after=6 * 60)
    assert await counts() == [0, 3, 0]
    await sweep(club, after=7 * DAY)
    assert await club.rows("SELECT period FROM tallies ORDER BY period") == [("all",), ("season",)]


async def test_a_season_in_parts_that_is_cut_short_lets_no_chip_out_and_is_finished(club, monkeypatch):
    await club.import_(*(Balance(*member[1:], 5) for member in (ANN, BOB, CAT)))
    monkeypatch.setattr(overwrites, "APPLIED_AT_ONCE", 1)
    club.database.faults = [None, None, Fault.COMMIT_LOST]
    assert await club.economy.end_season(MOD, 1, club.new_id()) == 0
    assert await club.database.read(overwrites.waiting, GUILD) == 1
    with pytest.raises(Refusal, match="about to be reset"):
        await club.economy.give(CAT, ANN, 5, club.new_id())
    await club.restart()
    await sweep(club, after=0)
    assert [await club.chips(member) for member in (ANN, BOB, CAT)] == [(1000, 0)] * 3
    assert await club.rows("SELECT balance FROM standings ORDER BY balance") == [(5,), (5,), (5,)]


async def test_an_outage_only_puts_housekeeping_off(club, caplog):
    club.database.faults = [Fault.COMMIT_LOST]
    await sweep(club, after=0)
    assert "Housekeeping is put off" in caplog.text
