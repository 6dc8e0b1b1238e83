"""Removing a message that a newer one has replaced."""

import contextlib

import discord

from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, reconnecting


def delete_soon(bot: BaseClient, message: discord.PartialMessage, about: object) -> None:
    """In the background. A failure is let pass, because a leftover message does no harm."""

    async def delete() -> None:
        await bot.pacer.wait()
        with contextlib.suppress(*FAILURES):
            await reconnecting(message.delete, about)

    bot.app.runtime.tasks.spawn(delete())
