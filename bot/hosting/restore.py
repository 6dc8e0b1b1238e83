"""Putting a backup in the place of a SQLite database. All is done on a copy, and the files change places last."""

import os
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.db import sqlite_files
from bot.db.database import Database
from bot.db.lease import Lease
from bot.db.migrate import is_new, migrate
from bot.db.urls import sqlite_url
from bot.economy.store.audit import audit
from bot.errors import SetupError
from bot.hosting import store
from bot.runtime.runtime import Runtime

_PARTS = ("", "-wal", "-shm", "-journal")
"""What a kill leaves beside the file belongs to it. Beside any other file it would corrupt that one."""


class Restored(NamedTuple):
    tables: int
    replaced: Path | None
    """Where the database that was there is now."""


async def restore(database: Database, backup: Path) -> Restored:
    if database.file is None:
        raise SetupError("This is for SQLite; restore PostgreSQL with pg_restore.")
    live, lease = database.file.resolve(), Lease(database, None, None)
    try:
        await _check(backup, live)
        live.parent.mkdir(parents=True, exist_ok=True)
        await lease.take()
        with tempfile.TemporaryDirectory(prefix="restoring-", dir=live.parent) as scratch:
            await sqlite_files.copy(backup, draft := Path(scratch, "draft.db"))
            tables = await _make_ready(draft, backup)
            # Copied once more, so that nothing of it is left in a -wal file.
            await sqlite_files.copy(draft, ready := Path(scratch, "ready.db"))
            replaced = _change_places(ready, live)
    except OSError as error:
        raise SetupError(f"{backup} cannot be restored to {live}: {error.strerror or error}.") from None
    finally:
        await lease.release()
    return Restored(tables, replaced)


async def _check(backup: Path, live: Path) -> None:
    if not os.path.isfile(backup):  # noqa: ASYNC240, PTH113 - Path.is_file can raise
        raise SetupError(f"There is no file {backup}.")
    if live.exists() and live.samefile(backup):  # noqa: ASYNC240 - the command line has nothing else to do meanwhile
        raise SetupError(f"{backup} is the database itself; name a backup of it.")
    if wrong := await sqlite_files.damage(backup):
        raise SetupError(f"{backup} is damaged, or is no database: {wrong}. Nothing was changed; try an earlier one.")


async def _make_ready(file: Path, backup: Path) -> int:
    """Gives the number of open tables."""
    draft = Database(sqlite_url(file))
    try:
        if await is_new(draft):
            raise SetupError(f"{backup} is not a Holecard database. Nothing was changed.")
        await migrate(draft)
        if faults := (await draft.read(audit)).faults:
            raise SetupError(f"The books in {backup} are wrong. {faults[0]} Nothing was changed; try an earlier one.")
        return await draft.write(store.renew_tables, Runtime(draft).context)
    finally:
        await draft.close()


def _change_places(ready: Path, live: Path) -> Path | None:
    """Gives the new place of the database that was there."""
    kept = None
    if parts := [part for ending in _PARTS if (part := Path(f"{live}{ending}")).exists()]:
        kept = Path(tempfile.mkdtemp(prefix=f"replaced-{datetime.now(UTC):%Y-%m-%d}-", dir=live.parent), live.name)
        for part in parts:
            part.rename(kept.with_name(part.name))
    ready.replace(live)
    return kept
