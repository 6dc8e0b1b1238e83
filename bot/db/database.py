"""Transactions: one connection that writes, a pool that reads, and a limit on how long either is waited for."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterable
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Table, make_url
from sqlalchemy.dialects import postgresql, sqlite

from bot.db.engines import TO_READ, TO_WRITE, postgres_engine, sqlite_engine
from bot.db.outages import Breaker, Watchdog, is_locked, is_outage
from bot.db.writers import PostgresWriter, SqliteWriter
from bot.errors import StorageError

P = ParamSpec("P")
T = TypeVar("T")

Transaction = Connection
"""What a use case hands to its store. Only the store runs statements on it."""

PATIENCE_SECONDS = 10.0
_SHARE_WHILE_FAILING = 0.3
_RECONNECT_SECONDS, _UNLOCK_SECONDS = 0.25, 0.01
_EVENTS = "events"


class Database:
    def __init__(self, url: str, patience: float = PATIENCE_SECONDS, *, players_wait: bool = False) -> None:
        """Where `players_wait`, PostgreSQL gets `patience` for a whole transaction. An audit may take longer."""
        self.url = make_url(url)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self.transactions: SqliteWriter | PostgresWriter
        if self.file:
            self.reader = sqlite_engine(self.url, patience, TO_READ)
            self.writer = sqlite_engine(self.url, patience, TO_WRITE)
            self.transactions = SqliteWriter(self.url)
        else:
            self.reader = postgres_engine(self.url, patience, isolation_level="REPEATABLE READ")
            self.writer = postgres_engine(self.url, patience)
            self.transactions = PostgresWriter(self.writer)
        self._watchdog = Watchdog(self.reader, self.writer) if players_wait and not self.file else None
        self._patience = patience
        self._failing = False
        self._turn = asyncio.Lock()
        self.breaker = Breaker()
        self._subscribers = defaultdict[type, list[Callable[[Any], object]]](list)

    def __str__(self) -> str:
        return str(self.file) if self.file else self.url.set(drivername="postgresql", query={}).render_as_string()

    def subscribe(self, kind: type[T], subscriber: Callable[[set[T]], object]) -> None:
        """Be given the events of this kind that each transaction has published, once it is committed.

        They also come when it is not known whether the commit landed, so an event says what to look at again.
        """
        self._subscribers[kind].append(subscriber)

    def _deliver(self, events: set[Hashable]) -> None:
        for kind, subscribers in self._subscribers.items():
            if theirs := {event for event in events if isinstance(event, kind)}:
                for subscriber in subscribers:
                    asyncio.get_running_loop().call_soon(subscriber, theirs)

    async def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `query` on one consistent view of the database."""

        async def attempt() -> T:
            async with self.reader.connect() as connection:
                return await connection.run_sync(query, *args, **kwargs)

        return await self._keep_trying(attempt)

    async def write(self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `change` in a transaction. It is on the disk when this returns, and undone if `change` raises.

        `change` may run on another thread.
        """
        return await self._write(lambda connection: change(connection, *args, **kwargs), brief=False)

    async def write_briefly(
        self, change: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """As `write`, for a change so small that sharing the interpreter with a thread would cost more than it does."""
        return await self._write(lambda connection: change(connection, *args, **kwargs), brief=True)

    async def _write(self, change: Callable[[Connection], T], *, brief: bool) -> T:
        check_breaker, committing = self.breaker.watch(), False
        events: set[Hashable] = set()

        def change_and_note(connection: Connection) -> T:
            nonlocal committing
            connection.info[_EVENTS] = events
            result = change(connection)
            committing = True
            return result

        try:
            async with asyncio.timeout(1.2 * self._patience):
                await self._turn.acquire()
        except TimeoutError as error:
            raise StorageError(error) from None
        try:
            check_breaker()
            try:
                return await self._keep_trying(lambda: self.transactions.run(change_and_note, brief=brief))
            except StorageError as outage:
                outage.uncertain |= committing  # a timeout can interrupt a commit that has landed
                self.breaker.trip(outage)
                raise
        finally:
            self._turn.release()
            if committing:
                self._deliver(events)

    async def _keep_trying(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Ride out a lock or a restart. Nothing has been committed when one is met, so it is safe to ask again."""
        loop = asyncio.get_running_loop()
        give_up = loop.time() + self._patience * (_SHARE_WHILE_FAILING if self._failing else 1)
        while True:
            try:
                async with self.watched(give_up - loop.time()):
                    result = await attempt()
            except StorageError:
                self._failing = True
                raise
            except Exception as error:
                if not is_outage(error):
                    raise
                pause = _UNLOCK_SECONDS if self.file else _RECONNECT_SECONDS
                if (self.file and not is_locked(error)) or loop.time() + 2 * pause >= give_up:
                    self._failing = True
                    raise StorageError(error) from error
                await asyncio.sleep(pause)
            else:
                self._failing = False
                return result

    @contextlib.asynccontextmanager
    async def watched(self, seconds: float) -> AsyncIterator[None]:
        """Work that fails with an outage if the server is silent for this long."""
        if self._watchdog is None:
            yield
            return
        # The timeout is for a connection that is still being made, which the watchdog cannot cut.
        with self._watchdog.within(seconds):
            async with asyncio.timeout(seconds + _RECONNECT_SECONDS):
                yield

    async def close(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with self.watched(self._patience * _SHARE_WHILE_FAILING), self._turn:
                await self.transactions.close()
                await self.reader.dispose()
                await self.writer.dispose()


def publish(connection: Connection, events: Iterable[Hashable]) -> None:
    """Tell this process's subscribers, if the transaction commits."""
    connection.info.setdefault(_EVENTS, set()).update(events)


def upsert(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that takes an ON CONFLICT clause."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
