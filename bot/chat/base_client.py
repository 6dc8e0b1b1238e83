"""The connection to Discord, with what every feature's handlers share. `bot.chat.client` adds the features."""

import asyncio
from collections.abc import Callable

import discord
from cachetools import FIFOCache

from bot.app import App
from bot.chat.channels import Channels
from bot.chat.emojis import CardEmojis
from bot.chat.failures import watching_answers
from bot.chat.layout.markup import CommandLinks
from bot.chat.throttle import Pacer, Throttle
from bot.locales import Language, choose
from bot.runtime.workers import Worker
from domain.ids import CasinoId
from domain.refusal import Refusal

MOST_PICTURES_WAITING = 4
_REMEMBERED_INTERACTIONS = 10_000


class BaseClient(discord.AutoShardedClient):
    def __init__(self, app: App) -> None:
        shards = app.runtime.shards
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            http_trace=watching_answers(),
            shard_count=shards.count,
            shard_ids=None if shards.own is None else list(shards.own),  # type: ignore[arg-type]  # None is every shard
        )
        self.app = app
        self.pacer = Pacer(app.clock, shards.share)
        self.throttle = Throttle(app.clock)
        self.channels = Channels(self, app.clock)
        self.painter = Painter()
        self.card_emojis = CardEmojis()
        self.link_commands = CommandLinks()
        self.seen = FIFOCache[int, None](_REMEMBERED_INTERACTIONS)

    def language_of(self, casino_id: CasinoId, locale: str | None) -> Language:
        """For what everyone there sees."""
        return choose(self.app.casinos.settings(casino_id).language, locale)


class Painter:
    """Draws the pictures of tables and podiums, on one thread."""

    def __init__(self) -> None:
        self._worker, self._waiting = Worker(), 0

    async def paint(self, casino_id: CasinoId, draw: Callable[[], bytes], seconds: float) -> bytes | None:
        """None under load, or if it is not ready in time: the words say it all."""
        if seconds <= 0 or self._waiting >= MOST_PICTURES_WAITING:
            return None
        self._waiting += 1
        try:
            async with asyncio.timeout(seconds):
                return await self._worker.run(casino_id, draw)
        except (TimeoutError, Refusal):
            return None
        finally:
            self._waiting -= 1
