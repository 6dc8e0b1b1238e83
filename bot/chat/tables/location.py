"""Where a table is shown: its channel, its language, and the IDs of its messages."""

import contextlib

import discord

from bot import locales
from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, reconnecting
from bot.tables.changes import MessageIds, Place


class Location:
    def __init__(self, bot: BaseClient, place: Place, messages: MessageIds) -> None:
        self.bot, self.place = bot, place
        self.message_id, self.nudge_id = messages

    def __str__(self) -> str:
        return f"server={self.place.guild_id} channel={self.place.channel_id} table={self.place.table_id}"

    @property
    def channel(self) -> discord.PartialMessageable:
        return self.bot.get_partial_messageable(self.place.channel_id, guild_id=self.place.guild_id)

    @property
    def language(self) -> locales.Language:
        return locales.choose(self.bot.app.servers.settings(self.place.guild_id).language, self.place.locale)

    async def save(self) -> None:
        await self.bot.app.tables.save_message_ids(self.place.table_id, MessageIds(self.message_id, self.nudge_id))

    def delete(self, message_id: int) -> None:
        async def delete() -> None:
            await self.bot.pacer.wait()
            with contextlib.suppress(*FAILURES):  # a leftover message does no harm
                await reconnecting(self.channel.get_partial_message(message_id).delete, self)

        self.bot.app.runtime.tasks.spawn(delete())
