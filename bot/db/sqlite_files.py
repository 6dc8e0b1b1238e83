"""Checking and copying a SQLite file that may be in use. The work is done on a thread, with a connection of its own.

Nothing here opens the live file but through SQLite: closing any other handle would drop this process's locks on it.
"""

import asyncio
import contextlib
import sqlite3
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from bot.disk import put_in_place

T = TypeVar("T")

PRIVATE = 0o600
"""The file holds the secrets of live shoes."""
_PATIENCE_SECONDS = 10
_STEPS_BETWEEN_CHECKS = 100_000
_SMALLEST_PAGE = 512
_CUT_SHORT = "it has been cut short"
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


async def damage(file: Path, *, thorough: bool = True) -> str | None:
    """What is wrong with the file, in a few words. Only a `thorough` check reads all of it."""

    def check(connection: sqlite3.Connection) -> str | None:
        try:
            connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
            # SQLite reads a missing end as zeros. A -wal file may rightly hold the rest of a page.
            (page,) = connection.execute("PRAGMA page_size").fetchone()
            if file.stat().st_size % page and not (wal.exists() and wal.stat().st_size):
                return _CUT_SHORT
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone() if thorough else ("ok",)
        except sqlite3.DatabaseError as error:
            if not error.sqlite_errorname.startswith(_DAMAGED):
                raise
            return str(error)
        return None if verdict == "ok" else verdict.splitlines()[-1]

    wal, size = Path(f"{file.resolve()}-wal"), file.stat().st_size  # noqa: ASYNC240 - too quick to need a thread
    if size < _SMALLEST_PAGE:  # SQLite would take a file of a byte or none for a new database
        return _CUT_SHORT if size else "it is empty"
    return await _on_a_thread(file, check)


async def copy(source: Path, target: Path) -> None:
    """A consistent, checked copy, which takes its name only when it is whole. Raises OSError."""
    partial = target.with_name(f"{target.name}.partial")

    def write(connection: sqlite3.Connection) -> None:
        connection.execute("VACUUM INTO ?", [str(partial)])

    partial.unlink(missing_ok=True)
    try:
        partial.touch(PRIVATE)
        await _on_a_thread(source, write)
        if wrong := await damage(partial):
            raise OSError(f"the copy is damaged ({wrong})")
        await asyncio.to_thread(put_in_place, partial, target)
    finally:
        for leftover in partial, Path(f"{partial}-journal"):
            with contextlib.suppress(OSError):
                leftover.unlink()


async def _on_a_thread(file: Path, work: Callable[[sqlite3.Connection], T]) -> T:
    cancelled = threading.Event()

    def run() -> T:
        address = f"{file.resolve().as_uri()}?mode=rw"  # which never creates the file
        with contextlib.closing(sqlite3.connect(address, uri=True, timeout=_PATIENCE_SECONDS)) as connection:
            connection.set_progress_handler(cancelled.is_set, _STEPS_BETWEEN_CHECKS)
            return work(connection)

    try:
        return await asyncio.to_thread(run)
    except sqlite3.Error as error:
        raise OSError(str(error)) from error
    finally:
        cancelled.set()  # so that a stop does not wait for a long copy
