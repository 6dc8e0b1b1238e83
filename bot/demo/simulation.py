"""What the bot needs in order to live in simcord. The demo and the tests share it."""

import asyncio
from collections.abc import Callable

import discord
import simcord

from bot.chat.emojis import NAMES, picture
from bot.services.clock import Clock, Timer

_BRIEF_SECONDS = 0.5


class SimulatedClock(Clock):
    """Time that passes only in `env.advance_time`. simcord would otherwise wait out near timers inside a press."""

    env: simcord.Env

    def now(self) -> float:
        return self.env.now().timestamp()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        async def wait() -> None:
            await self._wait(seconds)
            callback()

        return asyncio.create_task(wait())

    async def sleep(self, seconds: float) -> None:
        await (asyncio.sleep(seconds) if seconds < _BRIEF_SECONDS else self._wait(seconds))

    async def _wait(self, seconds: float) -> None:
        await self.env.external_wait(asyncio.sleep(seconds), reason="the game's clock")


async def card_pictures(bot: discord.Client) -> dict[str, tuple[str, bytes]]:
    """simcord throws an emoji's image away, and the preview looks for it under this internal address."""
    return {
        f"https://cdn.simcord.invalid/emojis/{emoji.id}.png": (f"{emoji.name}.png", picture(emoji.name))
        for emoji in await bot.fetch_application_emojis()
        if emoji.name in NAMES
    }
