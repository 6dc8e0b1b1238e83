"""SQLAlchemy's engines, set up for each kind of database."""

import sqlite3
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import SetupError

OLDEST_SQLITE = (3, 35)  # the first with RETURNING
# A deferred BEGIN would ask for the write lock half-way through, and fail at once if it were taken.
TO_READ, TO_WRITE = "BEGIN", "BEGIN IMMEDIATE"
_ABANDONED_SECONDS = 60
_WRITER_CACHE_KB, _LOG_PAGES = 8000, 3000

# Every engine hides parameters from its error messages, because a snapshot holds a live shoe's secret.


def postgres_engine(url: URL, patience: float, **options: Any) -> AsyncEngine:
    try:
        engine = create_async_engine(url, hide_parameters=True, connect_args={"timeout": patience}, **options)
    except ModuleNotFoundError:
        raise SetupError('PostgreSQL needs the postgres extra: run pip install ".[postgres]".') from None

    @event.listens_for(engine.sync_engine, "connect")
    def set_limits(connection: Any, _: object) -> None:
        # As statements, because PgBouncer refuses them as parameters of the connection. The second frees the rows
        # that a connection still holds when the network has lost it.
        limits = (
            f"SET lock_timeout = {int(patience * 800)};"
            f"SET idle_in_transaction_session_timeout = {_ABANDONED_SECONDS * 1000}"
        )
        connection.run_async(lambda driver: driver.execute(limits))

    return engine


def sqlite_engine(url: URL, patience: float, begin: str) -> AsyncEngine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise SetupError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Holecard needs 3.35 or newer; "
            "install a newer Python from python.org, or use PostgreSQL."
        )
    engine = create_async_engine(url, hide_parameters=True, connect_args={"timeout": patience})

    @event.listens_for(engine.sync_engine, "do_connect")
    def try_first(*_: object) -> None:
        # If aiosqlite cannot open the file, its thread may outlive the event loop and print a traceback.
        sqlite3.connect(url.database or "").close()

    @event.listens_for(engine.sync_engine, "begin")
    def on_begin(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    event.listen(engine.sync_engine, "connect", _configure_sqlite)
    return engine


def blocking_sqlite_engine(url: URL) -> Engine:
    """Its user issues BEGIN, and a locked database fails at once."""
    engine = create_engine(url.set(drivername="sqlite"), hide_parameters=True, connect_args={"timeout": 0})
    event.listen(engine, "connect", _configure_sqlite)

    @event.listens_for(engine, "connect")
    def keep_more_pages(connection: Any, _: object) -> None:
        # Presses rewrite the same pages again and again, so they are kept in memory and seldom copied out of the log.
        connection.execute(f"PRAGMA cache_size=-{_WRITER_CACHE_KB}")
        connection.execute(f"PRAGMA wal_autocheckpoint={_LOG_PAGES}")

    return engine


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # the driver's own BEGIN leaves out reads and schema changes
    connection.cursor().execute("PRAGMA synchronous=FULL")
    connection.cursor().execute("PRAGMA fullfsync=ON")  # on macOS, a plain sync leaves the data in the drive's cache
    # SQLite stores any bytes as text. By default one that is not UTF-8 would fail the query, and every row in it.
    getattr(connection, "driver_connection", connection).text_factory = lambda text: text.decode(errors="replace")
