"""What the bot needs in order to live in simcord. The demo and the tests share it."""

import asyncio
from collections.abc import Callable, Sequence

import discord
import simcord
from simcord.preview._media import MediaInfo, MediaWorker

from bot.chat.emojis import NAMES, picture
from bot.runtime.clock import Clock, Timer

_BRIEF_SECONDS = 0.5
_EMOJI_PIXELS = 128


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


async def name_the_bot(bot: discord.Client) -> None:
    if bot.user:
        await bot.user.edit(username="Holecard")


async def preview_of(
    env: simcord.Env, channel: simcord.ChannelHandle, viewers: Sequence[simcord.MemberActor], port: int | None = None
) -> simcord.Preview:
    """The browser page, with the cards. simcord throws emoji images away, so this leans on its internals twice."""
    pictures = {
        f"https://cdn.simcord.invalid/emojis/{emoji.id}.png": (f"{emoji.name}.png", picture(emoji.name))
        for emoji in await env.bot.fetch_application_emojis()
        if emoji.name in NAMES
    }
    preview = env.preview(channel, viewers=viewers, layout="channel", assets=pictures, port=port)
    preview._media_worker = _KnownCards({image for _, image in pictures.values()})
    return preview


class _KnownCards(MediaWorker):
    """The preview checks each image in a process of its own, eight at most, which would leave a table full of holes.

    The cards are our own drawing and need no check. Any other image still gets one.
    """

    def __init__(self, cards: set[bytes]) -> None:
        super().__init__()
        self._cards = cards

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        if blob not in self._cards:
            return await super().validate(key, blob, media_time=media_time)
        side = _EMOJI_PIXELS
        return MediaInfo("PNG", side, side, 1, 4 * side * side, blob, "image/png", capture=blob, poster=blob)
