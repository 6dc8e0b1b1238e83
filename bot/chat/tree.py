"""The whole set of slash commands, its translations, and telling Discord about it."""

import hashlib
import importlib
import json
import logging
import pkgutil
from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot import locales
from bot.chat.answering import answer
from bot.chat.reply import Reply
from bot.runtime.installation import Installation

log = logging.getLogger(__name__)

Command = app_commands.Command[Any, ..., None]

_FEATURES = ("casinos", "coach", "economy", "privacy", "tables", "tournaments")


def _find_commands() -> list[Command | app_commands.Group]:
    """Importing a feature's modules defines its commands, and registers its buttons."""
    found = {}
    for feature in _FEATURES:
        package = importlib.import_module(f"bot.chat.{feature}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            for value in vars(importlib.import_module(module.name)).values():
                if isinstance(value, app_commands.Command | app_commands.Group) and value.parent is None:
                    found[value.name] = value
    return list(found.values())


COMMANDS = _find_commands()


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


async def sync_if_changed(tree: app_commands.CommandTree, installation: Installation) -> None:
    translator = Translator()
    await tree.set_translator(translator)
    definitions = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    digest = hashlib.sha256(json.dumps([tree.client.application_id, definitions]).encode()).hexdigest()
    synced = await installation.commands_digest() == digest and await installation.command_ids()
    if not synced or await outdated_commands(tree):
        await installation.commands_synced(digest, {command.name: command.id for command in await tree.sync()})
        log.info("Synced the slash commands")


async def outdated_commands(tree: app_commands.CommandTree) -> list[str]:
    """Those that Discord lacks, has with other options, or has too many, as when another program used the token."""

    def shape(command: Mapping[str, Any]) -> dict[str, object]:
        return {option["name"]: shape(option) for option in command.get("options") or ()}

    ours = shape({"options": [command.to_dict(tree) for command in tree.get_commands()]})
    theirs = shape({"options": await tree.client.http.get_global_commands(tree.client.application_id or 0)})
    return sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))


def command_names(tree: app_commands.CommandTree) -> list[str]:
    return [command.qualified_name for command in tree.walk_commands() if isinstance(command, app_commands.Command)]
