"""What the bot needs in a channel, and who counts as a moderator."""

import discord

from bot.chat.reply import Reply
from bot.locales import N_
from domain.refusal import Refusal

INVITE = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "connect": N_("Connect"),
}


def require_table_allowed(reply: Reply) -> None:
    """A command works without any permission, but a table's clocks need to edit and post by themselves."""
    channel, allowed = reply.interaction.channel, reply.settings.channels
    in_thread = isinstance(channel, discord.Thread)
    if allowed and not {reply.channel_id, getattr(channel, "parent_id", None)} & set(allowed):
        raise Refusal("Tables cannot open in this channel. /blackjack help lists where they can.")
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")
    held = reply.interaction.app_permissions
    if missing := [reply.t(_NAMES[name]) for name in needed if not (held.administrator or getattr(held, name))]:
        raise Refusal(
            "To run a table here I still need: {names}. Ask a moderator for the permissions.", names=", ".join(missing)
        )


def is_manager(reply: Reply) -> bool:
    held = reply.interaction.permissions
    return held.manage_guild or held.administrator


def is_moderator(reply: Reply) -> bool:
    return is_manager(reply) or reply.interaction.permissions.manage_messages


def require_manager(reply: Reply) -> None:
    """Discord's default can be overridden by a server, and does not cover buttons."""
    if not is_manager(reply):
        raise Refusal("That needs the Manage Server permission.")
