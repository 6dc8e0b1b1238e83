"""An up-to-date SQLite file with nothing in it. Copying one is far quicker than running every migration again."""

from bot.db.migrate import migrate

_MADE = []


async def make_empty(database):
    """As `migrate`, for a database that may not exist yet."""
    if database.file is None or database.file.exists():
        await migrate(database)
    elif _MADE:
        database.file.parent.mkdir(parents=True, exist_ok=True)
        database.file.touch(0o600)
        database.file.write_bytes(_MADE[0])
    else:
        await migrate(database)
        await database.close()
        _MADE.append(database.file.read_bytes())
