"""Which servers the bot is in. The tables of one that it has left are settled, and its data is purged in time."""

import contextlib

from bot.chat.base_client import BaseClient
from bot.chat.tables.messages import table_messages
from bot.errors import StorageError
from bot.tables.session import RETRY_SECONDS
from domain.ids import CasinoId


class Membership:
    def __init__(self, bot: BaseClient) -> None:
        self._bot = bot

    async def changed(self, casino_id: CasinoId, *, present: bool) -> None:
        try:
            await self._note(casino_id, present)
        except StorageError:  # Discord tells of a join only once, and a server still marked as left would be purged
            self.take_stock()

    def take_stock(self) -> None:
        """Joins and removals that happened while the bot was down are not replayed, so every server is compared."""
        self._bot.app.runtime.background.spawn(self._take_stock())

    async def _take_stock(self) -> None:
        bot = self._bot
        await bot.wait_until_ready()  # before that, a server of a shard still to connect would seem to be gone
        while True:
            with contextlib.suppress(StorageError):
                for casino_id, was_present in (await bot.app.casinos.presence()).items():
                    if (present := bot.get_guild(casino_id) is not None) != was_present:
                        await self._note(casino_id, present)
                break
            await bot.app.clock.sleep(RETRY_SECONDS)
        bot.app.start_jobs()

    async def _note(self, casino_id: CasinoId, present: bool) -> None:
        bot = self._bot
        for session in () if present else bot.app.tables.sessions(casino_id):
            await table_messages(bot).abandon(session)
        await bot.app.casinos.note_presence(casino_id, present=present)
