"""Carrying out a large season or import, a part at a time, between other people's presses."""

import contextlib

from bot.services.pit import Pit
from bot.store import overwrites
from bot.store.database import StorageError


async def finish(pit: Pit, guild_id: int) -> None:
    """It has been decided already, so a failure is not reported: housekeeping takes up what is left."""
    with contextlib.suppress(StorageError):
        while not await pit.database.write(overwrites.apply_some, guild_id, pit.clock.now()):
            pass
