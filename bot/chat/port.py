"""Discord's side of the application's port, which `bot.runtime.port` describes."""

from collections.abc import Collection

import discord

from bot.chat.base_client import BaseClient
from bot.chat.threads import Threads, archive_if_ours
from bot.errors import Transient
from bot.runtime.shards import shard_of
from domain.ids import CasinoId, ChannelId, MemberId


class DiscordPort:
    def __init__(self, bot: BaseClient) -> None:
        self._bot, self._threads = bot, Threads(bot)
        self._ready_shards: set[int] = set()

    def shard_ready(self, shard_id: int) -> None:
        """A shard counts only once its channels and roles are known, because calls are checked against them."""
        self._ready_shards.add(shard_id)

    def shard_lost(self, shard_id: int) -> None:
        self._ready_shards.discard(shard_id)

    def is_reachable(self, casino_id: CasinoId) -> bool:
        bot, guild = self._bot, self._bot.get_guild(casino_id)
        is_connected = not bot.app.stopping and shard_of(casino_id, bot.shard_count or 1) in self._ready_shards
        return is_connected and guild is not None and not guild.unavailable

    async def members(self, casino_id: CasinoId, asked: Collection[MemberId]) -> dict[MemberId, str | None]:
        return {**await self._bot.roster.present(self._guild(casino_id), asked)}

    async def start_thread(self, channel_id: ChannelId, name: str) -> ChannelId:
        return await self._threads.start(channel_id, name)

    async def archive_thread(self, channel_id: ChannelId) -> None:
        await archive_if_ours(self._bot, channel_id)

    def _guild(self, casino_id: CasinoId) -> discord.Guild:
        if (guild := self._bot.get_guild(casino_id)) is None or guild.unavailable:
            raise Transient("the server is out of reach")
        return guild
