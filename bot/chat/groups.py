"""The command groups that several features add to."""

import discord
from discord import app_commands

from bot.locales import N_

blackjack = app_commands.Group(name="blackjack", description=N_("Play blackjack"))
casino = app_commands.Group(
    name="casino",
    description=N_("Run this server's casino"),
    default_permissions=discord.Permissions(manage_guild=True),
)
