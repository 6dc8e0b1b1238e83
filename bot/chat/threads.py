"""Threads that the bot starts for tables, and archives when they are done with."""

import asyncio
from typing import Any, cast

import discord
from cachetools import FIFOCache

from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, Failure, diagnose
from bot.chat.reply import Reply
from bot.runtime.port import no_threads_here
from domain.ids import CasinoId, ChannelId
from domain.refusal import Refusal

_MOST_ACTIVE = (160006, 160007)
_LONGEST_NAME = 100
_PATIENCE_SECONDS = 5


def obstacle(reply: Reply) -> Refusal | None:
    """Why no table could be given a thread from where this interaction came, if none could."""
    return _obstacle(home_of(reply.interaction.channel), reply.interaction.app_permissions)


def home_of(channel: object) -> object:
    """Threads do not nest, so from inside one a new thread goes beside it."""
    return channel.parent if isinstance(channel, discord.Thread) else channel


def _obstacle(home: object, held: discord.Permissions) -> Refusal | None:
    if not isinstance(home, discord.TextChannel):
        return no_threads_here()
    if not (held.administrator or held.create_public_threads):
        return _may_not_start()
    if not (held.administrator or held.send_messages_in_threads):
        return Refusal("I need the Send Messages in Threads permission here. Ask a moderator for it.")
    return None


def _may_not_start() -> Refusal:
    return Refusal("I need the Create Public Threads permission here. Ask a moderator for it.")


class Threads:
    def __init__(self, bot: BaseClient) -> None:
        self._bot = bot
        self._handed_out = FIFOCache[int, None](1000)
        self._slow: dict[int, asyncio.Task[Any]] = {}

    async def start(self, channel_id: ChannelId, name: str) -> ChannelId:
        """A public thread in that channel, or beside that thread. Raises Refusal, which says why there can be none."""
        home = home_of(self._bot.get_channel(channel_id))
        if not isinstance(home, discord.TextChannel):
            raise no_threads_here()
        if refusal := _obstacle(home, home.permissions_for(home.guild.me)):
            raise refusal
        name = name[:_LONGEST_NAME]
        thread = self._unused(home, name) or await self._create(home, name)
        self._handed_out[thread.id] = None
        return ChannelId(thread.id)

    def _unused(self, home: discord.TextChannel, name: str) -> discord.Thread | None:
        """One that was started for a table that never came, as when the bot was killed in between."""
        for thread in home.threads:
            is_ours = thread.owner_id == home.guild.me.id and thread.name == name and not thread.archived
            has_table = self._bot.app.tables.in_channel(CasinoId(home.guild.id), ChannelId(thread.id))
            if is_ours and not (thread.last_message_id or has_table or thread.id in self._handed_out):
                return thread
        return None

    async def _create(self, home: discord.TextChannel, name: str) -> discord.Thread:
        """Discord may ask for a wait of minutes. Such a call is left to finish, and its thread is used later."""
        kind = discord.ChannelType.news_thread if home.is_news() else discord.ChannelType.public_thread

        async def create() -> discord.Thread | Refusal:
            await self._bot.pacer.wait()
            try:
                return await home.create_thread(name=name, type=kind, auto_archive_duration=60)
            except FAILURES as error:
                if diagnose(error, f"channel={home.id}") is Failure.FORBIDDEN:
                    return _may_not_start()
                if isinstance(error, discord.HTTPException) and error.code in _MOST_ACTIVE:
                    return Refusal("This server has as many active threads as Discord allows.")
                return _not_just_now()

        if home.guild.id in self._slow:
            raise _not_just_now()
        call: asyncio.Task[Any] = self._bot.app.runtime.background.spawn(create())
        await asyncio.wait([call], timeout=_PATIENCE_SECONDS)
        if not call.done():
            self._slow[home.guild.id] = call
            call.add_done_callback(lambda _: self._slow.pop(home.guild.id, None))
            raise _not_just_now()
        if isinstance(made := call.result(), Refusal):
            raise made
        return cast(discord.Thread, made)


def _not_just_now() -> Refusal:
    return Refusal("Discord would not start a thread just now. Try again in a moment.")


async def archive_if_ours(bot: BaseClient, channel_id: ChannelId) -> None:
    """Only a thread that the bot started, and that has no open table."""
    thread = bot.get_channel(channel_id)
    if (
        not isinstance(thread, discord.Thread)
        or thread.archived
        or thread.locked
        or thread.owner_id != thread.guild.me.id
    ):
        return
    await bot.pacer.wait()
    if bot.app.tables.in_channel(CasinoId(thread.guild.id), channel_id):
        return
    try:
        await thread.edit(archived=True)
    except FAILURES as error:  # Discord archives an idle thread by itself
        diagnose(error, f"channel={channel_id}")
