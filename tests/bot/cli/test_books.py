"""The subcommands that work on the database, run while the bot is playing."""

import asyncio
import contextlib
import json
import sys

import pytest

from bot.cli import main
from bot.db.migrate import migrate
from bot.settings import NAMES
from tests.bot.harness import ANN, BOB, CAT, GUILD, LOSS, WIN, Harness, abroad

SERVER = "--server", GUILD


@pytest.fixture
def holecard(monkeypatch, tmp_path, capsys):
    """Runs a command on a database, and gives its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)

    def exit_status():
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code

    async def run(url, *arguments):
        monkeypatch.setenv("DATABASE_URL", url)
        monkeypatch.setattr(sys, "argv", ["holecard", *map(str, arguments)])
        return await asyncio.to_thread(exit_status), *capsys.readouterr()

    return run


@pytest.fixture
def balances(tmp_path):
    (tmp_path / "balances.csv").write_text(f"user_id,balance\n{ANN.user_id},2500\n{CAT.user_id},40\n")
    return "balances.csv"


@contextlib.asynccontextmanager
async def running(url, after=None):
    """The bot on this database, taking over from an earlier one if there was one."""
    harness = Harness(url)
    if after:
        harness.new_id, harness.shoes = after.new_id, after.shoes
    try:
        await migrate(harness.database)
        await harness.found()
        yield harness
    finally:
        await harness.close()


async def test_audit_gives_its_verdict_in_words_and_in_its_status(holecard, harness):
    await harness.bet(await harness.open(), ANN)
    sound = "The books balance. Accounts: 1; entries: 4; chips at stake: 100.\n"
    assert await holecard(harness.url, "audit") == (0, sound, "")
    await harness.tamper("UPDATE accounts SET balance = 901")
    status, output, _ = await holecard(harness.url, "audit")
    assert status == 1
    assert "has a balance of 901, but its entries come to 900.\nThe books are wrong (faults: 1)." in output
    await harness.tamper("UPDATE accounts SET balance = 900")


async def test_a_backup_of_a_live_database_can_be_played_on(holecard, sqlite_url):
    async with running(sqlite_url) as harness:
        table = await harness.open(WIN)
        await harness.deal(table, ANN)
        assert (await holecard(sqlite_url, "backup", "copy.db"))[0] == 0
        await harness.economy.tip(ANN, 500, harness.new_id())
        assert "exists already" in (await holecard(sqlite_url, "backup", "copy.db"))[2]
        assert "cannot be written" in (await holecard(sqlite_url, "backup", "copy.db/copy.db"))[2]
    async with running("sqlite:///copy.db", after=harness) as restored:
        await restored.press(restored.find(table), ANN)
        assert (await restored.chips(ANN), await restored.faults()) == ((1100, 0), [])


async def test_export_lists_one_servers_free_chips_richest_first(holecard, harness):
    await harness.bet(await harness.open(), ANN)
    await harness.play(BOB, WIN)
    await harness.play(abroad(CAT), WIN)
    listed = f"user_id,name,balance\n{BOB.user_id},Bobby,1100\n{ANN.user_id},Annika,900\n"
    assert await holecard(harness.url, "export", *SERVER) == (0, listed, "")


async def test_import_changes_nothing_in_a_dry_run_and_otherwise_waits_for_a_dealt_hand(holecard, harness, balances):
    table, parked = await harness.open(LOSS), await harness.open(rules="classic")
    await harness.deal(table, ANN)
    await harness.bet(parked, ANN, 300)
    before = await harness.dump()
    status, output, _ = await holecard(harness.url, "import", *SERVER, balances, "--dry-run")
    assert (status, await harness.dump()) == (0, before)
    assert output.startswith(f"{ANN.user_id}: 600 and 400 on a table -> 2,500\n{CAT.user_id}: new -> 40\nDry run")

    status, output, _ = await holecard(harness.url, "import", *SERVER, balances)
    assert (status, output.splitlines()[-1]) == (0, "Members in a dealt hand get theirs once it is settled: 1.")
    await harness.press(table, ANN)
    await harness.bet(parked, BOB)
    assert [seat.staked for seat in parked.table.seats] == [0, 100]
    assert [await harness.chips(ANN), await harness.chips(CAT)] == [(2500, 0), (40, 0)]


async def test_balances_can_be_imported_before_the_bot_has_ever_run(holecard, database_url, balances):
    assert (await holecard(database_url, "import", *SERVER, balances, "--dry-run"))[0] == 0
    assert "There is no Holecard database" in (await holecard(database_url, "audit"))[2]
    assert (await holecard(database_url, "import", *SERVER, balances))[0] == 0
    assert f"{ANN.user_id},,2500" in (await holecard(database_url, "export", *SERVER))[1]


async def test_import_warns_of_a_server_that_the_bot_has_never_seen(holecard, harness, balances):
    assert "Warning" not in (await holecard(harness.url, "import", *SERVER, balances))[2]
    status, _, errors = await holecard(harness.url, "import", "--server", GUILD + 1, balances)
    assert (status, f"never seen server {GUILD + 1}" in errors) == (0, True)


async def test_import_changes_only_what_it_lists_and_says_how_it_read_the_file(holecard, harness, tmp_path):
    await harness.bet(await harness.open(), ANN, 300)
    users = {ANN: 7000, BOB: -5, CAT: 10**10}
    page = {"users": [{"rank": "1", "user_id": str(who.user_id), "total": total} for who, total in users.items()]}
    (tmp_path / "old.json").write_text(json.dumps(page | {"total_pages": 3}))
    assert "in debt (1)" in (await holecard(harness.url, "import", *SERVER, "old.json"))[2]
    _, output, notes = await holecard(harness.url, "import", *SERVER, "old.json", "--debts-as-zero", "--scale", "0.1")
    assert output.startswith(f"{BOB.user_id}: new -> 0\n{CAT.user_id}: new -> 1,000,000,000\nImported: 2 of")
    for said in "chips from total", "Not used: rank", "as zero: 1", "missing from the file: 2", "--cap 5000000.":
        assert said in notes
    assert await harness.chips(ANN) == (700, 300)


async def test_import_says_what_becomes_of_chips_on_a_table(holecard, harness, tmp_path):
    await harness.bet(await harness.open(), ANN, 300)
    (tmp_path / "old.csv").write_text(f"user_id,balance\n{ANN.user_id},5")
    _, _, notes = await holecard(harness.url, "import", *SERVER, "old.csv")
    assert "replaces the member's chips on tables too" in notes


async def test_copy_db_moves_everything_to_postgres_and_back(holecard, sqlite_url, postgres_url):
    async with running(sqlite_url) as harness:
        await harness.play(BOB, WIN)
        await harness.privacy.erase(BOB, harness.new_id())
        table = await harness.open(WIN)
        await harness.deal(table, ANN)
        await harness.end_season()
        everything = await harness.dump()
    status, output, _ = await holecard(sqlite_url, "copy-db", postgres_url)
    assert (status, "The books balance" in output) == (0, True)
    assert (await holecard(postgres_url, "copy-db", "sqlite:///back.db"))[0] == 0
    status, _, errors = await holecard(sqlite_url, "copy-db", postgres_url)
    assert (status, "is not empty" in errors) == (2, True)

    async with running("sqlite:///back.db") as back:
        assert await back.dump() == everything
    async with running(postgres_url, after=harness) as moved:
        await moved.press(moved.find(table), ANN)
        await moved.play(CAT, WIN)
        assert [await moved.chips(member) for member in (ANN, CAT)] == [(1000, 0), (1100, 0)]
        assert await moved.faults() == []


COMMANDS = [("audit",), ("backup", "copy.db"), ("export", *SERVER), ("copy-db", "sqlite:///copy.db")]


def is_one_sentence(errors):
    return errors.count("\n") == 1 and errors.endswith(".\n")


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
@pytest.mark.parametrize("path", ["missing.db", "corrupt.db", ".", "x" * 300], ids=lambda path: path[:10])
async def test_an_unusable_database_gets_one_sentence_and_nothing_is_made(holecard, tmp_path, path, command):
    (tmp_path / "corrupt.db").write_bytes(b"SQLite format 3\0" + b"\xff" * 5000)
    status, output, errors = await holecard(f"sqlite:///{path}", *command)
    assert (status, output) == (2, "")
    assert is_one_sentence(errors)
    assert [file.name for file in tmp_path.iterdir()] == ["corrupt.db"]


async def test_a_place_that_cannot_be_written_gets_one_sentence(holecard, sqlite_url, balances):
    unwritable = f"sqlite:///{balances}/holecard.db"
    async with running(sqlite_url):
        for arguments in (unwritable, "import", *SERVER, balances), (sqlite_url, "copy-db", unwritable):
            status, _, errors = await holecard(*arguments)
            assert status == 2
            assert is_one_sentence(errors)
