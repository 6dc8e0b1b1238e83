"""Which servers the bot is in. The tables of one that it has left are settled, and its data is purged in time."""

import contextlib
from typing import TYPE_CHECKING

from bot.db.database import StorageError
from bot.housekeeping import keep_house
from bot.runtime.tasks import Tasks
from bot.servers import store as servers
from bot.tables.session import RETRY_SECONDS

if TYPE_CHECKING:
    from bot.chat.client import Holecard


class Membership:
    def __init__(self, bot: "Holecard", chores: Tasks) -> None:
        self._bot, self._chores = bot, chores
        self._keeping_house = False

    async def changed(self, guild_id: int, *, present: bool) -> None:
        try:
            await self._note(guild_id, present)
        except StorageError:  # Discord tells of a join only once, and a server still marked as left would be purged
            self.take_stock()

    def take_stock(self) -> None:
        """Joins and removals that happened while the bot was down are not replayed, so every server is compared."""
        self._chores.spawn(self._take_stock())

    async def _take_stock(self) -> None:
        bot = self._bot
        await bot.wait_until_ready()  # before that, a server of a shard still to connect would seem to be gone
        while True:
            with contextlib.suppress(StorageError):
                for guild_id, was_present in (await bot.database.read(servers.presence)).items():
                    if bot.owns(guild_id) and (present := bot.get_guild(guild_id) is not None) != was_present:
                        await self._note(guild_id, present)
                break
            await bot.clock.sleep(RETRY_SECONDS)
        if not self._keeping_house:  # it purges the servers that the bot has left, so it waits until those are known
            self._keeping_house = True
            await keep_house(bot.casino, bot.owns)

    async def _note(self, guild_id: int, present: bool) -> None:
        bot = self._bot
        for session in () if present else bot.casino.sessions(guild_id):
            await bot.floor.abandon(session)
        await bot.database.write(servers.mark_removed, [guild_id], None if present else bot.clock.now())
