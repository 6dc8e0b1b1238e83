"""Connections and transactions: one connection that writes, and a pool that reads."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import SetupError, StorageError

P = ParamSpec("P")
T = TypeVar("T")

Transaction = Connection
"""What a use case hands to its store. Only the store runs statements on it."""

PATIENCE_SECONDS = 10.0
_RECONNECT_SECONDS = 0.25
# PostgreSQL's error codes.
_BAD_VALUE, _NOT_ALLOWED = "22", "42501"


class Database:
    def __init__(self, url: str, patience: float = PATIENCE_SECONDS) -> None:
        self.url = make_url(url)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self._patience = patience
        self.reader = self._engine("BEGIN", isolation_level="REPEATABLE READ")
        # A deferred BEGIN would ask for the write lock half-way through, and fail at once if it were taken.
        self.writer = self._engine("BEGIN IMMEDIATE")
        self._connection: AsyncConnection | None = None
        self._turn = asyncio.Lock()

    def __str__(self) -> str:
        return str(self.file) if self.file else self.url.set(drivername="postgresql", query={}).render_as_string()

    def _engine(self, sqlite_begin: str, **postgres_options: Any) -> AsyncEngine:
        # Parameters stay out of error messages: a snapshot holds a live shoe's secret.
        if self.file is None:
            limits = {"lock_timeout": str(int(self._patience * 1000))}
            options = {"timeout": self._patience, "server_settings": limits}
            try:
                return create_async_engine(self.url, hide_parameters=True, connect_args=options, **postgres_options)
            except ModuleNotFoundError:
                raise SetupError('PostgreSQL needs the postgres extra: run pip install ".[postgres]".') from None
        engine = create_async_engine(self.url, hide_parameters=True, connect_args={"timeout": self._patience})

        @event.listens_for(engine.sync_engine, "do_connect")
        def try_first(*_: object) -> None:
            # If aiosqlite cannot open the file, its thread may outlive the event loop and print a traceback.
            sqlite3.connect(str(self.file)).close()

        @event.listens_for(engine.sync_engine, "connect")
        def configure(connection: Any, _: object) -> None:
            connection.isolation_level = None  # the driver's own BEGIN leaves out reads and schema changes
            connection.cursor().execute("PRAGMA synchronous=FULL")

        @event.listens_for(engine.sync_engine, "begin")
        def begin(connection: Connection) -> None:
            connection.exec_driver_sql(sqlite_begin)

        return engine

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `query` on one consistent view of the database."""

        async def attempt() -> T:
            async with self.reader.connect() as connection:
                return await connection.run_sync(query, *args, **kwargs)

        return await self._riding_out_restarts(attempt)

    async def write(self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `change` in a transaction. It is on the disk when this returns, and undone if `change` raises."""

        async def attempt() -> T:
            self._connection = self._connection or await self.writer.connect()
            return await self._connection.run_sync(_transact, lambda connection: change(connection, *args, **kwargs))

        try:
            async with asyncio.timeout(2 * self._patience):
                await self._turn.acquire()
        except TimeoutError as error:
            raise StorageError(error) from None
        try:
            return await self._riding_out_restarts(attempt)
        finally:
            self._turn.release()

    async def _riding_out_restarts(self, attempt: Callable[[], Awaitable[T]]) -> T:
        loop = asyncio.get_running_loop()
        give_up = loop.time() + self._patience
        while True:
            try:
                return await attempt()
            except Exception as error:
                if not is_outage(error):
                    raise
                # Nothing was committed, so a server that is restarting can safely be asked again.
                if self.file or loop.time() >= give_up:
                    raise StorageError(error) from error
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def close(self) -> None:
        async with self._turn:
            if self._connection:
                await self._connection.close()
                self._connection = None
            await self.reader.dispose()
            await self.writer.dispose()


def _transact(connection: Connection, change: Callable[[Connection], T]) -> T:
    committing = False
    try:
        with connection.begin():
            result = change(connection)
            committing = True
    except BaseException as error:
        if is_outage(error):
            connection.invalidate()  # whatever state it was left in, the next transaction starts clean
            connection.rollback()
            if committing:
                raise StorageError(error, uncertain=True) from error
        raise
    return result


def is_outage(error: BaseException) -> bool:
    """Whether the database failed, rather than a statement."""
    code = getattr(error.orig, "sqlstate", None) or "" if isinstance(error, DBAPIError) else ""
    if code == _NOT_ALLOWED:
        return True
    if isinstance(error, IntegrityError | ProgrammingError | DataError) or code.startswith(_BAD_VALUE):
        return False
    # While it is connecting, asyncpg's errors come through unwrapped.
    return isinstance(error, DBAPIError | OSError | PoolTimeoutError) or type(error).__module__.startswith("asyncpg")


def upsert(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that takes an ON CONFLICT clause."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
