import sqlite3
import time

import pytest
from msgspec.structs import replace

from bot.db import sqlite_files, urls
from bot.db.copy import copy_to_file
from bot.db.database import Database
from bot.db.lease import Lease
from bot.db.urls import sqlite_url as url_of
from bot.economy.boards import Board, Measure, Period
from bot.errors import SetupError
from bot.hosting.restore import restore
from bot.runtime.days import Calendar
from domain.refusal import Refusal
from domain.table.shoes import live_shoe
from tests.bot.cli import ROOT
from tests.bot.cli.test_books import running
from tests.bot.harness import ANN, BOB, CAT, GUILD, LOSS, MOD, WIN


@pytest.fixture
def live(tmp_path):
    return tmp_path / "data" / "holecard.db"


@pytest.fixture
async def backup(live, tmp_path):
    """In it Ann has 1,100 chips. In the live database she has gone on to 1,200."""
    async with running(url_of(live)) as harness:
        await harness.play(ANN, WIN)
        await sqlite_files.copy(live, tmp_path / "backup.db")
        await harness.play(ANN, WIN)
    return tmp_path / "backup.db"


def sql(file, statement):
    connection = sqlite3.connect(file)
    with connection:
        rows = connection.execute(statement).fetchall()
    connection.close()
    return rows


def balance(file):
    return sql(file, "SELECT balance FROM accounts")[0][0]


async def put_back(live, file):
    return await restore(Database(url_of(live)), file)


async def test_dealt_hands_are_settled_bets_handed_back_and_no_secret_of_the_backup_stays_in_use(live, tmp_path):
    async with running(url_of(live)) as harness:
        dealt, betting = await harness.open(WIN, penetration=75), await harness.open(LOSS, penetration=75)
        await harness.deal(dealt, ANN)
        await harness.deal(betting, BOB)
        await harness.press(betting, BOB)
        await harness.bet(betting, CAT)
        await sqlite_files.copy(live, tmp_path / "backup.db")
        known = [secret for it in (dealt, betting) for secret in (live_shoe(it.table).secret, it.table.next_secret)]

    assert (await put_back(live, tmp_path / "backup.db")).tables == 2

    async with running(url_of(live), after=harness) as restored:
        assert [await restored.chips(member) for member in (ANN, BOB, CAT)] == [(1100, 0), (900, 0), (1000, 0)]
        assert await restored.rows("SELECT count(*) FROM shoes WHERE secret IS NULL") == [(0,)]
        for session in restored.find(dealt), restored.find(betting):
            assert session.table.next_secret not in known
        restored.shoes.stack(WIN)
        await restored.deal(session := restored.find(dealt), ANN)
        assert (session.table.round_number, live_shoe(session.table).secret in known) == (2, False)
        assert await restored.faults() == []


async def test_what_was_replaced_is_kept_and_can_be_restored_in_turn(live, backup):
    before = backup.read_bytes()
    replaced = (await put_back(live, backup)).replaced
    assert (balance(live), backup.read_bytes(), live.stat().st_mode & 0o077) == (1100, before, 0)
    await put_back(live, replaced)
    assert balance(live) == 1200
    assert not list(live.parent.glob("restoring-*"))


@pytest.mark.slow
async def test_it_needs_no_database_to_replace_and_takes_a_backup_of_the_first_release(live, tmp_path):
    with sqlite3.connect(tmp_path / "old.db") as old:
        old.executescript((ROOT / "tests/releases/1.0.0.sql").read_text(encoding="utf-8"))
    old.close()
    assert sql(tmp_path / "old.db", "SELECT count(*) FROM stakes") != [(0,)]

    assert (await put_back(live, tmp_path / "old.db")).replaced is None

    assert sql(live, "SELECT count(*) FROM stakes") == [(0,)]
    async with running(url_of(live)) as restored:
        assert await restored.faults() == []


async def test_a_damaged_database_can_be_replaced(live, backup):
    live.write_bytes(b"S")
    assert (await put_back(live, backup)).replaced.read_bytes() == b"S"
    assert balance(live) == 1100


SPOILED = {
    "There is no file": lambda file: file.unlink(),
    "it is empty": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:-2000]),
    "is no database": lambda file: file.write_text("user_id,balance\n" * 100),
    "not a Holecard database": lambda file: sql(file, "DROP TABLE alembic_version"),
    "newer release": lambda file: sql(file, "UPDATE alembic_version SET version_num = '9999'"),
    "books in .* are wrong": lambda file: sql(file, "UPDATE accounts SET balance = 7"),
}


@pytest.mark.parametrize("words", SPOILED)
async def test_a_bad_file_is_refused_and_nothing_changes(live, backup, words):
    SPOILED[words](backup)
    with pytest.raises(SetupError, match=words):
        await put_back(live, backup)
    assert balance(live) == 1200
    assert [path for path in live.parent.iterdir() if path.is_dir()] == []


async def test_it_is_refused_while_the_bot_runs_and_from_the_database_itself(live, backup):
    with pytest.raises(SetupError, match="is the database itself"):
        await put_back(live, live)
    await (lease := Lease(Database(url_of(live)), None, None)).take()
    with pytest.raises(SetupError, match="already running"):
        await put_back(live, backup)
    await lease.release()
    assert balance(live) == 1200


async def test_erasures_and_breaks_outlive_a_restore(database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running(database_url) as harness:
        for member in ANN, BOB:
            await harness.play(member, WIN)
        await harness.set(BOB, 500)
        await copy_to_file(harness.database, tmp_path / "backup.db")
        for member in ANN, MOD:
            await harness.privacy.erase(member, harness.new_id())
        harness.clock.time = time.time()
        for member in BOB, CAT:
            await harness.privacy.take_break(member, 365, harness.new_id())

    assert (await restore(Database(urls.database_url(database_url)), tmp_path / "backup.db")).kept_promises

    async with running(database_url, after=harness) as restored:
        stored = str(await restored.dump())
        assert [trace for who in (ANN, MOD) for trace in (who.name, str(who.user_id)) if trace in stored] == []
        assert (await restored.chips(ANN), await restored.chips(BOB)) == ((0, 0), (500, 0))
        for member in BOB, CAT:
            with pytest.raises(Refusal, match="on a break"):
                await restored.bet(await restored.open(), member)
        assert await restored.faults() == []


async def test_a_champion_of_whom_the_backup_knows_nothing_loses_the_role(live, tmp_path):
    async with running(url_of(live)) as harness:
        chat, honours = harness.attach_chat(), harness.app.honours
        await honours.configure(GUILD, lambda settings: replace(settings, announcements=1, champion_role=7))
        await harness.play(ANN, WIN)
        await sqlite_files.copy(live, tmp_path / "backup.db")
        week = Calendar().week(harness.clock.now())
        leaders = await harness.app.leaderboards.stored_page(GUILD, Board(Measure.NET, Period.WEEK))
        await honours.close_week(GUILD, week, leaders.ranks)
        await harness.settle()
        assert chat.roles == {(ANN.user_id, 7)}

    await put_back(live, tmp_path / "backup.db")

    async with running(url_of(live), after=harness) as restored:
        restored.runtime.chat, restored.clock.time = chat, time.time()
        await restored.app.outbox.flush(GUILD)
    assert chat.roles == set()
