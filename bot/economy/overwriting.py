"""Carrying out a large season or import, a part at a time, between other people's presses."""

import contextlib

from bot.errors import StorageError
from bot.ledger.store import overwrites
from bot.runtime.runtime import Runtime
from domain.ids import ServerId


async def finish(runtime: Runtime, guild_id: ServerId) -> None:
    """It has been decided already, so a failure is not reported: housekeeping takes up what is left."""
    with contextlib.suppress(StorageError):
        while not await runtime.database.write(overwrites.apply_some, guild_id, runtime.clock.now()):
            pass
