"""Backups of a SQLite database. The bot makes one a day, and thins them to one a week as they age."""

import contextlib
import logging
import os
from datetime import UTC, date, datetime
from pathlib import Path

from bot.db import sqlite_files
from bot.db.database import Database
from bot.db.migrate import is_new, no_database
from bot.errors import SetupError
from bot.settings import Settings

log = logging.getLogger(__name__)

DAILY, WEEKLY = 7, 4
CHECK_SECONDS = 3600


class Backups:
    def __init__(self, database: Path, folder: Path) -> None:
        self.database, self.folder = database, folder
        self._prefix = f"{database.stem}-daily-"

    def by_day(self) -> dict[date, Path]:
        """Oldest first. Any other file in the folder is not ours to count or delete."""
        found = {}
        for file in sorted(self.folder.glob("*.db")):
            with contextlib.suppress(ValueError):
                if self._file(day := date.fromisoformat(file.stem.removeprefix(self._prefix))) == file:
                    found[day] = file
        return found

    def _file(self, day: date) -> Path:
        return self.folder / f"{self._prefix}{day}.db"

    async def make_if_due(self, now: float) -> None:
        """Old backups go only once today's has passed its check."""
        today = datetime.fromtimestamp(now, UTC).date()
        try:
            if today in self.by_day():
                return
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            await sqlite_files.copy(self.database, self._file(today))
            log.info("Backed up to %s", self._file(today))
            self._prune(today)
        except OSError as error:
            log.error("The backup in %s failed, and will be tried again in an hour: %s", self.folder, error)

    def _prune(self, today: date) -> None:
        """By age and not by count, so that erased data leaves the backups in a time that can be promised."""
        weeks_kept = set()
        for day, file in self.by_day().items():
            age, week = (today - day).days, day.isocalendar()[:2]
            first_of_its_week = week not in weeks_kept
            weeks_kept.add(week)
            if age >= DAILY + 7 * WEEKLY or (age >= DAILY and not first_of_its_week):
                file.unlink()
        for unfinished in self.folder.glob("*.db.partial*"):  # a kill leaves these
            if unfinished.name.startswith(self._prefix):
                unfinished.unlink()


def backups_of(database: Path | None, settings: Settings) -> Backups | None:
    """None if they are turned off, or the database is PostgreSQL and has no file."""
    if database is None or not settings.backups_on:
        return None
    return Backups(database, (settings.backup_folder or database.parent / "backups").absolute())


async def back_up(database: Database, target: Path) -> None:
    """A backup that the host asks for. It may be of an older release's database, and is never deleted by the bot."""
    if database.file is None:
        raise SetupError("This is for SQLite; back PostgreSQL up with pg_dump.")
    if await is_new(database):
        raise no_database(database)
    if os.path.lexists(target):  # noqa: ASYNC240 - the command line has nothing else to do meanwhile
        raise SetupError(f"{target} exists already; name a new file, so that no earlier backup is lost.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        await sqlite_files.copy(database.file, target)
    except OSError as error:
        raise SetupError(f"The backup {target} cannot be written: {error.strerror or error}.") from None
