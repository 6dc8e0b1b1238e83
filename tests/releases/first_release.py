"""The database of release 1.0.0, as that release left it, in either kind of database."""

import contextlib
import json
import sqlite3
from pathlib import Path

from alembic import command, config
from sqlalchemy import MetaData, create_engine, func, insert, select

DUMP = Path(__file__).with_name("1.0.0.sql")
SCENE = json.loads(DUMP.with_suffix(".json").read_text(encoding="utf-8"))


async def fill(database, more_sql=""):
    """`database` must be empty. `more_sql` is for SQLite, and adds to what the fixture holds."""
    with contextlib.closing(sqlite3.connect(database.file or ":memory:")) as source:
        source.executescript(DUMP.read_text(encoding="utf-8") + more_sql)
        if database.file is None:
            await database.write(_copy_to_postgres, source)


def _copy_to_postgres(target, source):
    settings = config.Config(attributes={"connection": target})
    settings.set_main_option("script_location", "migrations:")
    command.upgrade(settings, "0001")
    schema = MetaData()
    schema.reflect(target, only=lambda name, _: name != "alembic_version")
    with create_engine("sqlite://", creator=lambda: source).connect() as reading:
        for table in schema.sorted_tables:
            if rows := reading.execute(select(table)).mappings().all():
                target.execute(insert(table), [dict(row) for row in rows])
            if (serial := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, serial.name)
                target.execute(select(func.setval(sequence, func.coalesce(func.max(serial), 0) + 1, False)))
