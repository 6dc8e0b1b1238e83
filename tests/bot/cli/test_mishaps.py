"""Damaged files, a full disk and Ctrl-C."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from bot.db.database import Database
from bot.db.migrate import migrate
from bot.db.urls import sqlite_url
from bot.settings import NAMES
from tests.bot.cli import COMMAND, ROOT, holecard


@pytest.fixture
def file(tmp_path, monkeypatch):
    """A sound database, in the default place."""

    async def create():
        await migrate(database := Database(sqlite_url(file)))
        await database.close()

    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    file = tmp_path / "data" / "holecard.db"
    asyncio.run(create())
    return file


@pytest.mark.parametrize("command", ["audit", "backup copy.db"])
@pytest.mark.parametrize("keep", [-2000, -2048, -4096, 1, 0])
def test_a_file_that_was_cut_short_is_refused(file, keep, command):
    file.write_bytes(left := file.read_bytes()[:keep])
    run = holecard(*command.split())
    assert (run.status, run.out) == (2, "")
    assert "holecard.db is damaged" in run.err
    assert (file.read_bytes(), Path("copy.db").exists()) == (left, False)


def test_audit_finds_damage_in_a_page_that_the_books_do_not_use(file):
    file.write_bytes(file.read_bytes()[:-4096] + bytes(4096))
    assert "is damaged" in holecard("audit").err


def test_a_backup_makes_its_folder(file):
    assert holecard("backup", "backups/before-the-move.db").status == 0
    assert Path("backups/before-the-move.db").stat().st_size


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_output_onto_a_full_disk_gets_a_sentence(file):
    with Path("/dev/full").open("wb") as full:
        environment = {"DATABASE_URL": f"sqlite:///{file}", "PYTHONPATH": str(ROOT)}
        run = subprocess.run(
            [*COMMAND, "export", "--server", "1"], stdout=full, stderr=subprocess.PIPE, env=environment
        )
    assert run.returncode == 2
    assert run.stderr.decode().endswith("The output could not be written in full: No space left on device.\n")


def test_ctrl_c_while_the_code_is_loading_is_quiet(monkeypatch):
    class Interrupting:
        def find_spec(self, *_):
            raise KeyboardInterrupt

    monkeypatch.delitem(sys.modules, "bot.errors", raising=False)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "meta_path", [Interrupting()])
        run = holecard("--version")
    assert run == (130, "", "")


def test_a_missing_token_says_where_it_was_looked_for(file, tmp_path, monkeypatch):
    monkeypatch.setenv("HOLECARD_STARTED_AS", "python3 run.py")
    assert f"in {tmp_path / '.env'}. To play on Discord, run `python3 run.py setup`." in holecard("run").err
