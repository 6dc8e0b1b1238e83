"""Channels and threads: what the bot may do in them, and the events that tell it of changes."""

from typing import Any

from . import limits
from .gateway import GUILDS, Gateway
from .model import PRIVATE_THREAD, PUBLIC_THREAD, TEXT, ApiError, Channel, Json, Message, Thread, snowflake


def require(channel: Channel, permission: str) -> None:
    if not channel.allows(permission):
        raise ApiError(403, 50013, "Missing Permissions")


class Channels:
    def __init__(self, gateway: Gateway) -> None:
        self.gateway = gateway

    def add(self, channel: Channel) -> Channel:
        self.gateway.channels[channel.id] = channel.guild.channels[channel.id] = channel
        self._announce("CREATE", channel, newly_created=True)
        return channel

    def update(self, channel: Channel, **fields: Any) -> None:
        vars(channel).update(fields)
        self._announce("UPDATE", channel)

    def delete(self, channel: Channel) -> None:
        """Its threads go with it. The docs promise them no events of their own."""
        for gone in (channel, *channel.threads):
            self.gateway.channels.pop(gone.id).messages.clear()
            del channel.guild.channels[gone.id]
        self._announce("DELETE", channel)

    def join(self, thread: Thread) -> None:
        if not thread.has_bot:
            thread.has_bot = True
            self._announce("CREATE", thread)

    def start_thread(self, channel: Channel, data: Json, source: Message | None = None) -> Channel:
        kind = PUBLIC_THREAD if source else data.get("type", PRIVATE_THREAD)
        if channel.type != TEXT:
            raise ApiError(400, 50024, "Cannot execute action on this channel type")
        require(channel, "create_private_threads" if kind == PRIVATE_THREAD else "create_public_threads")
        limits.need(1 <= len(data["name"]) <= 100 and kind in (PUBLIC_THREAD, PRIVATE_THREAD), "thread name or type")
        limits.need(data.get("auto_archive_duration") in (None, 60, 1440, 4320, 10080), "auto_archive_duration")
        if source and source.id in self.gateway.channels:
            raise ApiError(400, 160004, "A thread has already been created for this message")
        guild, me = channel.guild, self.gateway.me
        if sum(not thread.archived for thread in guild.threads) >= guild.most_active_threads:
            raise ApiError(400, 160006, "Maximum number of active threads reached")
        id = source.id if source else snowflake()
        return self.add(Thread(guild, id, type=kind, name=data["name"], parent=channel, owner=me, has_bot=True))

    def edit_thread(self, thread: Channel, data: Json) -> Channel:
        """The bot has neither Manage Channels nor Manage Threads, so it can change only threads that it started."""
        is_reopening = data == {"archived": False}
        if not isinstance(thread, Thread) or "locked" in data or not (is_reopening or thread.owner is self.gateway.me):
            raise ApiError(403, 50013, "Missing Permissions")
        if thread.locked or data.get("archived") is not False:
            self.require_editable(thread)
        self.update(thread, **{key: data[key] for key in ("archived", "name") if key in data})
        return thread

    def prepare_to_post(self, channel: Channel, *, has_files: bool) -> None:
        """Posting in a thread joins it, and reopens it."""
        require(channel, "send_messages_in_threads" if isinstance(channel, Thread) else "send_messages")
        if has_files:
            require(channel, "attach_files")
        if isinstance(channel, Thread):
            if channel.locked:
                raise ApiError(403, 160005, "Thread is locked")
            if channel.archived:
                self.update(channel, archived=False)
            self.join(channel)

    def require_editable(self, thread: Thread) -> None:
        if thread.archived:
            raise ApiError(400, 50083, "Thread is archived")
        if thread.locked:
            raise ApiError(403, 160005, "Thread is locked")

    def _announce(self, verb: str, channel: Channel, **more: Any) -> None:
        if not isinstance(channel, Thread):
            self.gateway.dispatch(channel.guild, f"CHANNEL_{verb}", channel.wire(), GUILDS)
        elif channel.is_visible:
            self.gateway.dispatch(channel.guild, f"THREAD_{verb}", channel.wire() | more, GUILDS)
