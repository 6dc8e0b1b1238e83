"""Brings a database to this release's schema, or says why it cannot be used."""

import os
import re

from sqlalchemy import Connection, func, inspect, select, text
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.db import sqlite_files
from bot.db.database import Database
from bot.db.outages import is_outage
from bot.errors import SetupError, StorageError
from bot.invocation import command
from migrations import REVISIONS

_MIGRATION_LOCK = 0x486F6C65


async def migrate(database: Database, scripts: str = "migrations:", revisions: tuple[str, ...] = REVISIONS) -> bool:
    """Create or upgrade the database, and say whether it was created.

    One that has data is backed up first; one from a newer release is not touched.
    """
    try:
        if database.file:
            database.file.parent.mkdir(parents=True, exist_ok=True)
            if _is_missing(database):
                database.file.touch(sqlite_files.PRIVATE)
        async with database.writer.connect() as connection:
            found = await connection.run_sync(_revision, revisions)
        if database.file:
            if found not in (None, revisions[-1]):
                await sqlite_files.copy(database.file, database.file.with_name(f"{database.file.name}.{found}.bak"))
            await _outside_a_transaction(database.writer, "PRAGMA journal_mode=WAL")
        async with database.writer.begin() as connection:
            await connection.run_sync(_upgrade, scripts, revisions)
    except Exception as error:
        if not is_outage(error):
            raise
        raise SetupError(f"The database {database} cannot be opened for writing: {StorageError(error)}.") from None
    return found is None


async def is_new(database: Database) -> bool:
    return await _stored_revision(database) is None


async def _stored_revision(database: Database) -> str | None:
    """Without creating a SQLite file that is not there."""
    return None if _is_missing(database) else await database.read(_revision, REVISIONS)


def _is_missing(database: Database) -> bool:
    return database.file is not None and not os.path.exists(database.file)  # noqa: PTH110 - Path.exists can raise


async def require_current(database: Database) -> None:
    """For commands that only read, and so must neither create nor upgrade."""
    found = await _stored_revision(database)
    if found is None:
        raise no_database(database)
    if found != REVISIONS[-1]:
        raise SetupError(f"The database {database} is from an older release; `{command('run')}` upgrades it.")


def no_database(database: Database) -> SetupError:
    return SetupError(f"There is no Holecard database at {database}; check DATABASE_URL and the working folder.")


async def _outside_a_transaction(engine: AsyncEngine, statement: str) -> None:
    def run(connection: Connection) -> None:
        connection.connection.cursor().execute(statement)

    async with engine.connect() as connection:
        try:
            await connection.run_sync(run)
        except engine.dialect.loaded_dbapi.Error as error:
            raise OSError(str(error)) from error


def _revision(connection: Connection, revisions: tuple[str, ...]) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found is not None and found not in revisions:
        raise SetupError(f"The database is from a newer release of Holecard (schema {found}); upgrade to use it.")
    return found


def _upgrade(connection: Connection, scripts: str, revisions: tuple[str, ...]) -> None:
    on_postgres = connection.dialect.name == "postgresql"
    if on_postgres:  # of processes that start together, one migrates and the others wait
        connection.execute(text("SET LOCAL lock_timeout = 0"))
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    found = _revision(connection, revisions)
    if found == revisions[-1]:
        # Changes nothing, but fails now rather than at the first bet if the database is read-only.
        connection.execute(text("UPDATE alembic_version SET version_num = version_num"))
        return
    if found and on_postgres:
        _copy_schema(connection, f"holecard_{found}_bak")

    from alembic import command as alembic
    from alembic import config  # slow to import, and needed once a release

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", scripts)
    alembic.upgrade(settings, "head")


def _copy_schema(connection: Connection, schema: str) -> None:
    # One is there already if the operator has gone back to it, and is now upgrading again.
    drop_schema(connection, schema)
    connection.execute(text(f'CREATE SCHEMA "{schema}"'))
    for name in inspect(connection).get_table_names():
        connection.execute(text(f'CREATE TABLE "{schema}"."{name}" AS TABLE "{name}"'))


def copied_schemas(connection: Connection) -> list[str]:
    """Those that upgrades have left in a PostgreSQL database."""
    return [name for name in inspect(connection).get_schema_names() if re.fullmatch(r"holecard_\d+_bak", name)]


def drop_schema(connection: Connection, schema: str) -> None:
    connection.execute(text(f'DROP SCHEMA IF EXISTS "{schema}" CASCADE'))
