"""The port through which the application asks for what only Discord can do. It is `runtime.chat`.

`bot.chat.port` implements it. Each call may take seconds, so none is made in a transaction or under a lock.
"""

from collections.abc import Collection
from typing import Protocol

from domain.ids import CasinoId, ChannelId, MemberId
from domain.refusal import Refusal


class ChatPort(Protocol):
    def is_reachable(self, casino_id: CasinoId) -> bool:
        """Whether the calls below can be made for this casino just now."""

    async def members(self, casino_id: CasinoId, asked: Collection[MemberId]) -> dict[MemberId, str | None]:
        """Those who are still members, and no bots, with their present names if known. Raises Transient."""

    async def start_thread(self, channel_id: ChannelId, name: str) -> ChannelId:
        """Start a public thread in that channel, or beside that thread. Raises Refusal, within a few seconds."""

    async def archive_thread(self, channel_id: ChannelId) -> None:
        """Archive a channel, if it is a thread that the bot started and has no open table. It never raises."""


class NoChat:
    """The port until chat attaches its own. Nobody ever leaves, and there are no threads."""

    def is_reachable(self, casino_id: CasinoId) -> bool:
        return True

    async def members(self, casino_id: CasinoId, asked: Collection[MemberId]) -> dict[MemberId, str | None]:
        return dict.fromkeys(asked)

    async def start_thread(self, channel_id: ChannelId, name: str) -> ChannelId:
        raise no_threads_here()

    async def archive_thread(self, channel_id: ChannelId) -> None:
        pass


def no_threads_here() -> Refusal:
    return Refusal("Threads cannot be started in this kind of channel. Use a text channel.")
