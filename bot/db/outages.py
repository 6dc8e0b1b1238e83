"""Telling a database that has failed from a statement that is wrong, and noticing one that has gone silent."""

import asyncio
import contextlib
import sqlite3
from collections.abc import Callable, Iterator
from typing import Any
from weakref import WeakSet

from sqlalchemy import event
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.errors import StorageError

# PostgreSQL's error codes.
_BAD_VALUE, _NOT_ALLOWED = "22", "42501"
_MISTAKES = (IntegrityError, ProgrammingError, DataError, sqlite3.IntegrityError, sqlite3.DataError)


def is_outage(error: BaseException) -> bool:
    """Whether the database failed, rather than a statement."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    state = getattr(cause, "sqlstate", None) or ""
    if state == _NOT_ALLOWED:
        return True
    if isinstance(error, _MISTAKES) or state.startswith(_BAD_VALUE):
        return False
    if (code := _sqlite_code(error)) is not None:
        return code != sqlite3.SQLITE_ERROR  # which is what a mistake in SQL gives
    # While it is connecting, asyncpg's errors come through unwrapped.
    return isinstance(error, DBAPIError | OSError | PoolTimeoutError) or type(error).__module__.startswith("asyncpg")


def is_locked(error: BaseException) -> bool:
    """Whether another process is writing to the SQLite file."""
    return _sqlite_code(error) == sqlite3.SQLITE_BUSY


def _sqlite_code(error: BaseException) -> int | None:
    code: int | None = getattr(getattr(error, "orig", error), "sqlite_errorcode", None)
    return None if code is None else code & 0xFF


class Watchdog:
    """Cuts every connection to a PostgreSQL server that has stopped answering, so that new ones are made.

    A timeout is not enough: asyncpg would go on to wait for the same server to confirm the cancellation.
    """

    def __init__(self, *engines: AsyncEngine) -> None:
        self._connections = WeakSet[Any]()
        for engine in engines:
            event.listen(engine.sync_engine, "connect", self._opened, insert=True)

    def _opened(self, connection: Any, _: object) -> None:
        self._connections.add(connection.driver_connection)

    @contextlib.contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        alarm = asyncio.get_running_loop().call_later(seconds, self._cut)
        try:
            yield
        finally:
            alarm.cancel()

    def _cut(self) -> None:
        for connection in list(self._connections):
            connection.terminate()
        self._connections.clear()


class Breaker:
    """Fails whoever has queued through an outage, or each in turn would wait out the whole limit again."""

    def __init__(self) -> None:
        self._last: StorageError | None = None

    def trip(self, outage: StorageError) -> None:
        self._last = outage

    def watch(self) -> Callable[[], None]:
        """Call this on joining a queue, and what it gives on reaching the front. That raises StorageError."""
        earlier = self._last

        def check() -> None:
            if self._last and self._last is not earlier:
                raise StorageError(self._last)

        return check
