"""Only one process may run a shard. The claim is a lock that dies with the process, however that dies."""

import asyncio
import contextlib
import secrets
from collections.abc import Sequence

from filelock import FileLock, Timeout
from sqlalchemy import Connection, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.database import PATIENCE_SECONDS, Database
from bot.db.outages import is_outage
from bot.errors import SetupError, StorageError

CHECK_SECONDS = 2.0
_STARTING_UP = "57P03"
_EVERY_SHARD, _SHARD_COUNT, _ONE_SHARD = range(0x486F6C00, 0x486F6C03)
_OTHER_COUNTS = text(
    "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND classid::bigint = :kind AND objid::bigint <> :count"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)
_END_NAMESAKES = text(
    "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity"
    " WHERE application_name = :name AND pid <> pg_backend_pid()"
)
# A machine that loses its power closes no connection. By default its locks would outlive it for two hours.
_KEEPALIVES = {"tcp_keepalives_idle": "10", "tcp_keepalives_interval": "5", "tcp_keepalives_count": "3"}


class ServerAway(SetupError):
    """PostgreSQL does not answer, or is still starting. Unlike a wrong password, that may pass."""


class Lease:
    """With `shard_ids` of None, and always on SQLite, the claim is to every shard."""

    def __init__(self, database: Database, shard_count: int | None, shard_ids: Sequence[int] | None) -> None:
        self._database = database
        self._shard_count, self._shard_ids = shard_count, shard_ids
        self._file_lock = FileLock(f"{database.file.resolve()}.lock", timeout=0) if database.file else None
        self._connection: AsyncConnection | None = None
        self._name = f"holecard-lease-{secrets.token_hex(8)}"

    async def take(self) -> None:
        try:
            await self._claim()
        except Exception as error:
            if not is_outage(error):
                raise
            is_away = isinstance(error, OSError) or getattr(error, "sqlstate", None) == _STARTING_UP
            kind = ServerAway if is_away and self._file_lock is None else SetupError
            raise kind(f"The database {self._database} cannot be opened: {StorageError(error)}.") from None

    async def _claim(self) -> None:
        if self._file_lock:
            try:
                self._file_lock.acquire()
            except Timeout:
                raise SetupError(f"Another Holecard is already running on {self._database}; stop it first.") from None
            return
        self._connection = await self._database.writer.connect()
        await self._connection.run_sync(self._introduce)
        await self._connection.run_sync(self._lock_shards)

    def _introduce(self, connection: Connection) -> None:
        """After a break in the network, the server may still hold our locks for the connection that we lost."""
        for setting, value in {"application_name": self._name, **_KEEPALIVES}.items():
            connection.execute(select(func.set_config(setting, value, False)))
        if connection.scalar(_END_NAMESAKES, {"name": self._name}):
            raise ConnectionError("the last connection is still ending")

    def _lock_shards(self, connection: Connection) -> None:
        if self._shard_ids is None:
            locks = [func.pg_try_advisory_lock(_EVERY_SHARD, 0)]
        else:
            shared = (_EVERY_SHARD, 0), (_SHARD_COUNT, self._shard_count)
            locks = [func.pg_try_advisory_lock_shared(*key) for key in shared]
            locks += [func.pg_try_advisory_lock(_ONE_SHARD, shard) for shard in self._shard_ids]
        if not all(connection.scalar(select(lock)) for lock in locks):
            raise SetupError(f"Another Holecard is already running these shards on {self._database}; stop it first.")
        # Under another count, a shard of another number holds some of the same servers.
        if connection.scalar(_OTHER_COUNTS, {"kind": _SHARD_COUNT, "count": self._shard_count or 0}):
            raise SetupError(f"Another Holecard is running on {self._database} with a different HOLECARD_SHARD_COUNT.")
        connection.commit()

    async def keep(self) -> None:
        """PostgreSQL drops its locks when it restarts, so take them again. Raises SetupError if another process has."""
        if self._file_lock:
            await asyncio.Future()
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            try:
                async with self._database.watched(PATIENCE_SECONDS):
                    await self._renew()
            except Exception as error:
                if not is_outage(error):
                    raise
                await self.release()

    async def _renew(self) -> None:
        if self._connection is None:
            await self._claim()
        else:
            await self._connection.execute(select(1))
            await self._connection.commit()

    async def release(self) -> None:
        if self._file_lock:
            self._file_lock.release()
        if connection := self._connection:
            self._connection = None
            with contextlib.suppress(Exception):
                async with self._database.watched(CHECK_SECONDS):
                    await connection.invalidate()  # `close` alone would return it to the pool, locks and all
                    await connection.close()
