"""What live messages need to know of their channels: how much has been said below them, and how old they are.

Only a message's ID is looked at. The bot has no Message Content intent, so Discord does not send what members write.
"""

from collections import deque
from typing import Any, Protocol
from weakref import WeakSet, WeakValueDictionary

import discord

from bot.chat.tokens import Token
from bot.runtime.clock import Clock
from domain.ids import ChannelId

LINES_THAT_BURY = 3
_EPHEMERAL = discord.MessageFlags.ephemeral.flag


class Redrawn(Protocol):
    def redraw(self) -> None: ...


class Channel:
    """It exists only while a live message is there."""

    def __init__(self) -> None:
        self.latest = deque[int](maxlen=2 * LINES_THAT_BURY)
        self.messages = WeakSet[Redrawn]()
        self.spare_token: Token | None = None
        """In a chat, where nothing can be posted without one: that of the latest interaction."""

    def has_buried(self, message_id: int) -> bool:
        return sum(line > message_id for line in self.latest) >= LINES_THAT_BURY


class Channels:
    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self._clock, self._watched = clock, WeakValueDictionary[int, Channel]()
        self._ahead_of_monotonic: float | None = None
        # In place of discord.py's, which build a whole Message for each line of chat and each of the bot's own edits.
        parsers = client._connection.parsers
        parsers |= {"MESSAGE_CREATE": self._said, "MESSAGE_DELETE": self._unsaid, "MESSAGE_UPDATE": lambda _: None}

    def watch(self, channel_id: ChannelId) -> Channel:
        return self._watched.setdefault(channel_id, Channel())

    def _said(self, message: Any) -> None:
        if (channel := self._watched.get(int(message["channel_id"]))) and not message.get("flags", 0) & _EPHEMERAL:
            channel.latest.append(int(message["id"]))

    def _unsaid(self, message: Any) -> None:
        if (channel := self._watched.get(int(message["channel_id"]))) and int(message["id"]) in channel.latest:
            channel.latest.remove(int(message["id"]))

    def offer_token(self, interaction: discord.Interaction) -> None:
        """Of an interaction in a chat, once it has been answered."""
        if channel := self._watched.get(interaction.channel_id or 0):
            channel.spare_token = Token.of(interaction, self._clock)
            for message in list(channel.messages):
                message.redraw()

    def set_time_by(self, interaction_id: int) -> None:
        """Messages are dated by Discord's clock, and the host's may be wrong. An interaction arrives at once."""
        self._ahead_of_monotonic = _made_at(interaction_id) - self._clock.monotonic()

    def age_of(self, message_id: int) -> float:
        if self._ahead_of_monotonic is None:
            return self._clock.now() - _made_at(message_id)
        return self._clock.monotonic() + self._ahead_of_monotonic - _made_at(message_id)


def _made_at(discord_id: int) -> float:
    return ((discord_id >> 22) + discord.utils.DISCORD_EPOCH) / 1000
