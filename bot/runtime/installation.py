"""What belongs to the whole installation, and not to any server."""

import msgspec

from bot.db import installation, interactions
from bot.runtime.runtime import Runtime

_COMMANDS, _COMMAND_IDS = "commands", "command_ids"


class Installation:
    def __init__(self, runtime: Runtime) -> None:
        self._database, self._clock = runtime.database, runtime.clock

    async def commands_digest(self) -> str | None:
        """Of the slash commands as Discord was last told them."""
        return await self._database.read(installation.read, _COMMANDS)

    async def command_ids(self) -> dict[str, int]:
        stored = await self._database.read(installation.read, _COMMAND_IDS)
        try:
            return msgspec.json.decode(stored or "{}", type=dict[str, int])
        except msgspec.DecodeError:
            return {}

    async def commands_synced(self, digest: str, ids: dict[str, int]) -> None:
        await self._database.write(installation.write, _COMMAND_IDS, msgspec.json.encode(ids).decode())
        await self._database.write(installation.write, _COMMANDS, digest)

    async def wait_to_identify(self) -> None:
        """Processes take turns to identify with Discord, and agree on them in the database."""
        turn = await self._database.write(installation.reserve_identify, self._clock.now())
        await self._clock.sleep(turn - self._clock.now())

    async def check_database(self) -> None:
        """Raises StorageError if it does not answer."""
        await self.commands_digest()

    async def forget_old_interactions(self) -> None:
        await self._database.write(interactions.prune, self._clock.now())
