"""/casino settings, /casino rules and /casino rewards, whose options are made from the table of settings."""

from collections.abc import Mapping
from inspect import Parameter, Signature
from typing import Any, NamedTuple, cast

import discord
from discord import app_commands
from discord.app_commands import Command

from bot.casinos import time_zones
from bot.chat.casinos.fields import AUTOMATIC, PAGE_OF, PAGES, SETTINGS, Kind, Setting
from bot.chat.casinos.panel import show_page
from bot.chat.casinos.settings import change_settings, changes_text
from bot.chat.layout.components import MOST_OPTIONS
from bot.chat.permissions import require_manager
from bot.chat.reply import Reply
from bot.chat.slash import PRESET_CHOICES, answered, casino, choices
from bot.locales import N_, choose
from domain.casino_settings import RANGES, RULE_KEYS
from domain.refusal import Refusal


class _TextChannel(app_commands.Transformer):
    """Unlike `discord.TextChannel`, it lets through a channel that the bot cannot see, so that it can say why."""

    type = discord.AppCommandOptionType.channel
    channel_types = [discord.ChannelType.text, discord.ChannelType.news]  # noqa: RUF012

    async def transform(self, _: discord.Interaction, channel: Any, /) -> Any:
        return channel


class Extra(NamedTuple):
    """An option that is no setting."""

    name: str
    help: str
    choices: Mapping[str, str]


def _type_of(setting: Setting) -> Any:
    if setting.kind is Kind.NUMBER:
        return int if setting.key in RULE_KEYS else app_commands.Range[(int, *RANGES[setting.key])]
    channel = app_commands.Transform[app_commands.AppCommandChannel, _TextChannel]
    return {Kind.SWITCH: bool, Kind.CHANNEL: channel, Kind.ROLE: discord.Role}.get(setting.kind, str)


def _add_command(name: str, description: str, first_page: str, extra: Extra | None = None) -> Command[Any, ..., None]:
    """With no option, it shows its page of the owner's panel."""
    settings = [setting for page in PAGES.values() if page.command == name for setting in page.settings]

    async def change(reply: Reply, /, **options: Any) -> None:
        require_manager(reply)
        preset, turn_off = options.pop("preset", None), options.pop("turn_off", None)
        changes = {key: SETTINGS[key].read(given) for key, given in options.items() if given is not None}
        if turn_off in changes:
            raise Refusal("Either set {option} or turn it off, not both.", option=turn_off)
        if turn_off:
            changes[turn_off] = None
        if changes or preset:
            await change_settings(reply, changes, preset)
        page = PAGE_OF[next(iter(changes))] if changes else first_page
        await show_page(reply, page, changes_text(reply, changes))

    # discord.py reads a command's options from its callback's signature.
    types = ({extra.name: str} if extra else {}) | {setting.key: _type_of(setting) for setting in settings}
    kind, callback = Parameter.POSITIONAL_OR_KEYWORD, cast(Any, answered(change))
    options = [
        Parameter(key, kind, default=None, annotation=it | None if isinstance(it, type) else it)
        for key, it in types.items()
    ]
    callback.__signature__ = Signature([Parameter("interaction", kind), *options])
    callback.__name__ = callback.__qualname__ = name
    helps = {setting.key: setting.option_help for setting in settings} | ({extra.name: extra.help} if extra else {})
    menus = {
        it.key: {value or AUTOMATIC: words for value, words in it.choices.items()} for it in settings if it.choices
    }
    menus |= {extra.name: dict(extra.choices)} if extra else {}
    app_commands.describe(**helps)(callback)
    app_commands.choices(**{key: choices(each) for key, each in menus.items()})(callback)
    return casino.command(name=name, description=description)(callback)


_settings = _add_command("settings", N_("Open the panel of this server's settings, or change some"), "top")
_add_command(
    "rules",
    N_("Show or change this server's own rules"),
    "rules",
    Extra("preset", N_("Start from this preset"), PRESET_CHOICES),
)
_add_command(
    "rewards",
    N_("The week's honours, and top-ups for the broke"),
    "rewards",
    Extra(
        "turn_off",
        N_("Stop the announcements, or the champion's role"),
        {"announcements": N_("announcements"), "champion_role": N_("the champion's role")},
    ),
)


@_settings.autocomplete("timezone")
async def _suggest_zones(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    language = choose(interaction.locale.value).code
    return choices({zone: time_zones.label(zone, language) for zone in time_zones.like(typed)[:MOST_OPTIONS]})


@casino.command(name="tables", description=N_("List the open tables, and close any"))
@answered
async def list_tables(reply: Reply) -> None:
    await show_page(reply, "tables")
