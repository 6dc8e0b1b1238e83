"""What the slash commands share: their groups, their choices, and the way in to `answer`."""

import functools
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands

from bot.chat.answering import answer
from bot.chat.reply import Reply
from bot.locales import N_
from domain.casino_settings import HOUSE_RULES
from domain.game.round import Pace
from domain.table.state import Look

P = ParamSpec("P")
Handler = Callable[Concatenate[Reply, P], Awaitable[None]]
Callback = Callable[Concatenate[discord.Interaction, P], Coroutine[Any, Any, None]]

PRESET_CHOICES = {
    "vegas": N_("vegas: 6 decks, every move"),
    "classic": N_("classic: hit and stand only, for two or more"),
    "european": N_("european: no hole card"),
    "pitch": N_("pitch: 2 decks, cards face down"),
    "single-deck": N_("single-deck: face down, pays 6:5"),
    "free-bet": N_("free-bet: free doubles and splits, 22 pushes"),
}
PACE_CHOICES = {Pace.TURNS: N_("turns: one player at a time"), Pace.TOGETHER: N_("together: everyone at once")}
LOOK_CHOICES = {Look.TEXT: N_("text: quick and light"), Look.FELT: N_("felt: drawn as a picture too")}
RULES_HELP = N_("Which game to deal; this server's own rules by default")
PACE_HELP = N_("Play in turns, or everyone at once")


def choices(names: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=str(value)) for value, name in names.items()]


def answered(handler: Handler[P], *, public: bool = False) -> Callback[P]:
    """Gives a command a Reply in place of the bare interaction."""

    @functools.wraps(handler)
    async def callback(interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs) -> None:
        async def handle(reply: Reply) -> None:
            await reply.after_the_reveal()
            await handler(reply, *args, **options)

        await answer(interaction, handle, public=public)

    return callback


def answered_in_public(handler: Handler[P]) -> Callback[P]:
    return answered(handler, public=True)


RULES_CHOICES = choices({**PRESET_CHOICES, HOUSE_RULES: N_("house: this server's own rules")})


blackjack = app_commands.Group(name="blackjack", description=N_("Play blackjack"))
casino = app_commands.Group(
    name="casino",
    description=N_("Run this server's casino"),
    default_permissions=discord.Permissions(manage_guild=True),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
)
