"""`holecard backup` and `holecard restore`."""

import asyncio
from pathlib import Path

from bot.db.database import Database
from bot.errors import SetupError, StorageError
from bot.hosting import backups
from bot.hosting.restore import restore
from bot.invocation import command
from bot.settings import load_settings


async def back_up(database: Database, file: Path) -> int:
    await backups.back_up(database, file)
    print(f"Copied {database} to {file}.")
    return 0


def restore_from(file: Path) -> None:
    """Unlike the other commands, it must work when the database is damaged."""
    database = Database(load_settings().database_url)
    try:
        tables, replaced = asyncio.run(restore(database, file))
    except StorageError as error:
        raise SetupError(f"{file} cannot be restored: {error}. Nothing was changed.") from None
    print(f"Restored {file} to {database}. Its books balance.")
    if tables:
        print(f"Open tables: {tables:,}. Their dealt hands were stood and settled, and they will deal from new shoes.")
    if replaced:
        print(f"The database that was there is kept as {replaced}. Delete its folder once all is well.")
    print("All that happened after the backup is undone, so members who erased their data since must do so again.")
    print(f"Start the bot with `{command('run')}`.")
