"""Creating and upgrading a database, without ever harming one."""

import asyncio
import contextlib
import shutil
import sqlite3
import sys
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

import migrations
from bot.db import installation
from bot.db.database import Database
from bot.db.lease import Lease
from bot.db.migrate import migrate
from bot.db.schema import metadata
from bot.db.urls import database_url as with_driver
from bot.errors import SetupError
from bot.hosting.backups import back_up
from migrations import REVISIONS

SCRIPTS = Path(migrations.__file__).parent
NEXT_RELEASE = f'''
from alembic import op

revision, down_revision = "next", "{REVISIONS[-1]}"

def upgrade():
    op.execute("CREATE TABLE novelties (id INTEGER)")
    op.execute("UPDATE notes SET value = 'after'")
'''


def next_release(folder, last_line=""):
    scripts = shutil.copytree(SCRIPTS, folder / "scripts", dirs_exist_ok=True)
    (scripts / "versions" / "next.py").write_text(f"{NEXT_RELEASE}    {last_line}\n")
    return str(scripts), (*REVISIONS, "next")


def contents(connection):
    revision = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision, inspect(connection).has_table("novelties"), installation.read(connection, "mark")


@contextlib.asynccontextmanager
async def opened(url):
    database = Database(with_driver(url))
    try:
        yield database
    finally:
        await database.close()


async def test_the_migrations_build_the_schema_that_the_code_uses(database):
    def comparable(_object, _name, kind, *_):
        """Alembic cannot read the direction of a SQLite index, so the next test compares those."""
        return kind != "index" or not database.file

    def differences(connection):
        options = {"compare_server_default": True, "include_object": comparable}
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)

    assert await database.read(differences) == []


async def test_on_sqlite_they_agree_even_in_partial_indexes_and_table_options(sqlite_url, tmp_path):
    def definitions(connection):
        rows = connection.execute(text("SELECT name, sql FROM sqlite_master WHERE tbl_name <> 'alembic_version'"))
        # SQLite puts the name of a table that it has renamed in quotes.
        return {name: sorted((sql or "").replace(",", " ").replace('"', "").split()) for name, sql in rows}

    async with opened(sqlite_url) as migrated, opened(f"sqlite:///{tmp_path / 'created.db'}") as created:
        await migrate(migrated)
        await created.write(metadata.create_all)
        assert await migrated.read(definitions) == await created.read(definitions)


def test_the_list_of_revisions_is_that_of_the_scripts():
    newest_first = [script.revision for script in ScriptDirectory(SCRIPTS).walk_revisions()]
    assert tuple(reversed(newest_first)) == REVISIONS


async def test_a_database_from_a_newer_release_is_refused_untouched(database, tmp_path):
    await database.write(installation.write, "mark", "before")
    await migrate(database, *next_release(tmp_path))
    await database.close()
    before = database.file and database.file.read_bytes()
    with pytest.raises(SetupError, match="newer release"):
        await migrate(database)
    assert await database.read(contents) == ("next", True, "after")
    await database.close()
    assert before == (database.file and database.file.read_bytes())


async def test_a_database_is_backed_up_before_it_is_migrated(database, tmp_path):
    await database.write(installation.write, "mark", "before")
    await migrate(database, *next_release(tmp_path))
    if database.file:
        with contextlib.closing(sqlite3.connect(f"{database.file}.{REVISIONS[-1]}.bak")) as backup:
            (saved,) = backup.execute("SELECT value FROM notes").fetchone()
    else:
        saved = await database.read(lambda db: db.scalar(text(f"SELECT value FROM holecard_{REVISIONS[-1]}_bak.notes")))
    assert saved == "before"


async def test_a_failed_migration_leaves_nothing_half_done_and_can_be_tried_again(database, tmp_path):
    await database.write(installation.write, "mark", "before")
    with pytest.raises(ZeroDivisionError):
        await migrate(database, *next_release(tmp_path, last_line="1 / 0"))
    assert await database.read(contents) == (REVISIONS[-1], False, "before")
    await migrate(database, *next_release(tmp_path))
    assert await database.read(contents) == ("next", True, "after")


async def test_processes_that_start_together_migrate_once(postgres_url, tmp_path):
    async with opened(postgres_url) as one, opened(postgres_url) as other:
        await asyncio.gather(migrate(one), migrate(other))
        release = next_release(tmp_path)
        await asyncio.gather(migrate(one, *release), migrate(other, *release))
        assert await one.read(contents) == ("next", True, None)


async def start(database):
    """As `holecard run` does."""
    lease = Lease(database, None, None)
    try:
        await lease.take()
        await migrate(database)
    finally:
        await lease.release()


async def test_a_first_start_makes_the_folder_and_a_durable_database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with opened("sqlite:///data/holecard.db") as database:
        await start(database)
        pragmas = "PRAGMA journal_mode", "PRAGMA synchronous", "PRAGMA fullfsync"
        assert await database.write(lambda db: [db.scalar(text(pragma)) for pragma in pragmas]) == ["wal", 2, 1]
    assert (tmp_path / "data" / "holecard.db").exists()


@pytest.mark.parametrize("path", ["letter.txt/holecard.db", "letter.txt", "folder"])
async def test_a_start_in_a_place_that_cannot_be_used_gets_a_sentence(tmp_path, path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "letter.txt").write_text("Dear diary, " * 100)
    async with opened(f"sqlite:///{tmp_path / path}") as database:
        with pytest.raises(SetupError, match=r"^The database .* cannot be opened.*\.$"):
            await start(database)
    assert (tmp_path / "letter.txt").read_text() == "Dear diary, " * 100


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
async def test_a_new_database_and_its_backup_are_for_their_owner_alone(sqlite_url, tmp_path):
    database = Database(with_driver(sqlite_url))
    await migrate(database)
    await back_up(database, tmp_path / "copy.db")
    await database.close()
    assert [path.stat().st_mode & 0o077 for path in (database.file, tmp_path / "copy.db")] == [0, 0]
