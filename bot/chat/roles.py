"""Roles that the bot hands out. Each is only a title, so that playing cards can never grant any power in a server."""

from collections.abc import Awaitable, Callable

import discord

from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, diagnose, will_pass
from bot.chat.permissions import require_bot_in_server
from bot.chat.reply import Reply
from bot.errors import Transient
from bot.runtime.port import Role, Trouble, Undeliverable
from domain.ids import MemberId, RoleId
from domain.refusal import Refusal

_MOST_ROLES, _TWO_FACTOR_REQUIRED = 30005, 60003
_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


def trouble_with(guild: discord.Guild, wanted: Role) -> Trouble | None:
    """Why the bot will not, or cannot, give this role."""
    if (role := guild.get_role(wanted.id)) is None:
        return Trouble.ROLE_DELETED
    allowed = (channel.overwrites_for(role).pair()[0] for channel in guild.channels)
    if any(permissions.value for permissions in (role.permissions, *allowed)):
        return Trouble.ROLE_HAS_PERMISSIONS
    # Discord leaves out the overwrites of a channel that the bot cannot view.
    sees_all = all(channel.permissions_for(guild.me).view_channel for channel in guild.channels)
    if not (sees_all or wanted.made_by_the_bot):
        return Trouble.ROLE_UNSEEN
    if not (guild.me.guild_permissions.manage_roles and role.is_assignable()):
        return Trouble.CANNOT_GIVE_ROLE
    return None


async def check_safe(reply: Reply, role_id: RoleId) -> discord.Role:
    """Raises Refusal unless an owner may choose this role, for the champion or for the shop."""
    guild = require_bot_in_server(reply)
    role, trouble = guild.get_role(role_id), trouble_with(guild, await reply.app.honours.role(role_id))
    if role is None:
        raise Refusal("That role has been deleted.")
    if role.is_default() or role.managed:
        raise UnsafeRole("Discord does not let me give {role} to anyone.", role=role.name)
    if trouble is Trouble.ROLE_HAS_PERMISSIONS:
        raise UnsafeRole(
            "{role} grants permissions, in the server or in a channel. It must grant none.", role=role.name
        )
    if trouble is Trouble.ROLE_UNSEEN:
        raise UnsafeRole("Some channels are hidden from me, so I cannot tell what {role} opens.", role=role.name)
    return role


class UnsafeRole(Refusal):
    """The bot can offer to make one instead."""


def require_manage_roles(reply: Reply, role: discord.Role | None = None) -> None:
    """Through the bot, nobody sells a role that they could not hand out themselves."""
    held, member, guild = reply.interaction.permissions, reply.interaction.user, require_bot_in_server(reply)
    if not (held.administrator or held.manage_roles):
        raise Refusal("That needs the Manage Roles permission.")
    if role and member.id != guild.owner_id and not (isinstance(member, discord.Member) and member.top_role > role):
        raise Refusal("That needs a role of your own above {role}.", role=role.name)


async def make_role(reply: Reply, name: str) -> RoleId:
    """With no permissions at all."""
    guild = require_bot_in_server(reply)
    with reply.counted_as_a_post():
        await reply.bot.pacer.wait()
        try:
            role = await guild.create_role(name=name, permissions=discord.Permissions.none())
        except FAILURES as error:
            if isinstance(refused := _refused(error, guild, None), Transient):
                raise refused from None
            if getattr(error, "code", 0) == _MOST_ROLES:
                raise Refusal("This server has as many roles as Discord allows.") from None
            if refused.trouble is Trouble.NEEDS_TWO_FACTOR:
                raise Refusal(
                    "This server requires two-factor authentication for that, and the bot's host has it turned off."
                ) from None
            raise Refusal("I need the Manage Roles permission to make a role.") from None
    await reply.app.honours.note_made_role(reply.casino_id, RoleId(role.id))
    return RoleId(role.id)


async def give(bot: BaseClient, guild: discord.Guild, user_id: MemberId, role: Role, *, strict: bool) -> bool:
    """False if the member has left. Unless it is `strict`, a role that they have already is not checked again."""
    member, trouble = await find_member(bot, guild, user_id), trouble_with(guild, role)
    has_it = member is not None and member._roles.has(role.id)
    if trouble and (strict or not has_it):
        raise Undeliverable(trouble, role.id)
    if member and not has_it:
        await _change(bot, guild, role.id, member.add_roles)
    return member is not None


async def take(bot: BaseClient, guild: discord.Guild, user_id: MemberId, role_id: RoleId) -> None:
    if guild.get_role(role_id) and (member := await find_member(bot, guild, user_id)) and member.get_role(role_id):
        await _change(bot, guild, role_id, member.remove_roles)


async def _change(
    bot: BaseClient, guild: discord.Guild, role_id: RoleId, call: Callable[[discord.Object], Awaitable[None]]
) -> None:
    await bot.pacer.wait_in_the_background()
    try:
        await call(discord.Object(role_id))
    except FAILURES as error:
        raise _refused(error, guild, role_id) from None


def _refused(error: Exception, guild: discord.Guild, role_id: RoleId | None) -> Undeliverable | Transient:
    diagnose(error, f"server={guild.id}")
    if will_pass(error):
        return Transient("Discord did not change a role")
    return Undeliverable(
        Trouble.NEEDS_TWO_FACTOR if getattr(error, "code", 0) == _TWO_FACTOR_REQUIRED else Trouble.CANNOT_GIVE_ROLE,
        role_id,
    )


async def find_member(bot: BaseClient, guild: discord.Guild, user_id: MemberId) -> discord.Member | None:
    """None for someone who has left. Raises Transient."""
    await bot.pacer.wait_in_the_background()
    try:
        return await guild.fetch_member(user_id)
    except FAILURES as error:
        if isinstance(error, discord.NotFound) and error.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
            return None
        diagnose(error, f"server={guild.id}")
        raise Transient("Discord did not say who is a member") from None
