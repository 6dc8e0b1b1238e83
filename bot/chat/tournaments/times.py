"""A tournament's starting time: picked from menus, or typed and shown back as it was understood."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import cast
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.casinos.time_zones import label
from bot.chat.base_client import BaseClient
from bot.chat.forms import Field, menu_field
from bot.chat.layout.components import Option
from bot.chat.layout.markup import shortened
from bot.chat.reply import Reply
from bot.locales import N_, choose
from domain.ids import CasinoId
from domain.refusal import Refusal
from domain.tournament.typed_times import LONGEST_TEXT, Start

STARTS_HELP = N_("in 2h, 20:00 or fri 8pm chicago")
_WEEKDAYS = N_("Monday"), N_("Tuesday"), N_("Wednesday"), N_("Thursday"), N_("Friday"), N_("Saturday"), N_("Sunday")
_DAYS_OFFERED = 14


def time_menus(reply: Reply) -> tuple[Field, Field]:
    t, zone = reply.t, reply.settings.timezone
    today = datetime.fromtimestamp(reply.app.clock.now(), ZoneInfo(zone)).date()
    days = [today + timedelta(ahead) for ahead in range(_DAYS_OFFERED)]
    return (
        menu_field("day", t("Day"), [Option(str(day), f"{t(_WEEKDAYS[day.weekday()])} {day}") for day in days]),
        menu_field(
            "hour",
            t("Time"),
            [Option(f"{hour:02}:00", f"{hour:02}:00") for hour in range(24)],
            None,
            label(zone, t.code),
        ),
    )


def picked_start(reply: Reply, fields: Mapping[str, str]) -> Start:
    """From a form with those menus, and perhaps a field to type in."""
    picked, typed = f"{fields['day']} {fields['hour']}".strip(), fields["starts"].strip()
    if picked and typed and fields["hour"]:
        raise Refusal("Either pick a time or type one, not both.")
    if not (fields["hour"] or typed):
        raise Refusal("Pick a day and a time.")
    return reply.app.tournaments.read_start(reply.casino_id, f"{picked} {typed}")


async def suggest_start(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """What the text means, or why it means nothing."""
    app, t = cast(BaseClient, interaction.client).app, choose(interaction.locale.value)
    texts, suggestions = [typed[:LONGEST_TEXT]] if typed.strip() else ["in 30 minutes", "20:00", "fri 8pm"], []
    for text in texts:
        try:
            at, zone = app.tournaments.read_start(CasinoId(interaction.guild_id or 0), text)
        except Refusal as refusal:
            meaning = "⚠️ " + t(refusal.sentence, **refusal.details)
        else:
            local = datetime.fromtimestamp(at, ZoneInfo(zone))
            meaning = f"{t(_WEEKDAYS[local.weekday()])} {local:%Y-%m-%d %H:%M} · {label(zone, t.code)}"
        suggestions.append(app_commands.Choice(name=shortened(meaning, 99), value=text))
    return suggestions
