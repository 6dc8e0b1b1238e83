"""The champion's role. It is only a title, so that winning at cards can never grant any power in a server."""

import contextlib
from collections.abc import Sequence

import discord

from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES
from bot.chat.roster import find_member
from bot.economy.announcements import Champion, Trouble
from domain.ids import CasinoId
from domain.refusal import Refusal


def grants_permissions(role: discord.Role) -> bool:
    allowed = (channel.overwrites_for(role).pair()[0] for channel in role.guild.channels)
    return any(permissions.value for permissions in (role.permissions, *allowed))


def trouble_with(role: discord.Role | None) -> Trouble | None:
    if role is None:
        return Trouble.ROLE_DELETED
    if grants_permissions(role):
        return Trouble.ROLE_HAS_PERMISSIONS
    if not (role.guild.me.guild_permissions.manage_roles and role.is_assignable()):
        return Trouble.CANNOT_GIVE_ROLE
    return None


async def move_role(bot: BaseClient, guild: discord.Guild) -> Trouble | None:
    """Leave the role with the latest champions, and with no earlier one. Doing so twice does no harm."""
    casino_id, honours = CasinoId(guild.id), bot.app.honours
    role_id, champions = bot.app.casinos.settings(casino_id).champion_role, await honours.champions(casino_id)
    reigning = [champion for champion in champions if champion.week == champions[-1].week]
    role = guild.get_role(role_id) if role_id else None
    trouble = trouble_with(role) if role_id else None
    keepers = {champion.user_id for champion in reigning} if trouble is not Trouble.ROLE_HAS_PERMISSIONS else set()
    try:
        for champion in champions:
            if champion.role_id and (champion.role_id != role_id or champion.user_id not in keepers):
                await take_role_back(bot, guild, champion)
                await honours.note_role(casino_id, champion, None)
        if role is None or trouble:
            return trouble
        for champion in reigning:
            await honours.note_role(casino_id, champion, role_id)  # first, so that a crash cannot lose it
            await bot.pacer.wait_in_the_background()
            if member := await find_member(guild, champion.user_id):
                await member.add_roles(role)
    except discord.Forbidden:
        return Trouble.CANNOT_GIVE_ROLE
    return None


async def take_role_back(bot: BaseClient, guild: discord.Guild, champion: Champion) -> None:
    if role := champion.role_id and guild.get_role(champion.role_id):
        await bot.pacer.wait_in_the_background()
        if (member := await find_member(guild, champion.user_id)) and role in member.roles:
            await member.remove_roles(role)


async def uncrown(bot: BaseClient, casino_id: CasinoId, titles: Sequence[Champion]) -> None:
    """For a member who has been erased. There is no second try, since the bot no longer knows who they were."""
    if guild := bot.get_guild(casino_id):
        with contextlib.suppress(*FAILURES, Refusal):
            for title in titles:
                await take_role_back(bot, guild, title)
