"""Putting a backup in the place of the database. All is done on a copy, which takes that place last."""

import os
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.db import sqlite_files
from bot.db.copy import copy_all, copy_to_file
from bot.db.database import Database
from bot.db.lease import Lease
from bot.db.migrate import is_new, migrate
from bot.db.urls import sqlite_url
from bot.disk import put_in_place
from bot.economy.store.audit import audit
from bot.errors import SetupError, StorageError
from bot.hosting import store
from bot.hosting.backups import data_folder
from bot.runtime.runtime import Runtime

_PARTS = ("", "-wal", "-shm", "-journal")
"""What a kill leaves beside the file belongs to it. Beside any other file it would corrupt that one."""


class Restored(NamedTuple):
    tables: int
    replaced: Path | None
    """Where the database that was there is now."""
    kept_promises: bool
    """Whether that could be read, so that its erasures and breaks still hold."""


async def restore(database: Database, backup: Path) -> Restored:
    folder = database.file.resolve().parent if database.file else data_folder(database)
    lease = Lease(database, None, None)
    try:
        await _check(backup, database.file)
        folder.mkdir(parents=True, exist_ok=True)
        await lease.take()
        with tempfile.TemporaryDirectory(prefix="restoring-", dir=folder) as scratch:
            promises = await _promises_of(database, present := Path(scratch, "holecard.db"))
            await sqlite_files.copy(backup, draft := Path(scratch, "draft.db"))
            tables = await _make_ready(draft, backup, promises)
            # Copied once more, so that nothing of it is left in a -wal file, or in a page that has been freed.
            await sqlite_files.copy(draft, ready := Path(scratch, "ready.db"))
            if database.file:
                replaced = _change_places(ready, database.file.resolve())
            else:
                replaced = _set_aside([present], folder) if promises else None
                await _overwrite(database, ready)
    except OSError as error:
        raise SetupError(f"{backup} cannot be restored to {database}: {error.strerror or error}.") from None
    finally:
        await lease.release()
        await database.close()
    return Restored(tables, replaced, promises is not None)


async def _promises_of(database: Database, file: Path) -> store.Promises | None:
    """They are read from a copy, made in `file`. None if there is no database, or its file is past reading."""
    if database.file is None:
        if await is_new(database):
            return None
        await migrate(database)
    copy = Database(sqlite_url(file))
    try:
        await copy_to_file(database, file)
        await migrate(copy)
        return await copy.read(store.promises, time.time())
    except (OSError, SetupError, StorageError):
        if database.file is None:  # or what is there would be overwritten with no copy kept
            raise
        return None
    finally:
        await copy.close()


async def _check(backup: Path, live: Path | None) -> None:
    if not os.path.isfile(backup):  # noqa: ASYNC240, PTH113 - Path.is_file can raise
        raise SetupError(f"There is no file {backup}.")
    if live and live.exists() and live.samefile(backup):  # noqa: ASYNC240 - nothing else runs meanwhile
        raise SetupError(f"{backup} is the database itself; name a backup of it.")
    if wrong := await sqlite_files.damage(backup):
        raise SetupError(f"{backup} is damaged, or is no database: {wrong}. Nothing was changed; try an earlier one.")


async def _make_ready(file: Path, backup: Path, promises: store.Promises | None) -> int:
    """Gives the number of open tables."""
    draft = Database(sqlite_url(file))
    try:
        if await is_new(draft):
            raise SetupError(f"{backup} is not a Holecard database. Nothing was changed.")
        await migrate(draft)
        if faults := (await draft.read(audit)).faults:
            raise SetupError(f"The books in {backup} are wrong. {faults[0]} Nothing was changed; try an earlier one.")
        context = Runtime(draft).context
        tables = await draft.write(store.renew_tables, context)
        if promises:
            await draft.write(store.keep_promises, promises, context)
        return tables
    finally:
        await draft.close()


def _change_places(ready: Path, live: Path) -> Path | None:
    """Gives the new place of the database that was there."""
    parts = [part for ending in _PARTS if (part := Path(f"{live}{ending}")).exists()]
    kept = _set_aside(parts, live.parent).with_name(live.name) if parts else None
    put_in_place(ready, live)
    return kept


def _set_aside(files: list[Path], folder: Path) -> Path:
    """Gives the new place of the first."""
    aside = Path(tempfile.mkdtemp(prefix=f"replaced-{datetime.now(UTC):%Y-%m-%d}-", dir=folder))
    for file in files:
        file.rename(aside / file.name)
    return aside / files[0].name


async def _overwrite(database: Database, file: Path) -> None:
    ready = Database(sqlite_url(file))
    try:
        await migrate(database)
        await copy_all(ready, database, overwrite=True)
    finally:
        await ready.close()
