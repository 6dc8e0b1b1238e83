"""The one connection that writes, for each kind of database. Only one transaction is put to it at a time."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.db.engines import TO_WRITE, blocking_sqlite_engine
from bot.db.outages import is_locked, is_outage
from bot.errors import StorageError

T = TypeVar("T")


class PostgresWriter:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine, self.dialect = engine, engine.dialect
        self._connection: AsyncConnection | None = None

    async def run(self, change: Callable[[Connection], T], *, brief: bool) -> T:
        self._connection = self._connection or await self._engine.connect()
        return await self._connection.run_sync(_transact, change)

    async def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            await connection.close()


class SqliteWriter:
    """Goes to its thread once for a transaction. aiosqlite goes several times for each statement."""

    def __init__(self, url: URL) -> None:
        self._engine = blocking_sqlite_engine(url)
        self.dialect = self._engine.dialect
        self._thread = ThreadPoolExecutor(1, "sqlite-writer")
        self._connection: Connection | None = None

    async def run(self, change: Callable[[Connection], T], *, brief: bool) -> T:
        """A brief change runs on the event loop, and only its wait for the disk on the thread.

        No other process can hold it up there: BEGIN fails at once on a locked file, and after it the lock is ours.
        """
        if brief and (connection := self._connection):
            result = _begin_and_change(connection, change)
            await self._on_thread(lambda: _commit(connection))
            return result
        return await self._on_thread(lambda: _transact(self._connect(), change))

    def _connect(self) -> Connection:
        self._connection = self._connection or self._engine.connect()
        return self._connection

    async def _on_thread(self, work: Callable[[], T]) -> T:
        running = asyncio.get_running_loop().run_in_executor(self._thread, work)
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            # A thread cannot be stopped, and the next transaction must not begin while it has the connection.
            while not running.done():
                with contextlib.suppress(asyncio.CancelledError, Exception):
                    await asyncio.shield(running)
            raise

    async def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            await self._on_thread(connection.close)
        self._engine.dispose()


def _transact(connection: Connection, change: Callable[[Connection], T]) -> T:
    result = _begin_and_change(connection, change)
    _commit(connection)
    return result


def _begin_and_change(connection: Connection, change: Callable[[Connection], T]) -> T:
    with _undone_on_failure(connection):
        connection.begin()
        if connection.dialect.name == "sqlite":
            connection.connection.cursor().execute(TO_WRITE)
        return change(connection)


def _commit(connection: Connection) -> None:
    try:
        with _undone_on_failure(connection):
            connection.commit()
    except Exception as error:
        if is_outage(error):
            raise StorageError(error, uncertain=True) from error
        raise


@contextlib.contextmanager
def _undone_on_failure(connection: Connection) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        if is_outage(error) and not is_locked(error):
            connection.invalidate()  # whatever state it was left in, the next transaction starts clean
        connection.rollback()
        raise
