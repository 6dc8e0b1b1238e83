"""The checks of `holecard doctor` that need no token. None of them changes anything."""

import os
import platform
import shutil
import sqlite3
import time
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from bot.db.database import Database
from bot.db.migrate import is_new, require_current
from bot.economy.store.audit import audit
from bot.errors import SetupError, StorageError
from bot.hosting import store
from bot.hosting.backups import Backups, backups_of, data_folder
from bot.hosting.findings import Finding, fault, ok, skipped
from bot.hosting.soundness import Damaged, require_sound
from bot.invocation import command
from bot.settings import Settings, load_settings

_SPARE_BYTES = 100 * 10**6
_STALE_BACKUP_DAYS = 2
_CLOCK_SLACK_SECONDS = 60
_FAULTS_SHOWN = 3


def versions() -> Finding:
    """A Python that is too old never gets this far, and a SQLite that is too old fails the database's check."""
    python = f"Python {platform.python_version()} with SQLite {sqlite3.sqlite_version}"
    return ok("versions", f"Holecard {version('holecard')}, on {python}, on {platform.platform(terse=True)}.")


def read_settings() -> tuple[Finding, Settings | None]:
    file = Path(".env").absolute()
    try:
        settings = load_settings()
    except SetupError as error:
        return fault("settings", str(error), f"Correct it in {file}, or in the environment."), None
    if not file.exists():
        return ok("settings", f"From the environment alone: there is no {file}."), settings
    if settings.token and os.name == "posix" and file.stat().st_mode & 0o004:
        return fault("settings", f"Every user of this computer may read {file}.", f"Run `chmod 600 {file}`."), settings
    return ok("settings", f"From {file} and the environment."), settings


async def storage(settings: Settings) -> list[Finding]:
    try:
        database = Database(settings.database_url)
    except SetupError as error:
        return [fault("database", "This Python cannot open it.", str(error))]
    try:
        findings = await _contents(database, settings.database_place)
        backups = backups_of(database, settings)
        findings.append(_disk(database, backups))
        if findings[0].status == "fault":
            return [*findings, *skipped("The database must be mended first.", "backups")]
        return [*findings, await _backups(backups)]
    finally:
        await database.close()


async def _contents(database: Database, place: str) -> list[Finding]:
    try:
        await require_sound(database, thorough=True)
        if not await is_new(database):
            await require_current(database)
            return [ok("database", f"{place} is whole."), await _books(database), await _last_entry(database)]
        remedy = f"`{command('run')}` creates it. If you had chips already, check DATABASE_URL and the working folder."
        found = fault("database", f"There is none at {place}.", remedy)
    except Damaged as damaged:
        found = fault("database", damaged.fact, damaged.remedy)
    except SetupError as error:
        found = fault("database", f"{place} cannot be used as it is.", str(error))
    except StorageError as error:
        remedy = "Check DATABASE_URL, and that the database is running and open to this user."
        found = fault("database", f"{place} cannot be read: {error}.", remedy)
    return [found, *skipped("The database must be mended first.", "books", "history")]


async def _books(database: Database) -> Finding:
    report = await database.read(audit)
    if not report.faults:
        return ok("books", f"They balance. Accounts: {report.accounts:,}; entries: {report.entries:,}.")
    return fault(
        "books",
        f"They are wrong (faults: {len(report.faults):,}). {' '.join(report.faults[:_FAULTS_SHOWN])}",
        f"`{command('audit')}` lists every fault. Keep the database for a bug report, and restore a backup.",
    )


async def _last_entry(database: Database) -> Finding:
    """The one check of the clock that can be made without Discord."""
    ahead = (await database.read(store.last_entry_at) or 0) - time.time()
    if ahead > _CLOCK_SLACK_SECONDS:
        detail = f"The ledger's last entry lies {ahead / 60:,.0f} minutes ahead of this computer's clock."
        return fault("history", detail, "The clock is wrong now, or was then. Turn on the system's automatic time.")
    return ok("history", "The ledger's last entry is not dated in the future.")


def _disk(database: Database, backups: Backups | None) -> Finding:
    """An upgrade and a backup each need room for one more copy."""
    file = database.file
    needed = _SPARE_BYTES + (2 * file.stat().st_size if file and os.path.isfile(file) else 0)  # noqa: PTH113
    folders = [data_folder(database).absolute(), *([backups.folder] if backups else [])]
    free, folder = min((shutil.disk_usage(_nearest_existing(folder)).free, folder) for folder in folders)
    detail = f"{free // 10**6:,} MB are free for {folder}."
    if free < needed:
        return fault("disk", detail, f"Make room for at least {needed // 10**6:,} MB.")
    return ok("disk", detail)


def _nearest_existing(folder: Path) -> Path:
    return next(place for place in (folder, *folder.parents) if os.path.exists(place))  # noqa: PTH110 - never raises


async def _backups(backups: Backups | None) -> Finding:
    if backups is None:
        return Finding("backups", "skipped", "HOLECARD_BACKUP_DIR turns them off.")
    remedy = "The bot makes one each day that it runs. If it is running, its log says why they fail."
    found = await backups.by_day()
    if not found:
        return fault("backups", f"There are none in {backups.folder}.", remedy)
    days = (datetime.now(UTC).date() - max(found)).days
    if days >= _STALE_BACKUP_DAYS:
        return fault("backups", f"The last one in {backups.folder} is {days:,} days old.", remedy)
    return ok("backups", f"The last is {found[max(found)]}.")
