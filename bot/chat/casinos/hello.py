"""Saying hello in a server that has just added the bot."""

import contextlib

import discord

from bot import locales
from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, diagnose
from bot.chat.layout.markup import lines, small
from bot.chat.permissions import may_post
from bot.errors import StorageError
from domain.ids import CasinoId

_NEW_SECONDS = 7 * 24 * 3600


class Greeter:
    def __init__(self, bot: BaseClient) -> None:
        self._bot = bot
        self._greeted: set[int] = set()  # Discord may send an event twice

    async def joined(self, guild: discord.Guild) -> None:
        if self._is_new(guild):
            await self._greet(guild, even_if_known=True)

    async def catch_up(self) -> None:
        """A new host often opens the invite link before starting the bot, and Discord does not replay that."""
        for guild in [guild for guild in self._bot.guilds if self._is_new(guild)]:
            await self._greet(guild, even_if_known=False)

    def _is_new(self, guild: discord.Guild) -> bool:
        joined = guild.me and guild.me.joined_at
        return bool(joined and self._bot.app.clock.now() - joined.timestamp() < _NEW_SECONDS)

    async def _greet(self, guild: discord.Guild, *, even_if_known: bool) -> None:
        bot, casino_id = self._bot, CasinoId(guild.id)
        if casino_id in self._greeted:
            return
        self._greeted.add(casino_id)
        with contextlib.suppress(StorageError):  # the server is then still unknown, and the next start greets it
            unknown = await bot.app.casinos.introduce(casino_id)
            if (unknown or even_if_known) and (channel := _channel_for_hello(guild)):
                t = locales.choose(bot.app.casinos.settings(casino_id).language, guild.preferred_locale.value)
                await bot.pacer.wait()
                try:
                    await channel.send(bot.link_commands(hello_text(t)))
                except FAILURES as error:
                    diagnose(error, f"server={casino_id} The hello:")


def _channel_for_hello(guild: discord.Guild) -> discord.TextChannel | None:
    """The server's own channel for welcomes, or else the first in which members chat. Never one for rules or news."""
    open_to_all = [channel for channel in guild.text_channels if may_post(guild.default_role, channel)]
    candidates = filter(None, (guild.system_channel, *open_to_all))
    return next((channel for channel in candidates if may_post(guild.me, channel)), None)


def hello_text(t: locales.Language) -> str:
    return lines(
        t("Hello! I deal blackjack, for play chips only. Three things to try:"),
        "- " + t("/blackjack bet opens a table and gives you a seat. Anyone can join in."),
        "- " + t("/daily brings more chips every day."),
        "- " + t("/blackjack help shows how to play, and what to try next."),
        small(t("Moderators: /casino check shows what works in a channel, and /casino settings sets the house up.")),
    )
