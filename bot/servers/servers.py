"""Each server's settings, kept in memory because every press reads them, and whether the bot is still there."""

import contextlib
from collections.abc import Callable

from cachetools import TTLCache

from bot.db.database import Transaction
from bot.errors import StorageError
from bot.runtime.locks import LockEach
from bot.runtime.runtime import Runtime
from bot.servers import store
from domain.ids import ServerId
from domain.server_settings import ServerSettings

_DEFAULTS = ServerSettings()
_SECONDS_BETWEEN_NOTES_OF_USE = 3600


class Servers:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._database = runtime, runtime.database
        self._settings: dict[ServerId, ServerSettings] = {}
        self._locks = LockEach[ServerId]()
        self._use_noted = TTLCache[ServerId, None](10_000, _SECONDS_BETWEEN_NOTES_OF_USE, runtime.clock.monotonic)

    async def recover(self) -> None:
        self._settings = await self._database.read(store.all_settings)

    def settings(self, guild_id: ServerId) -> ServerSettings:
        return self._settings.get(guild_id, _DEFAULTS)

    async def change(
        self,
        guild_id: ServerId,
        change: Callable[[ServerSettings], ServerSettings],
        follow_up: Callable[[Transaction, ServerSettings, ServerSettings], None] | None = None,
    ) -> ServerSettings:
        """`follow_up` is given the old settings and the new, in the transaction that saves them."""

        def save(db: Transaction, before: ServerSettings, after: ServerSettings) -> None:
            store.save_settings(db, guild_id, after)
            if follow_up:
                follow_up(db, before, after)

        async with self._locks[guild_id]:
            settings = change(before := self.settings(guild_id))
            try:
                await self._database.write(save, before, settings)
            except StorageError as error:
                if error.uncertain:
                    with contextlib.suppress(StorageError):
                        self._settings[guild_id] = (await self._database.read(store.load, guild_id)).settings
                raise
            self._settings[guild_id] = settings
        return settings

    def forget(self, guild_id: ServerId) -> None:
        self._settings.pop(guild_id, None)

    async def presence(self) -> dict[ServerId, bool]:
        """Whether the bot was in each of this process's servers when it last looked."""
        known = await self._database.read(store.presence)
        return {guild_id: present for guild_id, present in known.items() if self._runtime.shards.owns(guild_id)}

    async def note_presence(self, guild_id: ServerId, *, present: bool) -> None:
        await self._database.write(store.mark_removed, guild_id, None if present else self._runtime.clock.now())

    async def introduce(self, guild_id: ServerId) -> bool:
        """True if nothing was known of the server until now."""
        return await self._database.write(store.introduce, guild_id)

    def note_use_without_bot(self, guild_id: ServerId) -> None:
        """Commands work where the bot is no member, so the wait before a purge counts from their last use."""

        async def put_off_purge() -> None:
            try:
                await self._database.write(store.renew_removal, guild_id, self._runtime.clock.now())
            except StorageError:
                self._use_noted.pop(guild_id, None)

        if guild_id not in self._use_noted:
            self._use_noted[guild_id] = None
            self._runtime.tasks.spawn(put_off_purge())
