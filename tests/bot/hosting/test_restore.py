import sqlite3

import pytest

from bot.db import sqlite_files
from bot.db.database import Database
from bot.db.lease import Lease
from bot.db.urls import sqlite_url as url_of
from bot.errors import SetupError
from bot.hosting.restore import restore
from domain.table.shoes import live_shoe
from tests.bot.cli import ROOT
from tests.bot.cli.test_books import running
from tests.bot.harness import ANN, BOB, CAT, LOSS, WIN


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
