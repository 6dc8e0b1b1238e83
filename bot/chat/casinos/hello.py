"""Which servers the bot is in, and saying hello in one that has just added it."""

import discord
from discord import ButtonStyle

from bot import locales
from bot.casinos.casinos import Hello
from bot.chat.announcements import Audience, Post, post_for
from bot.chat.base_client import BaseClient
from bot.chat.buttons import Home, OwnersPanel
from bot.chat.layout.components import Component, button
from bot.chat.layout.markup import lines, small
from bot.chat.permissions import may_post
from bot.runtime.background import Debounce, deferred
from domain.ids import CasinoId

_NEW_SECONDS = 7 * 24 * 3600


class Membership:
    def __init__(self, bot: BaseClient) -> None:
        self._bot, self._app = bot, bot.app
        self._greeted: set[int] = set()  # Discord may send an event twice
        self._taking_stock = Debounce(bot.app.runtime, "Taking stock of the servers", self._take_stock)

    async def changed(self, guild: discord.Guild, *, present: bool) -> None:
        with deferred(f"server={guild.id} Noting that the bot has come or gone"):
            await self._app.note_presence(CasinoId(guild.id), present=present)
            if present:
                await self._greet(guild, even_if_known=True)
            return
        self.take_stock()  # Discord tells of a join only once, and a server still marked as left would be purged

    def take_stock(self) -> None:
        """Joins and removals that happened while the bot was down are not replayed, so every server is compared."""
        self._taking_stock.ask()

    async def _take_stock(self) -> None:
        if not self._bot.is_ready():  # a server of a shard still to connect would seem to be gone
            return
        for casino_id, was_present in (await self._app.casinos.presence()).items():
            if (present := self._bot.get_guild(casino_id) is not None) != was_present:
                await self._app.note_presence(casino_id, present=present)
        for guild in list(self._bot.guilds):  # a new host often opens the invite link before starting the bot
            await self._greet(guild, even_if_known=False)
        self._app.start_jobs()

    async def _greet(self, guild: discord.Guild, *, even_if_known: bool) -> None:
        joined = guild.me and guild.me.joined_at
        if joined and self._app.clock.now() - joined.timestamp() < _NEW_SECONDS and guild.id not in self._greeted:
            self._greeted.add(guild.id)
            if await self._app.casinos.introduce(CasinoId(guild.id)) or even_if_known:
                await self._app.outbox.send(CasinoId(guild.id), Hello())


@post_for.register
def _hello(_: Hello, audience: Audience) -> Post:
    """In the server's own channel for welcomes, or else the first in which members chat. Never in one for rules."""
    guild, t = audience.guild, audience.t
    open_to_all = [channel for channel in guild.text_channels if may_post(guild.default_role, channel)]
    return Post(audience.first_open(guild.system_channel, *open_to_all), hello_text(t), hello_buttons(t))


def hello_text(t: locales.Language) -> str:
    return lines(
        t("Hello! I deal blackjack, for play chips only. Play together at a table, or duel a friend."),
        t("Tap **{button}** to begin. /blackjack help brings it back at any time.", button=t("Play")),
        small(
            t("Moderators: **{button}** asks four questions, and /casino settings has the rest.", button=t("Set up"))
        ),
    )


def hello_buttons(t: locales.Language) -> list[Component]:
    return [button(t("Play"), Home(), ButtonStyle.primary), button(t("Set up"), OwnersPanel("channels"))]
