"""`holecard backup`."""

from pathlib import Path

from bot.db.database import Database
from bot.hosting import backups


async def back_up(database: Database, file: Path) -> int:
    await backups.back_up(database, file)
    print(f"Copied {database} to {file}.")
    return 0
