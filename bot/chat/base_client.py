"""The connection to Discord, with what every feature's handlers share. `bot.chat.client` adds the features."""

import discord
from cachetools import FIFOCache

from bot.app import App
from bot.chat.command_links import CommandLinks
from bot.chat.discord_time import DiscordTime
from bot.chat.emojis import CardEmojis
from bot.chat.roster import Roster
from bot.chat.shortcuts import trim_pressed_messages
from bot.chat.throttle import Pacer, Throttle
from bot.chat.unreported import keep_last_message_ids, old_message_trace

_REMEMBERED_INTERACTIONS = 10_000


class BaseClient(discord.AutoShardedClient):
    def __init__(self, app: App) -> None:
        shards = app.runtime.shards
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            http_trace=old_message_trace(),
            shard_count=shards.count,
            shard_ids=None if shards.own is None else list(shards.own),  # type: ignore[arg-type]  # None is every shard
        )
        keep_last_message_ids(self)
        trim_pressed_messages(self)
        self.app = app
        self.pacer = Pacer(app.clock, shards.share)
        self.throttle = Throttle(app.clock)
        self.discord_time = DiscordTime(app.clock)
        self.roster = Roster(self, app, self.pacer)
        self.card_emojis = CardEmojis()
        self.link_commands = CommandLinks()
        self.seen = FIFOCache[int, None](_REMEMBERED_INTERACTIONS)
