"""What the bot needs in a channel, and who counts as a moderator."""

import discord

from bot.chat.layout.markup import Link
from bot.chat.reply import Reply
from bot.chat.threads import home_of
from bot.locales import N_
from domain.ids import CasinoId
from domain.refusal import Refusal

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    create_public_threads=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "connect": N_("Connect"),
}


def invite_link(client: discord.Client, casino_id: CasinoId | None = None) -> str:
    guild = discord.Object(casino_id) if casino_id else discord.utils.MISSING
    return discord.utils.oauth_url(client.application_id or 0, permissions=INVITE, guild=guild)


def require_bot_in_server(reply: Reply) -> discord.Guild:
    """The Developer Portal's default install link adds the commands alone, which no permission can make up for."""
    if (guild := reply.bot.get_guild(reply.casino_id)) is None:
        raise Refusal(
            "Only my commands were added to this server, without me, so I cannot run a table. "
            "Someone with Manage Server can add me with this link: {link}",
            link=Link(invite_link(reply.bot, reply.casino_id)),
        )
    return guild


def tables_allowed_here(reply: Reply) -> bool:
    """A listed channel covers its threads, and a listed category its channels."""
    return reply.channel_id in reply.settings.channels or tables_allowed_beside(reply)


def tables_allowed_beside(reply: Reply) -> bool:
    """In a new thread of this channel, or of the one that this thread is in."""
    channel = reply.interaction.channel
    parent = home_of(channel)
    around = {getattr(channel, "parent_id", reply.channel_id), getattr(parent, "category_id", None)}
    return not reply.settings.channels or not around.isdisjoint(reply.settings.channels)


def not_allowed_here() -> Refusal:
    return Refusal("Tables cannot open in this channel. /blackjack help lists where they can.")


def require_allowed_channel(reply: Reply) -> None:
    if not reply.in_a_chat:
        require_bot_in_server(reply)
    if not tables_allowed_here(reply):
        raise not_allowed_here()


def require_table_allowed(reply: Reply) -> None:
    """A command works without any permission, but a table's clocks need to edit and post by themselves."""
    require_allowed_channel(reply)
    if reply.in_a_chat:
        return
    channel = reply.interaction.channel
    in_thread = isinstance(channel, discord.Thread)
    # Discord tells a bot of a private thread only once it may enter, though its commands work there before that.
    if isinstance(channel, discord.Thread) and channel.is_private() and not _is_known(reply):
        raise Refusal("I have not been added to this private thread. Mention me in it to let me in, then try again.")
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")
    held = reply.interaction.app_permissions
    if missing := [reply.t(_NAMES[name]) for name in needed if not (held.administrator or getattr(held, name))]:
        raise Refusal(
            "To run a table here I still need: {names}. Ask a moderator for the permissions.", names=", ".join(missing)
        )


def _is_known(reply: Reply) -> bool:
    guild = reply.bot.get_guild(reply.casino_id)
    return guild is not None and guild.get_thread(reply.channel_id) is not None


def may_post(who: discord.Member | discord.Role, channel: discord.abc.GuildChannel) -> bool:
    held = channel.permissions_for(who)
    return held.view_channel and held.send_messages


def may_speak(reply: Reply) -> bool:
    """The bot says nothing for a member that they could not say themselves."""
    held, in_thread = reply.interaction.permissions, isinstance(reply.interaction.channel, discord.Thread)
    return reply.in_a_chat or held.administrator or (held.send_messages_in_threads if in_thread else held.send_messages)


def require_may_speak(reply: Reply) -> None:
    if not may_speak(reply):
        raise Refusal("You cannot post in this channel, so I cannot post that for you.")


def require_a_server(reply: Reply) -> None:
    if reply.in_a_chat:
        raise Refusal("That works only in a server.")


def is_manager(reply: Reply) -> bool:
    held = reply.interaction.permissions
    return (held.manage_guild or held.administrator) and not reply.in_a_chat


def is_moderator(reply: Reply) -> bool:
    return is_manager(reply) or (reply.interaction.permissions.manage_messages and not reply.in_a_chat)


def require_manager(reply: Reply) -> None:
    """Discord's default can be overridden by a server, and does not cover buttons."""
    if not is_manager(reply):
        raise Refusal("That needs the Manage Server permission.")
