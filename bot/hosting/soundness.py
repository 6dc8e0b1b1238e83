"""Refusing a SQLite file that has been damaged, before anything is read from it or built on it."""

import os

from bot.db import sqlite_files
from bot.db.database import Database
from bot.errors import SetupError
from bot.invocation import command


class Damaged(SetupError):
    def __init__(self, database: Database, wrong: str) -> None:
        self.fact = f"The database {database} is damaged: {wrong}."
        self.remedy = f"Put a backup in its place with `{command('restore FILE')}`, or delete it to start afresh."
        super().__init__(f"{self.fact} {self.remedy}")


async def require_sound(database: Database, *, thorough: bool) -> None:
    """A file that is not there is left to the caller, and PostgreSQL looks after its own."""
    if database.file is None or not os.path.isfile(database.file):  # noqa: ASYNC240, PTH113 - Path.is_file can raise
        return
    try:
        wrong = await sqlite_files.damage(database.file, thorough=thorough)
    except OSError as error:
        raise SetupError(f"The database {database} cannot be opened: {error}.") from None
    if wrong:
        raise Damaged(database, wrong)
