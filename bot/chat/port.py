"""Discord's side of the application's port, which `bot.runtime.port` describes."""

import asyncio
from collections.abc import Collection, Mapping
from datetime import UTC, datetime

import discord
from discord.abc import GuildChannel

from bot.chat import roles
from bot.chat.announcements import Audience, post_for
from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, Failure, diagnose, will_pass
from bot.chat.layout.components import in_rows
from bot.chat.threads import Threads, archive_if_ours, home_of
from bot.chat.tokens import Content
from bot.errors import Transient
from bot.runtime.port import Announcement, Attempt, ChatPort, Role, Trouble, Undeliverable
from bot.runtime.shards import shard_of
from domain.ids import AccountId, CasinoId, ChannelId, MemberId, RoleId, is_chat

_LOOK_UPS_AT_ONCE = 10
_NONCE_SECONDS = 120
"""Discord drops a post whose nonce it has had from the bot “in the past few minutes”."""
_CLOCK_SLACK_SECONDS = 300
_MESSAGES_SEARCHED = 100


class DiscordPort(ChatPort):
    """The bot is no member of a DM or a group chat, so there it asks Discord nothing."""

    def __init__(self, bot: BaseClient) -> None:
        self._bot, self._threads = bot, Threads(bot)
        self._ready_shards: set[int] = set()

    def shard_ready(self, shard_id: int) -> None:
        """A shard counts only once its channels and roles are known, because calls are checked against them."""
        self._ready_shards.add(shard_id)

    def shard_lost(self, shard_id: int) -> None:
        self._ready_shards.discard(shard_id)

    def is_reachable(self, casino_id: CasinoId) -> bool:
        bot, guild = self._bot, self._bot.get_guild(casino_id)
        is_connected = not bot.app.stopping and shard_of(casino_id, bot.shard_count or 1) in self._ready_shards
        return is_connected and (is_chat(casino_id) or (guild is not None and not guild.unavailable))

    def surroundings(self, channel_id: ChannelId) -> set[int] | None:
        if (channel := self._bot.get_channel(channel_id)) is None:
            return None
        home = home_of(channel)
        return {channel_id, getattr(home, "id", channel_id), getattr(home, "category_id", None) or channel_id}

    async def members(self, casino_id: CasinoId, asked: Collection[MemberId]) -> dict[MemberId, str | None]:
        if is_chat(casino_id):
            return dict.fromkeys(asked)
        guild, user_ids, names = self._guild(casino_id), list(asked), dict[MemberId, str | None]()
        for first in range(0, len(user_ids), _LOOK_UPS_AT_ONCE):
            some = (roles.find_member(self._bot, guild, one) for one in user_ids[first : first + _LOOK_UPS_AT_ONCE])
            for found in await asyncio.gather(*some, return_exceptions=True):
                if isinstance(found, BaseException):
                    raise found
                if found and not found.bot:
                    names[MemberId(found.id)] = found.display_name
        return names

    async def post(
        self, casino_id: CasinoId, announcement: Announcement, members: Mapping[AccountId, MemberId], attempt: Attempt
    ) -> None:
        if is_chat(casino_id):
            return
        bot, guild = self._bot, self._guild(casino_id)
        t = bot.language_of(casino_id, announcement.locale or guild.preferred_locale.value)
        if (post := post_for(announcement, Audience(bot, guild, t, members))).channel_id is None:
            return
        channel = bot.get_partial_messageable(post.channel_id, guild_id=casino_id)
        text = bot.link_commands(post.text)
        fields = Content(in_rows(post.buttons), text, pinged=list(members.values())).fields("files")
        try:
            if await self._may_have_been_posted(channel, text, attempt):
                return
            await bot.pacer.wait_in_the_background()
            await channel.send(**fields, nonce=attempt.nonce, suppress_embeds=True)
        except FAILURES as error:
            failure = diagnose(error, f"server={casino_id}")
            if will_pass(error):
                raise Transient("Discord did not take a post") from None
            if failure is not Failure.MESSAGE_GONE:  # which says that it was posted, and has been deleted
                raise Undeliverable(Trouble.CANNOT_POST, post.channel_id) from None

    async def _may_have_been_posted(self, channel: discord.PartialMessageable, text: str, attempt: Attempt) -> bool:
        """After a crash or a lost answer. A post that cannot be looked for is not risked a second time."""
        tried_at, known = attempt.first_tried_at, self._bot.get_channel(channel.id)
        if tried_at is None:
            return False
        held = known.permissions_for(known.guild.me) if isinstance(known, GuildChannel | discord.Thread) else None
        if not (held and held.read_message_history):
            return self._bot.app.clock.now() - tried_at > _NONCE_SECONDS
        await self._bot.pacer.wait_in_the_background()
        since, opening = datetime.fromtimestamp(tried_at - _CLOCK_SLACK_SECONDS, UTC), text.partition("\n")[0]
        async for message in channel.history(after=since, limit=_MESSAGES_SEARCHED):
            if message.author == self._bot.user and message.content.startswith(opening):
                return True
        return False

    async def give_role(self, casino_id: CasinoId, member: MemberId, role: Role, *, strict: bool = False) -> bool:
        return await roles.give(self._bot, self._guild(casino_id), member, role, strict=strict)

    async def take_role(self, casino_id: CasinoId, member: MemberId, role_id: RoleId) -> None:
        await roles.take(self._bot, self._guild(casino_id), member, role_id)

    async def start_thread(self, channel_id: ChannelId, name: str) -> ChannelId:
        return await self._threads.start(channel_id, name)

    async def archive_thread(self, channel_id: ChannelId) -> None:
        await archive_if_ours(self._bot, channel_id)

    def _guild(self, casino_id: CasinoId) -> discord.Guild:
        if (guild := self._bot.get_guild(casino_id)) is None or guild.unavailable:
            raise Transient("the server is out of reach")
        return guild
