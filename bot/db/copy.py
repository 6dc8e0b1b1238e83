"""Copies a whole installation to an empty database, of either kind."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, delete, func, insert, select

from bot.db import sqlite_files
from bot.db.database import Database
from bot.db.migrate import migrate
from bot.db.outages import is_outage
from bot.db.schema import metadata
from bot.db.urls import sqlite_url
from bot.errors import SetupError, StorageError

_ROWS_AT_ONCE = 1000

Progress = Callable[[int, int], None]
"""It is given the rows done, and the rows in all."""


async def copy_to_file(source: Database, target: Path) -> None:
    """A checked SQLite file of either kind of database. Raises OSError or StorageError."""
    if source.file:
        await sqlite_files.copy(source.file, target)
        return
    with tempfile.TemporaryDirectory(prefix=f"{target.name}.partial", dir=target.parent) as scratch:
        draft = Database(sqlite_url(file := Path(scratch, "draft.db")))
        try:
            await migrate(draft)
            await copy_all(source, draft)
        finally:
            await draft.close()
        await sqlite_files.copy(file, target)


async def copy_all(
    source: Database, target: Database, progress: Progress | None = None, *, overwrite: bool = False
) -> None:
    """One view of the source goes into one transaction of the target."""
    try:
        async with source.reader.connect() as reading, target.writer.begin() as writing:
            for table in reversed(metadata.sorted_tables) if overwrite else ():
                await writing.execute(delete(table))
            await writing.run_sync(_copy, cast(Connection, reading.sync_connection), progress)
    except Exception as error:
        if not is_outage(error):
            raise
        raise StorageError(error) from error


def _copy(target: Connection, source: Connection, progress: Progress | None) -> None:
    if _count(target):
        raise SetupError("The target database is not empty; copy-db only fills an empty one.")
    done, total = 0, _count(source)
    for table in metadata.sorted_tables:
        for rows in source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE)).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in rows])
            done += len(rows)
            if progress:
                progress(done, total)
        if target.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            target.execute(select(func.setval(sequence, func.coalesce(func.max(serial), 0) + 1, False)))


def _count(connection: Connection) -> int:
    return sum(
        connection.execute(select(func.count()).select_from(table)).scalar_one() for table in metadata.sorted_tables
    )
