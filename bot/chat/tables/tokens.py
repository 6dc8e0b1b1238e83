"""Editing a table through an interaction. That needs no permission, and is outside the global rate limit."""

import discord
from discord.http import handle_message_parameters
from discord.webhook.async_ import async_context

from bot.chat.layout.components import NO_MENTIONS
from bot.chat.reply import Reply
from bot.chat.tables.composer import TableMessage

TOKEN_SECONDS = 14 * 60


class Token:
    """Of an interaction whose original response is the table. The interaction itself is too heavy to keep.

    A token reaches a pressed message only as `@original`, which discord.py's public webhooks cannot name.
    """

    def __init__(self, reply: Reply) -> None:
        self._bot, self._secret = reply.bot, reply.interaction.token
        self._dies = reply.app.clock.monotonic() + TOKEN_SECONDS

    @property
    def alive(self) -> bool:
        return self._bot.app.clock.monotonic() < self._dies

    async def edit(self, message: TableMessage) -> None:
        hook = self._webhook()
        with handle_message_parameters(
            view=message.view, attachments=message.files(), allowed_mentions=NO_MENTIONS
        ) as sent:
            await async_context.get().edit_original_interaction_response(
                hook.id,
                self._secret,
                session=hook.session,
                payload=sent.payload,
                multipart=sent.multipart,
                files=sent.files,
            )

    async def delete(self) -> None:
        hook = self._webhook()
        await async_context.get().delete_original_interaction_response(hook.id, self._secret, session=hook.session)

    def _webhook(self) -> discord.Webhook:
        return discord.Webhook.partial(self._bot.application_id or 0, self._secret, client=self._bot)
