"""The Discord client: it is handed the application, and gives each gateway event to the one that cares."""

import asyncio
import contextlib
import logging

import discord

from bot.app import App
from bot.chat import permissions
from bot.chat.answering import answer
from bot.chat.base_client import BaseClient
from bot.chat.casinos.hello import Greeter
from bot.chat.casinos.membership import Membership
from bot.chat.economy.announcer import Announcer
from bot.chat.failures import FAILURES
from bot.chat.port import DiscordPort
from bot.chat.routing import route
from bot.chat.tables.messages import TableMessages, is_idle
from bot.chat.tournaments.messages import TournamentMessages
from bot.chat.tree import build_tree, command_names, sync_if_changed
from bot.errors import StorageError
from bot.runtime.shards import shard_of
from bot.tables.session import Session
from domain.ids import CasinoId, ChannelId

log = logging.getLogger(__name__)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_SYNC_ATTEMPTS, _SYNC_RETRY_SECONDS, _SYNC_PATIENCE_SECONDS = 5, 10, 5


class Holecard(BaseClient):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._port = app.runtime.chat = DiscordPort(self)
        self.tree = build_tree(self)
        self.tables = TableMessages(self)
        self.announcer = Announcer(self)
        self.tournaments = TournamentMessages(self)
        self._membership = Membership(self)
        self._greeter = Greeter(self)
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

    async def _link_commands(self) -> None:
        self.link_commands.learn(command_names(self.tree), await self.app.installation.command_ids())

    async def _sync_commands(self, attempts: int = _SYNC_ATTEMPTS) -> None:
        async def later() -> None:
            await self.app.clock.sleep(_SYNC_RETRY_SECONDS)
            await self._sync_commands(attempts - 1)

        try:
            await sync_if_changed(self.tree, self.app.installation)
            await self._link_commands()
        except (*FAILURES, StorageError) as error:
            log.warning("The slash commands could not be synced: %s", error)
            if attempts > 1:
                self._background.spawn(later())

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self.app.runtime.shards.own is not None:
            with contextlib.suppress(StorageError):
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
        self._background.spawn(self.tables.redraw_all(resumed))

    async def on_shard_ready(self, shard_id: int) -> None:
        self._port.shard_ready(shard_id)
        self.tournaments.shard_ready()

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
            self._background.spawn(self._greeter.catch_up())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._membership.changed(CasinoId(guild.id), present=True)
        await self._greeter.joined(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._membership.changed(CasinoId(guild.id), present=False)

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
