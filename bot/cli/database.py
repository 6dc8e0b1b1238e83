"""The subcommands that look after the database: `audit`, `backup`, `restore` and `copy-db`."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Concatenate, ParamSpec

from bot.db.copy import copy_all
from bot.db.database import Database
from bot.db.lease import Lease
from bot.db.migrate import migrate, require_current
from bot.db.urls import database_url
from bot.economy.store import audit as auditing
from bot.errors import SetupError, StorageError
from bot.hosting import backups
from bot.hosting.leftovers import DAYS_KEPT
from bot.hosting.restore import restore
from bot.hosting.soundness import require_sound
from bot.invocation import command
from bot.settings import load_settings

P = ParamSpec("P")


def run(action: Callable[Concatenate[Database, P], Awaitable[int]], *args: P.args, **kwargs: P.kwargs) -> int:
    """Run a subcommand on the configured database, and give its exit status."""

    async def with_database() -> int:
        database = Database(load_settings().database_url)
        try:
            await require_sound(database, thorough=False)
            return await action(database, *args, **kwargs)
        except StorageError as error:
            raise SetupError(f"The database failed: {error}.") from None
        finally:
            await database.close()

    return asyncio.run(with_database())


async def audit(database: Database) -> int:
    await require_sound(database, thorough=True)
    await require_current(database)
    report = await database.read(auditing.audit)
    for fault in report.faults:
        print(fault)
    verdict = f"The books are wrong (faults: {len(report.faults):,})" if report.faults else "The books balance"
    print(f"{verdict}. Accounts: {report.accounts:,}; entries: {report.entries:,}; chips at stake: {report.staked:,}.")
    return 1 if report.faults else 0


async def back_up(database: Database, file: Path) -> int:
    await backups.back_up(database, file)
    print(f"Copied {database} to {file}.")
    return 0


def restore_from(file: Path) -> None:
    """Put a backup in the database's place. Unlike the other commands, it must work when the database is damaged."""
    database = Database(load_settings().database_url)
    try:
        tables, replaced, kept_promises = asyncio.run(restore(database, file))
    except StorageError as error:
        raise SetupError(f"{file} cannot be restored: {error}. Nothing was changed.") from None
    print(f"Restored {file} to {database}. Its books balance.")
    if tables:
        print(f"Open tables: {tables:,}. Their dealt hands were stood and settled, and they will deal from new shoes.")
    if replaced:
        print(f"The database that was there is kept as {replaced}, for {DAYS_KEPT} days.")
    if kept_promises:
        print("All play since the backup is undone. Members' erasures and breaks since then still hold.")
    else:
        print("No database that could be read was there, so erasures and breaks since the backup are not known.")
    print(f"Start the bot with `{command('run')}`.")


async def copy_db(source: Database, url: str) -> int:
    target = Database(database_url(url, "The target"))
    try:
        await require_current(source)
        await _warn_if_running(source)
        await migrate(target)
        await copy_all(source, target, _show_progress)
        print(f"Copied {source} to {target}. Set DATABASE_URL to the copy before you start the bot.")
        return await audit(target)
    finally:
        await target.close()


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"Copying: {done:,} of {total:,} rows", end="\n" if done == total else "\r", file=sys.stderr, flush=True)


async def _warn_if_running(database: Database) -> None:
    lease = Lease(database, None, None)
    try:
        await lease.take()
    except SetupError:
        print("The bot is running, so what is played from now on will not be in the copy.", file=sys.stderr)
    finally:
        await lease.release()
