"""/casino rewards: the settings of the week's honours and of top-ups."""

from typing import Any

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.chat.economy.announcer import announcer_of
from bot.chat.economy.posts import trouble_text
from bot.chat.economy.roles import grants_permissions, trouble_with
from bot.chat.groups import casino
from bot.chat.layout.markup import countdown, lines, small
from bot.chat.permissions import may_post, require_bot_in_server, require_manager
from bot.chat.reply import Reply
from bot.chat.slash import answered, choices
from bot.economy.announcements import Trouble
from bot.ledger.tally import start_of_week, week_of
from bot.locales import N_, Language
from domain.amounts import parse_chips
from domain.casino_settings import CasinoSettings
from domain.refusal import Refusal

MOST_TOP_UP_BETS, MOST_TOP_UP_HOURS = 1000, 168


class _TextChannel(app_commands.Transformer):
    """Unlike `discord.TextChannel`, it lets through a channel that the bot cannot see, so that it can say why."""

    type = discord.AppCommandOptionType.channel
    channel_types = [discord.ChannelType.text, discord.ChannelType.news]  # noqa: RUF012

    async def transform(self, _: discord.Interaction, channel: Any, /) -> Any:
        return channel


@casino.command(description=N_("The week's honours, and top-ups for the broke"))
@app_commands.describe(
    announcements=N_("Where the week's honours and each season's winners are posted"),
    prize=N_("Chips for the week's champion; 0 for none"),
    champion_role=N_("A role without permissions, which moves to each week's champion"),
    top_up_bets=N_("How many minimum bets a broke member is offered; 0 turns top-ups off"),
    top_up_hours=N_("Hours between one member's top-ups"),
    turn_off=N_("Stop the announcements, or the champion's role"),
)
@app_commands.choices(
    turn_off=choices({"announcements": N_("announcements"), "champion_role": N_("the champion's role")})
)
@answered
async def rewards(
    reply: Reply,
    announcements: app_commands.Transform[app_commands.AppCommandChannel, _TextChannel] | None = None,
    prize: str | None = None,
    champion_role: discord.Role | None = None,
    top_up_bets: app_commands.Range[int, 0, MOST_TOP_UP_BETS] | None = None,
    top_up_hours: app_commands.Range[int, 1, MOST_TOP_UP_HOURS] | None = None,
    turn_off: str | None = None,
) -> None:
    require_manager(reply)
    if announcements or champion_role:
        require_bot_in_server(reply)
    if champion_role:
        _check_role(champion_role)
    given: dict[str, Any] = {
        "announcements": announcements and announcements.id,
        "prize": None if prize is None else parse_chips(prize, allow_zero=True),
        "champion_role": champion_role and champion_role.id,
        "top_up_bets": top_up_bets,
        "top_up_hours": top_up_hours,
    }
    changes = {name: value for name, value in given.items() if value is not None}
    if turn_off in changes:
        raise Refusal("Either set {option} or turn it off, not both.", option=turn_off)
    if turn_off:
        changes[turn_off] = None
    settings = await reply.app.honours.configure(reply.casino_id, lambda settings: replace(settings, **changes))
    held_up = await announcer_of(reply.bot).announce_now(reply.casino_id, reply.t)
    warnings = dict.fromkeys([*_foreseen_troubles(reply, settings), *held_up])
    await reply.private(lines(_settings_text(reply.t, settings, reply.app.clock.now()), *warnings))


def _check_role(role: discord.Role) -> None:
    if role.is_default() or role.managed:
        raise Refusal(
            "Discord does not let me give {role} to anyone. Make a new role for the champion.", role=role.name
        )
    if grants_permissions(role):
        raise Refusal(
            "{role} grants permissions, in the server or in a channel. The champion's role must grant none: "
            "use Clear Permissions on a new role.",
            role=role.name,
        )


def _foreseen_troubles(reply: Reply, settings: CasinoSettings) -> list[str]:
    """Said now, so that a moderator need not wait for Monday to find out."""
    guild, troubles = reply.bot.get_guild(reply.casino_id), list[Trouble | None]()
    if settings.announcements:
        channel = guild.get_channel(settings.announcements) if guild else None
        troubles.append(None if channel and may_post(channel.guild.me, channel) else Trouble.CANNOT_POST)
    if settings.champion_role and guild:
        troubles.append(trouble_with(guild.get_role(settings.champion_role)))
    return [trouble_text(reply.t, each, settings.announcements, settings.champion_role) for each in troubles if each]


def _settings_text(t: Language, settings: CasinoSettings, now: float) -> str:
    top_up = t("{bets}, which is {chips} chips", bets=settings.top_up_bets, chips=settings.top_up)
    shown = {
        "announcements": f"<#{settings.announcements}>" if settings.announcements else t("off"),
        "prize": t.number(settings.prize) if settings.prize else t("off"),
        "champion_role": f"<@&{settings.champion_role}>" if settings.champion_role else t("off"),
        "top_up_bets": top_up if settings.top_up else t("off"),
        "top_up_hours": t.number(settings.top_up_hours),
    }
    if settings.announcements:
        next_honours = t("The next honours are due {when}.", when=countdown(start_of_week(week_of(now) + 1)))
    else:
        next_honours = t("There are no honours, prize or role until `announcements` is set.")
    return lines(f"### {t('Rewards')}", *(f"- `{name}`: {value}" for name, value in shown.items()), small(next_honours))
