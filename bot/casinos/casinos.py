"""Each server's settings, kept in memory because every press reads them, and whether the bot is still there."""

import contextlib
import logging
from collections.abc import Callable

from cachetools import TTLCache

from bot.casinos import codec, store
from bot.db.database import Transaction
from bot.errors import StorageError
from bot.runtime.background import deferred
from bot.runtime.days import Calendar
from bot.runtime.limits import LockEach
from bot.runtime.port import Announcement
from bot.runtime.runtime import Runtime
from domain.casino_settings import CasinoSettings
from domain.ids import CasinoId, is_chat

log = logging.getLogger(__name__)

_DEFAULTS = CasinoSettings()
_SECONDS_BETWEEN_NOTES_OF_USE = 3600


class Casinos:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._database = runtime, runtime.database
        self._settings: dict[CasinoId, CasinoSettings] = {}
        self._locks = LockEach[CasinoId](runtime.database.breaker)
        self._use_noted = TTLCache[CasinoId, None](10_000, _SECONDS_BETWEEN_NOTES_OF_USE, runtime.clock.monotonic)

    async def recover(self) -> None:
        self._settings = await self._database.read(store.all_settings)
        for casino_id, settings in self._settings.items():
            if keys := ", ".join(dict(settings.unreadable)):
                log.error("server=%d has settings that cannot be read: %s. They have fallen back", casino_id, keys)
        await self._database.write(self._align_calendars)

    def _align_calendars(self, db: Transaction) -> None:
        """Earlier releases counted days in UTC, whatever the zone. To their casinos, an upgrade is a change of zone."""
        for casino_id in filter(self._runtime.shards.owns, self._settings):
            store.move_calendar(db, casino_id, self._settings[casino_id].timezone, self._runtime.clock.now())

    async def calendar(self, casino_id: CasinoId) -> Calendar:
        return await self._database.read(store.calendar, casino_id)

    def settings(self, casino_id: CasinoId) -> CasinoSettings:
        return self._settings.get(casino_id, _DEFAULTS)

    async def change(
        self,
        casino_id: CasinoId,
        change: Callable[[CasinoSettings], CasinoSettings],
        follow_up: Callable[[Transaction, CasinoSettings, CasinoSettings], None] | None = None,
    ) -> CasinoSettings:
        """Save what `change` makes of the settings as they then stand, so that no change undoes another.

        `follow_up` is given the old settings and the new, in the transaction that saves them.
        """

        def save(db: Transaction, before: CasinoSettings, after: CasinoSettings) -> None:
            if after != before:
                store.save_settings(db, casino_id, after)
                store.move_calendar(db, casino_id, after.timezone, self._runtime.clock.now())
            if follow_up:
                follow_up(db, before, after)

        async with self._locks[casino_id]:
            before = self.settings(casino_id)
            settings = codec.as_saved(before, change(before))
            try:
                await self._database.write(save, before, settings)
            except StorageError as error:
                if error.uncertain:
                    with contextlib.suppress(StorageError):
                        self._settings[casino_id] = (await self._database.read(store.load, casino_id)).settings
                raise
            self._settings[casino_id] = settings
        return settings

    def damaged(self) -> dict[CasinoId, tuple[str, ...]]:
        """The keys of the settings that cannot be read, in each of this process's casinos that has any."""
        ours = filter(self._runtime.shards.owns, self._settings)
        return {one: keys for one in ours if (keys := tuple(dict(self._settings[one].unreadable)))}

    def forget(self, casino_id: CasinoId) -> None:
        self._settings.pop(casino_id, None)

    async def presence(self) -> dict[CasinoId, bool]:
        """Whether the bot was in each of this process's servers when it last looked."""
        known = await self._database.read(store.presence)
        owns = self._runtime.shards.owns
        return {
            casino_id: present for casino_id, present in known.items() if owns(casino_id) and not is_chat(casino_id)
        }

    async def note_presence(self, casino_id: CasinoId, *, present: bool) -> None:
        await self._database.write(store.mark_removed, casino_id, None if present else self._runtime.clock.now())

    async def introduce(self, casino_id: CasinoId) -> bool:
        """True if nothing was known of the server until now."""
        return await self._database.write(store.introduce, casino_id)

    def note_use_without_bot(self, casino_id: CasinoId) -> None:
        """Commands work where the bot is no member, so the wait before a purge counts from their last use."""

        async def put_off_purge() -> None:
            with deferred(f"server={casino_id} Noting its use"):  # it is noted again within the hour
                await self._database.write(store.renew_removal, casino_id, self._runtime.clock.now())

        if casino_id not in self._use_noted:
            self._use_noted[casino_id] = None
            self._runtime.tasks.spawn(put_off_purge())


class SettingsDamaged(Announcement, frozen=True, tag="settings damaged"):
    """Tells the moderators which settings have fallen back."""

    keys: tuple[str, ...]


class Hello(Announcement, frozen=True, tag="hello"):
    """For a server that has just added the bot."""
