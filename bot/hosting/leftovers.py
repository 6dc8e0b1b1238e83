"""The copies that an upgrade or a restore leaves. They hold members' data, so they last no longer than a backup.

Their age is the number of days on which the bot has run, so a wrong clock cannot take them early.
"""

import json
import logging
import re
from pathlib import Path

from bot.db import installation
from bot.db.database import Database
from bot.db.migrate import copied_schemas, drop_schema
from bot.hosting.backups import DAILY, WEEKLY, data_folder, remove
from bot.runtime.days import DAY_SECONDS

log = logging.getLogger(__name__)

DAYS_KEPT = DAILY + 7 * WEEKLY
_AGES = "leftovers"


async def age_out(database: Database, now: float) -> None:
    today = int(now // DAY_SECONDS)
    noted = await database.read(installation.read, _AGES)
    last_day, ages = json.loads(noted or "[null, {}]")
    if today == last_day:
        return
    files, schemas = _files(database), [] if database.file else await database.read(copied_schemas)
    ages = {name: ages.get(name, 0) + 1 for name in (*files, *schemas)}
    for name in [name for name, age in ages.items() if age >= DAYS_KEPT]:
        if name in files:
            remove(files[name])
        else:
            await database.write(drop_schema, name)
        del ages[name]
        log.info("Deleted %s, which was %d days old", name, DAYS_KEPT)
    await database.write(installation.write, _AGES, json.dumps([today, ages]))


def _files(database: Database) -> dict[str, Path]:
    name = re.escape(database.file.name if database.file else "holecard.db")
    ours = re.compile(rf"{name}\.\d{{4}}\.bak|(replaced-\d{{4}}-\d\d-\d\d|restoring)-\w{{8}}")
    return {path.name: path for path in data_folder(database).glob("*") if ours.fullmatch(path.name)}
