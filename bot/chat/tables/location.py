"""Where a table is shown: its channel, its language, and the IDs of its messages."""

import discord

from bot import locales
from bot.chat.base_client import BaseClient
from bot.chat.leftovers import delete_soon
from bot.tables.changes import MessageIds, Place

# Discord throttles edits to a message over an hour old. A table moves between rounds if it can.
MOVE_AFTER_SECONDS, MOVE_MID_ROUND_AFTER_SECONDS = 50 * 60, 57 * 60
FOLLOW_CHAT_AFTER_SECONDS = 120


class Location:
    def __init__(self, bot: BaseClient, place: Place, messages: MessageIds) -> None:
        self.bot, self.place = bot, place
        self.message_id, self.nudge_id = messages
        self.last_remark: int | None = None
        """The newest message that the bot has posted about the table, which does not count as chat."""
        self._chat_below = False

    def __str__(self) -> str:
        return f"server={self.place.casino_id} channel={self.place.channel_id} table={self.place.table_id}"

    @property
    def channel(self) -> discord.PartialMessageable:
        return self.bot.get_partial_messageable(self.place.channel_id, guild_id=self.place.casino_id)

    @property
    def language(self) -> locales.Language:
        return locales.choose(self.bot.app.casinos.settings(self.place.casino_id).language, self.place.locale)

    async def save(self) -> None:
        await self.bot.app.tables.save_message_ids(self.place.table_id, MessageIds(self.message_id, self.nudge_id))

    def delete(self, message_id: int) -> None:
        delete_soon(self.bot, self.channel.get_partial_message(message_id), self)

    @property
    def link(self) -> str | None:
        return self.channel.get_partial_message(self.message_id).jump_url if self.message_id else None

    def move_to(self, message_id: int) -> None:
        if self.message_id and self.message_id != message_id:
            self.delete(self.message_id)
        self.message_id, self._chat_below = message_id, False

    def note_last_message(self, last_id: int | None) -> None:
        if last_id and self.message_id and last_id > self.message_id and last_id != self.last_remark:
            self._chat_below = True

    @property
    def is_buried(self) -> bool:
        return self._chat_below and self._age() >= FOLLOW_CHAT_AFTER_SECONDS

    def is_old(self, *, mid_round: bool) -> bool:
        return self._age() > (MOVE_MID_ROUND_AFTER_SECONDS if mid_round else MOVE_AFTER_SECONDS)

    def _age(self) -> float:
        return 0 if self.message_id is None else self.bot.discord_time.age_of(self.message_id)
