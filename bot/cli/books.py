"""The subcommands that work on the database. Each gives its exit status."""

import asyncio
import secrets
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Concatenate, ParamSpec

from rich.console import Console
from rich.progress import Progress

from bot.cli.files import read_at_most
from bot.db.copy import copy_all
from bot.db.database import Database
from bot.db.lease import Lease
from bot.db.migrate import is_new, migrate, require_current
from bot.economy import balances_csv, importing, overwriting
from bot.economy.store import audit as auditing
from bot.economy.store import imports
from bot.errors import SetupError, StorageError
from bot.hosting.soundness import require_sound
from bot.runtime.runtime import Runtime
from bot.settings import database_url, load_settings
from bot.tables.store.edits import TableEdits
from domain.ids import ServerId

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


async def export_balances(database: Database, guild_id: ServerId) -> int:
    await require_current(database)
    rows = await database.read(imports.export, guild_id)
    sys.stdout.buffer.write(balances_csv.write_balances(rows).encode())
    if not rows:
        print(f"Server {guild_id} has no balances here; check the ID.", file=sys.stderr)
    return 0


async def import_balances(database: Database, guild_id: ServerId, file: Path, dry_run: bool) -> int:
    rows = balances_csv.read_balances(read_at_most(file, balances_csv.MAX_BYTES))
    held = []
    if not await is_new(database):
        await require_current(database)
        held = await database.read(imports.export, guild_id)
    elif not dry_run:
        await migrate(database)  # a server may bring its balances before the bot has ever run
    changes = importing.differences(held, rows)
    print(importing.listing(changes), end="")
    if dry_run:
        print(f"Dry run: {len(changes):,} of the file's {len(rows):,} balances would change. Nothing was changed.")
        return 0
    runtime, import_id = Runtime(database), secrets.randbits(62)
    await importing.stage(database, guild_id, import_id, rows, runtime.clock.now())
    _, waiting = await database.write(imports.apply, guild_id, import_id, None, TableEdits(runtime.context))
    await overwriting.finish(runtime, guild_id)
    print(f"Imported: {len(changes):,} of the file's {len(rows):,} balances changed.")
    if waiting:
        print(f"Members in a dealt hand get theirs once it is settled: {waiting:,}.")
    return 0
