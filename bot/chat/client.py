"""The Discord client: it is handed the application, and gives each gateway event to the one that cares."""

import asyncio
import contextlib
import logging

import discord

from bot.app import App
from bot.chat import permissions
from bot.chat.answering import answer, route
from bot.chat.base_client import BaseClient
from bot.chat.casinos.hello import Membership
from bot.chat.failures import FAILURES
from bot.chat.hosting.application import account_link
from bot.chat.port import DiscordPort
from bot.chat.tables.messages import TableMessages, is_idle
from bot.chat.tournaments.messages import TournamentMessages
from bot.chat.tree import build_tree, command_names, sync_if_changed
from bot.errors import Transient
from bot.retry import Backoff, retry
from bot.runtime.background import deferred
from bot.runtime.shards import shard_of
from bot.tables.session import Session
from domain.ids import CasinoId, ChannelId

log = logging.getLogger(__name__)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_SYNC_RETRIES, _SYNC_PATIENCE_SECONDS = Backoff(first=10, longest=10, tries=5), 5


class Holecard(BaseClient):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._port = app.runtime.chat = DiscordPort(self)
        self.tree = build_tree(self, group_chats=app.chats.enabled)
        self.tables = TableMessages(self)
        self.tournaments = TournamentMessages(self)
        self._membership = Membership(self)
        self._background = app.runtime.background
        self._connected_before: set[int] = set()

    def _on_shard(self, shard_id: int) -> list[Session]:
        count = self.shard_count or 1
        return [
            session for session in self.app.tables.sessions() if shard_of(session.place.casino_id, count) == shard_id
        ]

    async def setup_hook(self) -> None:
        for place, messages in await self.app.recover():
            self._background.spawn(self.tables.announce_loss(place, messages.table))
        await self._link_commands()
        leads = self.app.runtime.shards.leads
        if leads:  # tables can be played without the commands, so a slow sync goes on in the background
            await asyncio.wait([self._background.spawn(self._sync_commands())], timeout=_SYNC_PATIENCE_SECONDS)
        self._background.spawn(self.card_emojis.provide(self, self.app.clock, upload=leads))
        log.info("Invite the bot to a server with %s", permissions.invite_link(self))
        if self.app.chats.enabled:
            log.info("Members add it to their accounts, for DMs and group chats, with %s", account_link(self))

    async def _link_commands(self) -> None:
        self.link_commands.learn(command_names(self.tree), await self.app.installation.command_ids())

    async def _sync_commands(self) -> None:
        async def sync() -> None:
            await sync_if_changed(self.tree, self.app.installation)
            await self._link_commands()

        def will_do_later(error: Exception) -> bool:
            log.warning("The slash commands could not be synced: %s", error)
            return isinstance(error, (*FAILURES, Transient))

        with contextlib.suppress(*FAILURES, Transient):
            await retry(sync, _SYNC_RETRIES, self.app.clock.sleep, will_do_later)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self.app.runtime.shards.own is not None:
            with contextlib.suppress(Transient):
                return await self.app.installation.wait_to_identify()
        return await super().before_identify_hook(shard_id, initial=initial)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            await answer(interaction, route)

    async def on_shard_connect(self, shard_id: int) -> None:
        if self.app.stopping:
            return
        resumed = [session for session in self._on_shard(shard_id) if session.resume()]
        # After a crash any table may be behind; after a mere reconnection, only those whose countdown has moved.
        if shard_id in self._connected_before:
            resumed = [session for session in resumed if not is_idle(session)]
        self._connected_before.add(shard_id)
        self._background.spawn(self.tables.redraw_after_downtime(resumed))

    async def on_shard_ready(self, shard_id: int) -> None:
        self._port.shard_ready(shard_id)
        self.tournaments.shard_ready()
        if self.is_ready():  # at the start, a job does it
            with deferred("Waking the outbox"):
                await self.app.outbox.wake_all()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)
        await self.on_shard_ready(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        """Presses cannot reach us, so no clock may run."""
        for session in self._on_shard(shard_id):
            session.pause()
        self._port.shard_lost(shard_id)

    async def on_ready(self) -> None:
        log.info("Ready, in %d servers", len(self.guilds))
        if not self.app.stopping:
            self._membership.take_stock()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._membership.changed(guild, present=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for session in self.app.tables.sessions(CasinoId(guild.id)):
            self.tables.of(session).vanish()
        await self._membership.changed(guild, present=False)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.tournaments.channel_deleted(CasinoId(channel.guild.id), ChannelId(channel.id))
        await self._channel_gone(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.tournaments.channel_deleted(CasinoId(event.guild_id), ChannelId(event.thread_id))
        await self._channel_gone(event.guild_id, event.thread_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        state = event.data["thread_metadata"]
        if state["archived"] or state.get("locked"):
            await self._channel_gone(event.guild_id, event.thread_id)

    async def _channel_gone(self, casino_id: int, channel_id: int) -> None:
        if session := self.app.tables.in_channel(CasinoId(casino_id), ChannelId(channel_id)):
            await self.tables.abandon(session)

    async def close(self) -> None:
        self.tables.skip_reveals()
        await self.app.stop()
        await super().close()
