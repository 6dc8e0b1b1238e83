import asyncio
import logging
import shutil
import sqlite3
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.db import installation, sqlite_files
from bot.db.database import Database
from bot.db.migrate import copied_schemas, migrate
from bot.db.urls import database_url
from bot.hosting.backups import Backups, backups_of
from bot.hosting.leftovers import DAYS_KEPT, age_out
from bot.settings import Settings, load_settings
from tests.bot.cli.test_books import running
from tests.bot.harness import ANN, WIN

MONDAY = datetime(2026, 1, 5, 12, tzinfo=UTC)


def day(number):
    return (MONDAY + timedelta(number)).timestamp()


@pytest.fixture
async def database(sqlite_url):
    database = Database(database_url(sqlite_url))
    await migrate(database)
    yield database
    await database.close()


@pytest.fixture
def backups(database, tmp_path):
    return Backups(database, tmp_path / "safe" / "backups")


async def ages(backups, today):
    return [((MONDAY + timedelta(today)).date() - made).days for made in await backups.by_day()]


def names(backups):
    return sorted(file.name for file in backups.folder.glob("[!.]*"))


def pretend(backups, days):
    """As if these had been made, which is quicker."""
    backups.folder.mkdir(parents=True, exist_ok=True)
    for number in days:
        (backups.folder / f"holecard-daily-{(MONDAY + timedelta(number)).date()}.db").write_bytes(b"0" * 1000)


async def test_one_is_made_a_day_with_what_is_still_in_the_wal_file(backups, database):
    await database.write(installation.write, "note", "kept")
    await backups.make_if_due(day(0))
    await database.write(installation.write, "note", "later")
    await backups.make_if_due(day(0) + 3600)

    (file,) = (await backups.by_day()).values()
    assert names(backups) == ["holecard-daily-2026-01-05.db"]
    assert file.stat().st_mode & 0o077 == 0
    assert sqlite3.connect(file).execute("SELECT value FROM notes WHERE name = 'note'").fetchall() == [("kept",)]


async def test_seven_daily_and_four_weekly_are_kept_and_none_is_five_weeks_old(backups):
    for today in range(3, 48):
        await backups.make_if_due(day(today))
        if today >= 38:
            found = await ages(backups, today)
            assert found[-7:] == [6, 5, 4, 3, 2, 1, 0]
            assert [age // 7 for age in found[:-7]] == [4, 3, 2, 1]


@pytest.mark.parametrize("error", [365, -365])
async def test_a_clock_that_is_wrong_for_a_while_costs_one_backup_at_most(backups, error):
    await backups.make_if_due(day(0))
    pretend(backups, [7, 14, 21, *range(28, 35)])
    before = set(names(backups))
    await backups.make_if_due(day(34 + error))
    assert len(before - set(names(backups))) <= 1
    for today in range(35, 45):
        await backups.make_if_due(day(today))
    assert 0 <= min(await ages(backups, 44)) <= max(await ages(backups, 44)) < 35


async def test_a_second_installation_in_the_folder_displaces_nothing(backups, tmp_path):
    other = Database(database_url(f"sqlite:///{tmp_path}/elsewhere/holecard.db"))
    await migrate(other)
    await backups.make_if_due(day(0))
    for today in range(1, 13):
        await Backups(other, backups.folder).make_if_due(day(today))
    await backups.make_if_due(day(12))
    assert (await ages(backups, 12), len(await Backups(other, backups.folder).by_day())) == ([12, 0], 8)
    await other.close()


async def test_an_empty_database_does_not_take_over_an_earlier_releases_backups(backups):
    pretend(backups, range(11))
    before = set(names(backups))
    await backups.make_if_due(day(11))
    assert before < set(names(backups))
    assert "holecard-daily-2026-01-16.db" not in names(backups)


async def test_they_keep_within_the_room_that_they_are_given(database, tmp_path):
    backups = Backups(database, tmp_path / "backups")
    await backups.make_if_due(day(0))
    size = (await backups.by_day())[MONDAY.date()].stat().st_size
    backups = Backups(database, backups.folder, most_bytes=int(2.5 * size))
    for today in 1, 2, 3:
        await backups.make_if_due(day(today))
    assert await ages(backups, 3) == [1, 0]


async def test_a_nearly_full_disk_gets_no_backup_and_keeps_the_last(backups, monkeypatch, caplog):
    for today in range(3):
        await backups.make_if_due(day(today))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
    await backups.make_if_due(day(3))
    assert (await ages(backups, 3), "too little room" in caplog.text) == ([1], True)


async def test_other_files_in_the_folder_stay_and_an_interrupted_copy_goes(backups):
    theirs = {"holecard-2020-01-01.db", "other-daily-2020-01-01.db", "2020-01-01.db", "holecard-daily-20200101.db"}
    backups.folder.mkdir(parents=True)
    for name in (*theirs, "holecard-daily-2020-01-01.db.partial"):
        (backups.folder / name).touch()
    await backups.make_if_due(day(0))
    assert set(names(backups)) == {*theirs, "holecard-daily-2026-01-05.db"}


async def test_a_damaged_database_is_logged_and_costs_no_old_backup(backups, database, caplog):
    await backups.make_if_due(day(0))
    await database.close()
    database.file.write_bytes(database.file.read_bytes()[:4096] + b"\xff" * 4096)

    await backups.make_if_due(day(60))

    assert names(backups) == ["holecard-daily-2026-01-05.db"]
    assert [(r.levelno, "malformed" in r.getMessage()) for r in caplog.records[-1:]] == [(logging.ERROR, True)]


async def test_the_copies_of_an_upgrade_and_a_restore_go_after_five_weeks_of_running(database, tmp_path):
    copies = [tmp_path / "holecard.db.0001.bak", tmp_path / "replaced-2026-01-01-abcd_123"]
    copies[0].touch()
    copies[1].mkdir()
    (own := tmp_path / "holecard.db.mine.bak").touch()
    for today in 0, 365, *range(1, DAYS_KEPT - 2):
        await age_out(database, day(today))
        await age_out(database, day(today) + 60)
    assert all(copy.exists() for copy in copies)
    await age_out(database, day(DAYS_KEPT))
    assert ([copy.exists() for copy in copies], own.exists()) == ([False, False], True)


async def test_postgresql_is_backed_up_too_and_its_upgrades_copy_goes(postgres_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running(postgres_url) as harness:
        await harness.play(ANN, WIN)
        await harness.tamper("CREATE SCHEMA holecard_0005_bak")
        backups = backups_of(harness.database, Settings())
        await backups.make_if_due(day(0))
        for today in range(DAYS_KEPT):
            await age_out(harness.database, day(today))
        assert await harness.database.read(copied_schemas) == []
    file = tmp_path / "data/backups/holecard-daily-2026-01-05.db"
    assert sqlite3.connect(file).execute("SELECT balance FROM accounts").fetchall() == [(1100,)]


async def test_a_copy_that_fails_its_check_is_not_kept(backups, monkeypatch):
    async def cut_then_check(file, check=sqlite_files.damage):
        file.write_bytes(file.read_bytes()[:-2000])
        return await check(file)

    monkeypatch.setattr(sqlite_files, "damage", cut_then_check)
    await backups.make_if_due(day(0))
    assert names(backups) == []


async def test_writes_go_on_during_a_backup(backups, database):
    await backups.make_if_due(day(-1))
    live = sqlite3.connect(database.file, isolation_level=None)
    live.execute("CREATE TABLE filler (text)")
    live.executemany("INSERT INTO filler VALUES (zeroblob(?))", [(4_000_000,)] * 2)
    live.execute("PRAGMA busy_timeout = 0")
    backing_up, writes = asyncio.create_task(sqlite_files.copy(database.file, backups.folder / "copy.db")), 0
    while not backing_up.done():
        live.execute("INSERT INTO filler VALUES ('a press')")  # with no timeout, it would raise if it had to wait
        writes += 1
        await asyncio.sleep(0)
    assert writes > 1
    assert "copy.db" in names(backups)


@pytest.mark.parametrize(
    ("setting", "folder"), [("", "/data/backups"), ("/mnt/safe", "/mnt/safe"), ("off", None), ("OFF", None)]
)
def test_the_folder_can_be_set_or_turned_off(tmp_path, setting, folder):
    found = backups_of(
        SimpleNamespace(file=Path("/data/holecard.db")), load_settings({"HOLECARD_BACKUP_DIR": setting}, tmp_path)
    )
    assert (found and str(found.folder)) == folder


async def test_a_stop_interrupts_sqlite_in_the_middle_of_its_work(backups):
    began, ended = threading.Event(), threading.Event()

    def endless(connection):
        began.set()
        with pytest.raises(sqlite3.OperationalError, match="interrupted"):
            connection.execute("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n")
        ended.set()

    work = asyncio.create_task(sqlite_files._on_a_thread(backups.database.file, endless))
    await asyncio.to_thread(began.wait)
    work.cancel()
    assert await asyncio.to_thread(ended.wait, 60)
