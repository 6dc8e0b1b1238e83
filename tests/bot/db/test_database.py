"""What the database does when it is locked, silent, old or wrongly asked."""

import asyncio
import contextlib
import sqlite3
import threading
import time

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from bot.db import installation
from bot.db.database import Database
from bot.db.migrate import migrate
from bot.db.urls import database_url as with_driver
from bot.errors import SetupError, StorageError
from tests.bot.harness import ANN, Harness, together
from tests.process.proxy import Proxy

NEVER_SECONDS = 30  # only a hang lasts this long


async def test_a_mistake_in_sql_is_not_taken_for_an_outage(database):
    for run in database.read, database.write, database.write_briefly:
        with pytest.raises(DBAPIError):
            await run(lambda db: db.execute(text("SELECT nonesuch FROM accounts")))
    assert await database.write(installation.keep, "name", "value") == "value"


def test_an_old_sqlite_is_refused_by_its_version(sqlite_url, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    with pytest.raises(SetupError, match=r"SQLite 3\.31\.1.*3\.35"):
        Database(with_driver(sqlite_url))


async def test_presses_that_waited_through_a_lock_fail_together_and_none_is_applied_later(sqlite_url):
    harness = Harness(sqlite_url, patience=0.3)
    await migrate(harness.database)
    await harness.found()
    tables = [await harness.open() for _ in range(3)]
    for table in tables:
        await harness.bet(table, ANN, 10)
    with contextlib.closing(sqlite3.connect(harness.database.file)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        presses = [asyncio.create_task(harness.bet(table, ANN, 20 + n)) for n in range(6) for table in tables]
        await asyncio.wait(presses, return_when=asyncio.FIRST_COMPLETED)
    failures = await together(*presses)
    assert [type(failure) for failure in failures] == [StorageError] * 18
    assert await harness.chips(ANN) == (970, 30)
    await harness.close()


async def test_a_lock_does_not_stop_the_event_loop(sqlite_url):
    database = Database(with_driver(sqlite_url))
    await migrate(database)
    await database.write(installation.write, "name", "before")
    with contextlib.closing(sqlite3.connect(database.file)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(database.write_briefly(installation.write, "name", "after"))
        await asyncio.sleep(0.05)
        assert not writing.done()
    await writing
    assert await database.read(installation.read, "name") == "after"
    await database.close()


@pytest.mark.parametrize("frozen", [False, True], ids=["failover", "frozen"])
async def test_a_silent_postgres_is_given_up_on_and_then_found_again(postgres_url, frozen):
    await migrate(direct := Database(with_driver(postgres_url)))
    await direct.close()
    async with Proxy(postgres_url) as proxy, asyncio.timeout(2 * NEVER_SECONDS):
        database = Database(with_driver(proxy.url), patience=1.5, players_wait=True)
        await until_it_works(lambda: database.write(installation.write, "name", "before"))
        await until_it_works(lambda: database.read(installation.read, "name"))

        proxy.silence(new_ones_too=frozen)
        with pytest.raises(StorageError) as failure:
            await database.write(installation.write, "name", "lost")
        assert not failure.value.uncertain
        if frozen:
            with pytest.raises(StorageError):
                await database.read(installation.read, "name")
            proxy.silence()

        assert await until_it_works(lambda: database.write(installation.keep, "name", "other")) == "before"
        assert await until_it_works(lambda: database.read(installation.read, "name")) == "before"
        proxy.silence(new_ones_too=True)
        await database.close()


async def test_a_commit_that_lands_while_the_process_is_stalled_is_not_said_to_have_failed(postgres_url):
    await migrate(direct := Database(with_driver(postgres_url)))
    database = Database(with_driver(postgres_url), patience=1.5, players_wait=True)
    await until_it_works(lambda: database.write(installation.write, "name", "before"))

    def change_and_stall(db):
        installation.write(db, "name", "after")
        db.execute(text("DECLARE slow CURSOR WITH HOLD FOR SELECT pg_sleep(1)"))  # which runs during the commit
        asyncio.get_running_loop().call_soon(time.sleep, 2)  # once COMMIT has been sent

    with pytest.raises(StorageError) as failure:
        await database.write(change_and_stall)
    stored = await direct.read(installation.read, "name")
    await together(database.close(), direct.close())
    assert failure.value.uncertain or stored == "before"


async def until_it_works(act):
    """On a busy machine, a short patience can run out on a database that is well."""
    while True:
        with contextlib.suppress(StorageError):
            return await act()


async def test_postgres_is_sent_no_parameter_that_a_pooler_refuses(postgres_url):
    database = Database(with_driver(postgres_url))
    sources = text("SELECT source FROM pg_settings WHERE name = 'lock_timeout' AND setting <> '0'")
    assert await database.write(lambda db: db.scalar(sources)) == "session"
    await database.close()


async def test_a_turn_to_identify_is_not_waited_for_after_the_clock_is_set_back(database):
    await database.write(installation.reserve_identify, 10_000)
    assert await database.write(installation.reserve_identify, 10_000) == 10_000 + installation.IDENTIFY_SECONDS
    assert await database.write(installation.reserve_identify, 6_400) <= 6_400 + installation.IDENTIFY_SECONDS


async def test_a_write_that_is_cancelled_twice_keeps_the_connection_until_its_thread_has_finished(sqlite_url):
    database = Database(with_driver(sqlite_url))
    await migrate(database)
    begun, go_on = threading.Event(), threading.Event()

    def in_two_halves(db):
        installation.write(db, "first", "half")
        begun.set()
        go_on.wait(NEVER_SECONDS)
        installation.write(db, "second", "half")

    cancelled = asyncio.create_task(database.write(in_two_halves))
    await asyncio.to_thread(begun.wait, NEVER_SECONDS)
    following = asyncio.create_task(database.write_briefly(installation.write, "third", "whole"))
    for _ in range(2):
        cancelled.cancel()
        await asyncio.sleep(0.01)
    go_on.set()
    await asyncio.wait([cancelled, following])
    stored = [await database.read(installation.read, name) for name in ("first", "second", "third")]
    await database.close()
    assert (cancelled.cancelled(), following.exception(), stored) == (True, None, ["half", "half", "whole"])
