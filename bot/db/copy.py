"""Copies a whole installation to an empty database, of either kind."""

from collections.abc import Callable
from typing import cast

from sqlalchemy import Connection, func, insert, select

from bot.db.database import Database
from bot.db.outages import is_outage
from bot.db.schema import metadata
from bot.errors import SetupError, StorageError

_ROWS_AT_ONCE = 5000


async def copy_all(source: Database, target: Database, progress: Callable[[int, int], None]) -> None:
    """One view of the source goes into one transaction of the target. `progress` gets rows done and rows in all."""
    try:
        async with source.reader.connect() as reading, target.writer.begin() as writing:
            await writing.run_sync(_copy, cast(Connection, reading.sync_connection), progress)
    except Exception as error:
        if not is_outage(error):
            raise
        raise StorageError(error) from error


def _copy(target: Connection, source: Connection, progress: Callable[[int, int], None]) -> None:
    if _count(target):
        raise SetupError("The target database is not empty; copy-db only fills an empty one.")
    done, total = 0, _count(source)
    for table in metadata.sorted_tables:
        for rows in source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE)).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in rows])
            done += len(rows)
            progress(done, total)
        if target.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            target.execute(select(func.setval(sequence, func.coalesce(func.max(serial), 0) + 1, False)))


def _count(connection: Connection) -> int:
    return sum(
        connection.execute(select(func.count()).select_from(table)).scalar_one() for table in metadata.sorted_tables
    )
