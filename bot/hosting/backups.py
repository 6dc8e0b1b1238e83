"""Backups, which are SQLite files whatever the database is. The bot makes one a day, and thins them as they age.

They are pruned by count, so a clock that is wrong for a while costs one at most.
"""

import contextlib
import logging
import os
import secrets
import shutil
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from bot.db import installation
from bot.db.copy import copy_to_file
from bot.db.database import Database
from bot.db.migrate import is_new, no_database, require_current
from bot.errors import SetupError, StorageError
from bot.hosting import store
from bot.settings import Settings

log = logging.getLogger(__name__)

DAILY, WEEKLY = 7, 4
CHECK_SECONDS = 3600
_SPARE_BYTES = 50 * 10**6


class Backups:
    def __init__(self, database: Database, folder: Path, most_bytes: int | None = None) -> None:
        self.database, self.folder, self._most_bytes = database, folder, most_bytes
        self._stem = database.file.stem if database.file else "holecard"
        self._owner = folder / f".{self._stem}-daily-owner"

    async def by_day(self) -> dict[date, Path]:
        """Oldest first. Any other file in the folder is not ours to count or delete."""
        return self._named(await self._prefix())

    def _named(self, prefix: str) -> dict[date, Path]:
        found = {}
        for file in sorted(self.folder.glob("*.db")):
            with contextlib.suppress(ValueError):
                if file.name == f"{prefix}{(day := date.fromisoformat(file.stem.removeprefix(prefix)))}.db":
                    found[day] = file
        return found

    async def _prefix(self) -> str:
        """Where installations share a folder, the first has the plain names and each other one adds its ID."""
        own_id, plain = await self.database.read(installation.read, store.INSTALLATION_ID), f"{self._stem}-daily-"
        if self._owner.exists():
            is_first = self._owner.read_text() == own_id
        else:  # an empty database cannot have made the backups that are there
            is_first = not self._named(plain) or await self.database.read(store.last_entry_at) is not None
        return plain if is_first else f"{self._stem}-{own_id}-daily-"

    async def make_if_due(self, now: float) -> None:
        """Unless the disk is short of room, old backups go only once today's has passed its check."""
        today = datetime.fromtimestamp(now, UTC).date()
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            own_id = await self.database.write(installation.keep, store.INSTALLATION_ID, secrets.token_hex(3))
            if own_id not in (prefix := await self._prefix()) and not self._owner.exists():
                self._owner.write_text(own_id)
            if today in self._named(prefix):
                return
            self._remove_unfinished(prefix)
            self._make_room(_oldest_first(self._named(prefix), today))
            await copy_to_file(self.database, file := self.folder / f"{prefix}{today}.db")
            log.info("Backed up to %s", file)
            self._prune(_oldest_first(self._named(prefix), today))
        except (OSError, StorageError) as error:
            log.error("The backup in %s failed, and will be tried again in an hour: %s", self.folder, error)

    def _remove_unfinished(self, prefix: str) -> None:
        """A kill leaves these."""
        for unfinished in self.folder.glob("*.db.partial*"):
            if unfinished.name.startswith(prefix):
                remove(unfinished)

    def _make_room(self, backups: dict[date, Path]) -> None:
        """The game must never find the disk full because of a backup. The newest is never given up for room."""
        files = list(backups.values())
        expected = max((file.stat().st_size for file in (self.database.file, *files[-1:]) if file), default=0)
        while shutil.disk_usage(self.folder).free < 2 * expected + _SPARE_BYTES:
            if not files[1:]:
                raise OSError("the disk has too little room")
            files.pop(0).unlink()

    def _prune(self, backups: dict[date, Path]) -> None:
        first_of_each_week = {day.isocalendar()[:2]: day for day in reversed(backups)}.values()
        days = list(backups)
        weekly = [day for day in days[:-DAILY] if day in first_of_each_week]
        kept = [backups[day] for day in (*weekly[-WEEKLY:], *days[-DAILY:])]
        while self._most_bytes and kept[1:] and sum(file.stat().st_size for file in kept) > self._most_bytes:
            del kept[0]
        for file in set(backups.values()).difference(kept):
            file.unlink()


def _oldest_first(backups: dict[date, Path], today: date) -> dict[date, Path]:
    """One that is dated ahead was made under a wrong clock, and must not pass for the newest."""
    return dict(sorted(backups.items(), key=lambda backup: (backup[0] <= today + timedelta(1), backup[0])))


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()


def data_folder(database: Database) -> Path:
    return database.file.parent if database.file else Path("data")


def backups_of(database: Database, settings: Settings) -> Backups | None:
    """None if they are turned off."""
    if not settings.backups_on:
        return None
    folder = (settings.backup_folder or data_folder(database) / "backups").absolute()
    return Backups(database, folder, settings.backup_megabytes and settings.backup_megabytes * 10**6)


async def back_up(database: Database, target: Path) -> None:
    """A backup that the host asks for. On SQLite it may be of an older release's data. The bot never deletes it."""
    if await is_new(database):
        raise no_database(database)
    if database.file is None:
        await require_current(database)
    if os.path.lexists(target):  # noqa: ASYNC240 - the command line has nothing else to do meanwhile
        raise SetupError(f"{target} exists already; name a new file, so that no earlier backup is lost.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        await copy_to_file(database, target)
    except OSError as error:
        raise SetupError(f"The backup {target} cannot be written: {error.strerror or error}.") from None
