"""The subcommands that work on the database. Each gives its exit status."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

from rich.console import Console
from rich.progress import Progress

from bot.db.copy import copy_all
from bot.db.database import Database
from bot.db.lease import Lease
from bot.db.migrate import migrate, require_current
from bot.db.urls import database_url
from bot.economy.store import audit as auditing
from bot.errors import SetupError, StorageError
from bot.hosting.soundness import require_sound
from bot.settings import load_settings

P = ParamSpec("P")


def run(command: Callable[Concatenate[Database, P], Awaitable[int]], *args: P.args, **kwargs: P.kwargs) -> int:
    async def with_database() -> int:
        database = Database(load_settings().database_url)
        try:
            await require_sound(database, thorough=False)
            return await command(database, *args, **kwargs)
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


async def copy_db(source: Database, url: str) -> int:
    target = Database(database_url(url, "The target"))
    try:
        await require_current(source)
        await _warn_if_running(source)
        await migrate(target)
        with Progress(console=Console(stderr=True)) as progress:
            bar = progress.add_task("Copying", visible=False)
            await copy_all(
                source, target, lambda done, total: progress.update(bar, completed=done, total=total, visible=True)
            )
        print(f"Copied {source} to {target}. Set DATABASE_URL to the copy before you start the bot.")
        return await audit(target)
    finally:
        await target.close()


async def _warn_if_running(database: Database) -> None:
    lease = Lease(database, None, None)
    try:
        await lease.take()
    except SetupError:
        print("The bot is running, so what is played from now on will not be in the copy.", file=sys.stderr)
    finally:
        await lease.release()
