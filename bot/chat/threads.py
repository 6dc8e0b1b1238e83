"""Threads that the bot starts for tables, and archives when they are done with."""

import discord

from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, Trouble, diagnose
from bot.chat.reply import Reply
from bot.runtime.port import no_threads_here
from domain.ids import CasinoId, ChannelId
from domain.refusal import Refusal

_MOST_ACTIVE = (160006, 160007)
_LONGEST_NAME = 100


class Threads:
    def __init__(self, bot: BaseClient) -> None:
        self._bot = bot

    async def start(self, channel_id: ChannelId, name: str) -> ChannelId:
        return await start_thread(self._bot, channel_id, name)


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


async def start_thread(bot: BaseClient, channel_id: ChannelId, name: str) -> ChannelId:
    """A public thread in that channel, or beside that thread. Raises Refusal, which says why there can be none."""
    home = home_of(bot.get_channel(channel_id))
    if not isinstance(home, discord.TextChannel):
        raise no_threads_here()
    if refusal := _obstacle(home, home.permissions_for(home.guild.me)):
        raise refusal
    kind = discord.ChannelType.news_thread if home.is_news() else discord.ChannelType.public_thread
    await bot.pacer.wait()
    try:
        thread = await home.create_thread(name=name[:_LONGEST_NAME], type=kind, auto_archive_duration=60)
    except FAILURES as error:
        if diagnose(error, f"channel={channel_id}") is Trouble.FORBIDDEN:
            raise _may_not_start() from None
        if isinstance(error, discord.HTTPException) and error.code in _MOST_ACTIVE:
            raise Refusal("This server has as many active threads as Discord allows.") from None
        raise Refusal("Discord would not start a thread just now. Try again in a moment.") from None
    return ChannelId(thread.id)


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
