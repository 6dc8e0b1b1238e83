import asyncio
import logging
import sqlite3
import threading
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from bot.db import sqlite_files
from bot.hosting.backups import Backups, backups_of
from bot.settings import load_settings

MONDAY = datetime(2026, 1, 5, 12, tzinfo=UTC)


def day(number):
    return (MONDAY + timedelta(number)).timestamp()


@pytest.fixture
def live(tmp_path):
    connection = sqlite3.connect(tmp_path / "live.db", isolation_level=None, timeout=0)
    connection.executescript("PRAGMA journal_mode=WAL; CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept')")
    yield connection
    connection.close()


@pytest.fixture
def backups(live, tmp_path):
    return Backups(tmp_path / "live.db", tmp_path / "safe" / "backups")


def ages(backups, today):
    return [((MONDAY + timedelta(today)).date() - made).days for made in backups.by_day()]


async def test_one_is_made_a_day_with_what_is_still_in_the_wal_file(backups, live):
    await backups.make_if_due(day(0))
    live.execute("INSERT INTO notes VALUES ('later')")
    await backups.make_if_due(day(0) + 3600)

    (file,) = backups.folder.iterdir()
    assert file.name == "live-daily-2026-01-05.db"
    assert file.stat().st_mode & 0o077 == 0
    assert sqlite3.connect(file).execute("SELECT * FROM notes").fetchall() == [("kept",)]


async def test_seven_daily_and_four_weekly_are_kept_and_none_is_five_weeks_old(backups):
    for today in range(3, 53):
        await backups.make_if_due(day(today))
        if today >= 38:
            *weekly, _, _, _, _, _, _, _ = found = ages(backups, today)
            assert found[-7:] == [6, 5, 4, 3, 2, 1, 0]
            assert [age // 7 for age in weekly] == [4, 3, 2, 1]


async def test_a_bot_that_runs_once_a_week_keeps_no_older_ones(backups):
    for week in range(8):
        await backups.make_if_due(day(7 * week))
    assert ages(backups, 49) == [28, 21, 14, 7, 0]


async def test_other_files_in_the_folder_stay_and_an_interrupted_copy_goes(backups):
    theirs = {"live-2020-01-01.db", "other-daily-2020-01-01.db", "2020-01-01.db", "live-daily-20200101.db"}
    backups.folder.mkdir(parents=True)
    for name in (*theirs, "live-daily-2020-01-01.db.partial"):
        (backups.folder / name).touch()
    await backups.make_if_due(day(0))
    assert {file.name for file in backups.folder.iterdir()} == {*theirs, "live-daily-2026-01-05.db"}


async def test_a_damaged_database_is_logged_and_costs_no_old_backup(backups, live, caplog):
    await backups.make_if_due(day(0))
    live.close()
    backups.database.write_bytes(backups.database.read_bytes()[:4096] + b"\xff" * 4096)

    await backups.make_if_due(day(60))

    assert list(backups.by_day()) == [date(2026, 1, 5)]
    assert len(list(backups.folder.iterdir())) == 1
    assert [(r.levelno, "malformed" in r.getMessage()) for r in caplog.records[-1:]] == [(logging.ERROR, True)]


async def test_a_copy_that_fails_its_check_is_not_kept(backups, monkeypatch):
    async def cut_then_check(file, check=sqlite_files.damage):
        file.write_bytes(file.read_bytes()[:-2000])
        return await check(file)

    monkeypatch.setattr(sqlite_files, "damage", cut_then_check)
    await backups.make_if_due(day(0))
    assert list(backups.folder.iterdir()) == []


async def test_writes_go_on_during_a_backup(backups, live):
    live.executemany("INSERT INTO notes VALUES (zeroblob(?))", [(4_000_000,)] * 2)
    backing_up, writes = asyncio.create_task(backups.make_if_due(day(0))), 0
    while not backing_up.done():
        live.execute("INSERT INTO notes VALUES ('a press')")  # with no timeout, it would raise if it had to wait
        writes += 1
        await asyncio.sleep(0)
    assert writes > 1
    assert len(backups.by_day()) == 1


@pytest.mark.parametrize(
    ("setting", "folder"), [("", "/data/backups"), ("/mnt/safe", "/mnt/safe"), ("off", None), ("OFF", None)]
)
def test_the_folder_can_be_set_or_turned_off(tmp_path, setting, folder):
    found = backups_of(Path("/data/holecard.db"), load_settings({"HOLECARD_BACKUP_DIR": setting}, tmp_path))
    assert (found and str(found.folder)) == folder


async def test_a_stop_interrupts_sqlite_in_the_middle_of_its_work(backups):
    began, ended = threading.Event(), threading.Event()

    def endless(connection):
        began.set()
        with pytest.raises(sqlite3.OperationalError, match="interrupted"):
            connection.execute("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n")
        ended.set()

    work = asyncio.create_task(sqlite_files._on_a_thread(backups.database, endless))
    await asyncio.to_thread(began.wait)
    work.cancel()
    assert await asyncio.to_thread(ended.wait, 60)
