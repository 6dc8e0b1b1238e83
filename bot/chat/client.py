"""The Discord client: it wires the parts together and hands each gateway event to the one that cares."""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Sequence

import discord

from bot.chat import permissions
from bot.chat.economy.roster import Roster
from bot.chat.emojis import CardEmojis
from bot.chat.failures import FAILURES
from bot.chat.membership import Membership
from bot.chat.reply import answer
from bot.chat.tables import presses
from bot.chat.tables.messages import TableMessages, is_idle
from bot.chat.throttle import Throttle
from bot.chat.tree import build_tree, sync_if_changed
from bot.coach.coach import Coach
from bot.db import installation
from bot.db.database import StorageError
from bot.economy.economy import Economy
from bot.runtime.runtime import Runtime
from bot.runtime.tasks import Tasks
from bot.tables.registry import Tables
from bot.tables.session import Session
from domain.refusal import Refusal

log = logging.getLogger(__name__)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_REMEMBERED_INTERACTIONS = 10_000
_GRACE_SECONDS = 5.0
_SYNC_ATTEMPTS, _SYNC_RETRY_SECONDS, _SYNC_PATIENCE_SECONDS = 5, 10, 5


class Holecard(discord.AutoShardedClient):
    def __init__(
        self, runtime: Runtime, shard_count: int | None = None, shard_ids: Sequence[int] | None = None
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            shard_count=shard_count,
            shard_ids=None if shard_ids is None else list(shard_ids),  # type: ignore[arg-type]  # None is every shard
        )
        self.database, self.clock = runtime.database, runtime.clock
        self.floor = TableMessages(
            self, runtime, share=len(shard_ids) / shard_count if shard_ids and shard_count else 1
        )
        self.casino = Tables(runtime, self.floor)
        self.economy = Economy(self.casino)
        self.coach = Coach()
        self.roster = Roster(self, runtime.clock, self.floor.pacer)
        self.card_emojis = CardEmojis()
        self.tree = build_tree(self)
        self._own_shards = None if shard_ids is None else frozenset(shard_ids)
        self._throttle = Throttle(runtime.clock)
        self._seen: set[int] = set()
        self._seen_in_order = deque[int]()
        self._chores = Tasks()  # unlike the runtime's tasks, these are not waited for at the end
        self._connected_before: set[int] = set()
        self._membership = Membership(self, self._chores)
        self._stopping = False

    def owns(self, guild_id: int) -> bool:
        return self._own_shards is None or self._shard_of(guild_id) in self._own_shards

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self.shard_count or 1)

    def _on_shard(self, shard_id: int) -> list[Session]:
        return [session for session in self.casino.sessions() if self._shard_of(session.place.guild_id) == shard_id]

    async def setup_hook(self) -> None:
        for lost in await self.casino.recover(self.owns):
            self._chores.spawn(self.floor.announce_loss(lost.place, lost.message_id))
        leads = self._own_shards is None or 0 in self._own_shards  # what must happen once falls to shard 0
        if leads:  # tables can be played without the commands, so a slow sync goes on in the background
            await asyncio.wait([self._chores.spawn(self._sync_commands())], timeout=_SYNC_PATIENCE_SECONDS)
        self._chores.spawn(self.card_emojis.provide(self, self.clock, upload=leads))
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=permissions.INVITE)
        log.info("Invite the bot to a server with %s", invite)

    async def _sync_commands(self, attempts: int = _SYNC_ATTEMPTS) -> None:
        async def later() -> None:
            await self.clock.sleep(_SYNC_RETRY_SECONDS)
            await self._sync_commands(attempts - 1)

        try:
            await sync_if_changed(self.tree, self.database)
        except (*FAILURES, StorageError) as error:
            log.warning("The slash commands could not be synced: %s", error)
            if attempts > 1:
                self._chores.spawn(later())

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self._own_shards is not None:
            with contextlib.suppress(StorageError):  # other processes identify too, so turns are taken in the database
                turn = await self.database.write(installation.reserve_identify, self.clock.now())
                return await self.clock.sleep(turn - self.clock.now())
        return await super().before_identify_hook(shard_id, initial=initial)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            await answer(interaction, presses.route)

    def has_seen(self, interaction_id: int) -> bool:
        """A second delivery must not even be refused: the refusal could take the first one's response."""
        if interaction_id in self._seen:
            return True
        self._seen.add(interaction_id)
        self._seen_in_order.append(interaction_id)
        if len(self._seen) > _REMEMBERED_INTERACTIONS:
            self._seen.remove(self._seen_in_order.popleft())
        return False

    def admit(self, interaction: discord.Interaction) -> None:
        """Raise Refusal unless the interaction may be handled; if it may, a clean stop will wait for it."""
        if interaction.guild_id is None:
            raise Refusal("Blackjack is played in a server, not in a direct message.")
        if self._stopping:
            raise Refusal("The bot is restarting, so nothing was done. Try again in a moment.")
        self._throttle.check(interaction.user.id)
        self.roster.saw(interaction.guild_id, interaction.user.id)
        if task := asyncio.current_task():
            self.casino.runtime.tasks.include(task)

    async def on_shard_connect(self, shard_id: int) -> None:
        if self._stopping:
            return
        resumed = [session for session in self._on_shard(shard_id) if session.resume()]
        # After a crash any table may be behind; after a mere reconnection, only those whose countdown has moved.
        if shard_id in self._connected_before:
            resumed = [session for session in resumed if not is_idle(session)]
        self._connected_before.add(shard_id)
        self._chores.spawn(self.floor.redraw_all(resumed))

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        """Presses cannot reach us, so no clock may run."""
        for session in self._on_shard(shard_id):
            session.pause()

    async def on_ready(self) -> None:
        log.info("Ready, in %d servers", len(self.guilds))
        if not self._stopping:
            self._membership.take_stock()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._membership.changed(guild.id, present=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._membership.changed(guild.id, present=False)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_gone(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_gone(event.guild_id, event.thread_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        state = event.data["thread_metadata"]
        if state["archived"] or state.get("locked"):
            await self._channel_gone(event.guild_id, event.thread_id)

    async def _channel_gone(self, guild_id: int, channel_id: int) -> None:
        if session := self.casino.in_channel(guild_id, channel_id):
            await self.floor.abandon(session)

    async def close(self) -> None:
        """Take nothing new, stop the clocks, let what has begun be saved and shown, and only then hang up."""
        if not self._stopping:
            self._stopping = True
            await self._chores.finish(0)
            for session in self.casino.sessions():
                session.pause()
            await self.casino.runtime.tasks.finish(_GRACE_SECONDS)
            for session in self.casino.sessions():
                session.pause()  # a last press may have started one again
            self.coach.close()
        await super().close()
