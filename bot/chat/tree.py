"""The whole set of slash commands, its translations, and telling Discord about it."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot import locales
from bot.chat.coach import commands as stats
from bot.chat.economy import chips, leaderboard
from bot.chat.economy import moderation as casino
from bot.chat.privacy import commands as privacy
from bot.chat.reply import Reply, answer
from bot.chat.tables import commands as blackjack
from bot.db import installation
from bot.db.database import Database

log = logging.getLogger(__name__)

COMMANDS: tuple[app_commands.Command[Any, ..., None] | app_commands.Group, ...] = (
    blackjack.group,
    chips.balance,
    chips.daily,
    chips.give,
    leaderboard.leaderboard,
    stats.stats,
    stats.history,
    stats.fairness,
    privacy.take_break,
    privacy.group,
    casino.group,
)


class Translator(app_commands.Translator):
    """Names stay English, so that a message or a manual can name a command to everyone."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        language = locales.match(locale.value)
        if language is None or context.location in (Where.command_name, Where.group_name, Where.parameter_name):
            return None
        translated = language(string.message)
        return None if translated == string.message else translated


def build_tree(client: discord.Client) -> app_commands.CommandTree:
    tree = app_commands.CommandTree(
        client,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    for command in COMMANDS:
        tree.add_command(command)
    tree.error(_answer_failure)
    return tree


async def _answer_failure(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
    """For a command that never reached its handler, such as one left over from another release."""

    async def fail(_: Reply) -> None:
        raise error

    await answer(interaction, fail)


async def sync_if_changed(tree: app_commands.CommandTree, database: Database) -> None:
    translator = Translator()
    await tree.set_translator(translator)
    definitions = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps([tree.client.application_id, definitions]).encode()).hexdigest()
    if await database.read(installation.read, "commands") != digest:
        await tree.sync()
        await database.write(installation.write, "commands", digest)
        log.info("Synced the slash commands")
