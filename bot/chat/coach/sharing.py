"""Posting in the channel something that a member was shown in private."""

from collections.abc import Sequence

import discord

from bot.chat.buttons import Button
from bot.chat.layout.components import Component
from bot.chat.reply import Attachment, Reply
from domain.refusal import Refusal


def require_may_share(reply: Reply, *, picture: bool) -> None:
    """The bot posts nothing for a member that they could not post themselves."""
    member, bot = reply.interaction.permissions, reply.interaction.app_permissions
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    if not (member.administrator or (member.send_messages_in_threads if in_thread else member.send_messages)):
        raise Refusal("You cannot post in this channel, so you cannot share here.")
    if picture and not all(held.administrator or held.attach_files for held in (member, bot)):
        raise Refusal("To share a picture here, you and I both need the Attach Files permission.")


async def share(
    reply: Reply, press: Button, text: str, picture: Attachment | None = None, buttons: Sequence[Component] = ()
) -> None:
    reply.app.shares.note(reply.member, press.id)
    await reply.public(text, buttons, picture)
