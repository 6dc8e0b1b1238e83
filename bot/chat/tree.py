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
from bot.locales import N_
from bot.runtime.installation import Installation

log = logging.getLogger(__name__)

Command = app_commands.Command[Any, ..., None]

_FEATURES = ("casinos", "coach", "economy", "privacy", "tables", "tournaments")


# The catalogues give each a word that Discord allows: one without spaces or capitals.
_NAMES = {
    message.removeprefix("command: "): message
    for message in (
        N_("command: back"),
        N_("command: balance"),
        N_("command: bet"),
        N_("command: blackjack"),
        N_("command: break"),
        N_("command: casino"),
        N_("command: challenge"),
        N_("command: check"),
        N_("command: chips"),
        N_("command: close"),
        N_("command: daily"),
        N_("command: delete"),
        N_("command: duel"),
        N_("command: export"),
        N_("command: fairness"),
        N_("command: give"),
        N_("command: help"),
        N_("command: history"),
        N_("command: import"),
        N_("command: leaderboard"),
        N_("command: leave"),
        N_("command: ledger"),
        N_("command: night"),
        N_("command: open"),
        N_("command: practice"),
        N_("command: privacy"),
        N_("command: rewards"),
        N_("command: rules"),
        N_("command: season"),
        N_("command: seed"),
        N_("command: settings"),
        N_("command: shop"),
        N_("command: show"),
        N_("command: solo"),
        N_("command: stats"),
        N_("command: strategy"),
        N_("command: tables"),
        N_("command: tip"),
    )
}


def _find_commands() -> list[Command | app_commands.Group]:
    """Importing a feature's modules defines its commands, and registers its buttons."""
    found = {}
    importlib.import_module("bot.chat.home")
    for feature in _FEATURES:
        package = importlib.import_module(f"bot.chat.{feature}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            for value in vars(importlib.import_module(module.name)).values():
                if isinstance(value, app_commands.Command | app_commands.Group) and value.parent is None:
                    found[value.name] = value
    return list(found.values())


COMMANDS = _find_commands()


class Translator(app_commands.Translator):
    """Commands are named in each language too. Options keep their English names, which the manual uses."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        language = locales.match(locale.value)
        if language is None or context.location is Where.parameter_name:
            return None
        if context.location in (Where.command_name, Where.group_name):
            name = language(key := _NAMES[string.message])
            return None if name == key else name
        translated = language(string.message)
        return None if translated == string.message else translated


def build_tree(client: discord.Client, *, group_chats: bool) -> app_commands.CommandTree:
    tree = app_commands.CommandTree(
        client,
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=group_chats, private_channel=group_chats
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=group_chats),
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
