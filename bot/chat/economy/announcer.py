"""Closing each week, and making the stored announcements, each of them once."""

import asyncio
import contextlib
import hashlib
import logging
from collections.abc import Iterator
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Protocol, cast
from weakref import WeakValueDictionary

import discord

from bot import locales
from bot.chat.base_client import BaseClient
from bot.chat.economy import posts
from bot.chat.economy.layout import PODIUM
from bot.chat.economy.roles import move_role
from bot.chat.failures import FAILURES, diagnose
from bot.chat.layout.markup import lines
from bot.chat.permissions import may_post
from bot.economy.announcements import Announcement, Topic, Trouble
from bot.economy.boards import Board, Measure, Period
from bot.errors import StorageError
from bot.locales import Language
from bot.runtime.background import Job
from domain.ids import CasinoId, ChannelId
from domain.refusal import Refusal

log = logging.getLogger(__name__)

_CHECK_SECONDS = 60
_LAST_HAND_CHECKS, _LAST_HAND_SECONDS = 60, 2.0
_CLOCK_SLACK_SECONDS = 300
_MESSAGES_SEARCHED = 100
_NONCE_LENGTH = 25


class Announcer:
    def __init__(self, bot: BaseClient) -> None:
        self._bot, self._app, self._honours = bot, bot.app, bot.app.honours
        self._locks = WeakValueDictionary[CasinoId, asyncio.Lock]()
        bot.app.jobs.append(Job("Announcing", _CHECK_SECONDS, self._announce_everywhere))

    async def announce_now(self, casino_id: CasinoId, t: Language) -> list[str]:
        """Gives what still holds an announcement up, in words. It never raises, as it follows an act that is done."""
        await self._announce(casino_id)
        waiting: list[Announcement] = []
        with _left_for_later(casino_id):
            waiting = await self._honours.announcements(casino_id)
        return [self._trouble_text(t, each, each.trouble) for each in waiting if each.trouble]

    def announce_after_last_hand(self, casino_id: CasinoId, season: int) -> None:
        """Only to be prompt. If this gives up or is stopped, the scheduled job makes the post."""

        async def watch() -> None:
            with _left_for_later(casino_id):
                for _ in range(_LAST_HAND_CHECKS):
                    await self._app.clock.sleep(_LAST_HAND_SECONDS)
                    if await self._app.seasons.is_settled(casino_id, season):
                        await self._announce(casino_id)
                        return

        self._app.runtime.background.spawn(watch())

    async def _announce_everywhere(self) -> None:
        for casino_id in await self._honours.servers_with_work():
            await self._announce(casino_id)

    async def _announce(self, casino_id: CasinoId) -> None:
        if (guild := self._bot.get_guild(casino_id)) is None or guild.unavailable:
            return
        async with self._locks.setdefault(casino_id, asyncio.Lock()):
            with _left_for_later(casino_id):
                await self._close_weeks(guild)
            with _left_for_later(casino_id):
                await self._make_those_due(guild)

    async def _close_weeks(self, guild: discord.Guild) -> None:
        casino_id = CasinoId(guild.id)
        for week in await self._honours.weeks_due(casino_id):
            leaders = await self._bot.roster.final_page(guild, Board(Measure.NET_BETS, Period.LAST_WEEK, number=week))
            await self._honours.close_week(casino_id, week, leaders.ranks)

    async def _make_those_due(self, guild: discord.Guild) -> None:
        for announcement in await self._honours.due_announcements(CasinoId(guild.id)):
            with _left_for_later(announcement.casino_id):
                await self._make(guild, announcement)

    async def _make(self, guild: discord.Guild, announcement: Announcement) -> None:
        if announcement.topic is Topic.ROLE:
            trouble = await move_role(self._bot, guild)
        else:
            trouble = await self._post(guild, announcement)
        if trouble is None:
            await self._honours.note_made(announcement)
            return
        await self._honours.put_off(announcement, trouble)
        if trouble is not announcement.trouble:
            await self._tell_moderators(guild, announcement, trouble)

    async def _post(self, guild: discord.Guild, announcement: Announcement) -> Trouble | None:
        if (channel_id := self._channel_of(announcement)) is None:
            return None  # announcements have been turned off since
        t, channel = self._language(guild), self._bot.get_partial_messageable(channel_id, guild_id=guild.id)
        if await self._was_posted(channel, announcement, t):
            return None
        text = await self._text(guild, t, announcement)
        # Discord drops a message whose nonce it has had from the bot in the last few minutes.
        nonce = hashlib.sha256(f"{channel_id}:{announcement.topic}:{announcement.number}".encode()).hexdigest()
        await self._bot.pacer.wait_in_the_background()
        await self._honours.note_try(announcement)
        try:
            await channel.send(text, nonce=nonce[:_NONCE_LENGTH])
        except discord.HTTPException as error:
            diagnose(error, f"server={guild.id}")
            if error.status == HTTPStatus.TOO_MANY_REQUESTS or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                raise
            return Trouble.CANNOT_POST
        return None

    async def _was_posted(self, channel: discord.PartialMessageable, announcement: Announcement, t: Language) -> bool:
        """After a crash or a lost answer. Without Read Message History, only the nonce guards against a second post."""
        if announcement.tried_at is None:
            return False
        since = datetime.fromtimestamp(announcement.tried_at - _CLOCK_SLACK_SECONDS, UTC)
        await self._bot.pacer.wait_in_the_background()
        with contextlib.suppress(discord.Forbidden, discord.NotFound):
            async for message in channel.history(after=since, limit=_MESSAGES_SEARCHED):
                if message.author == self._bot.user and message.content.startswith(posts.heading(t, announcement)):
                    return True
        return False

    async def _text(self, guild: discord.Guild, t: Language, announcement: Announcement) -> str:
        casino_id, number, roster = announcement.casino_id, announcement.number, self._bot.roster
        if announcement.topic is Topic.SEASON:
            final = await roster.final_page(guild, Board(Measure.BALANCE, Period.LAST_SEASON, number=number))
            return posts.season_text(t, announcement, final.ranks)
        boards = {}
        for measure in Measure.NET_BETS, *posts.OTHER_HONOURS:
            board = Board(measure, Period.LAST_WEEK, size=PODIUM, number=number)
            boards[measure] = (await roster.final_page(guild, board)).ranks
        champions = [champion for champion in await self._honours.champions(casino_id) if champion.week == number]
        return posts.week_text(t, announcement, champions, boards)

    async def _tell_moderators(self, guild: discord.Guild, announcement: Announcement, trouble: Trouble) -> None:
        """In the first channel that will do, beginning with the one that a Community server keeps for them."""
        t, chosen = self._language(guild), self._app.casinos.settings(announcement.casino_id).announcements
        text = lines(self._trouble_text(t, announcement, trouble), t("Moderators: /casino rewards tries again."))
        for channel in guild.public_updates_channel, guild.get_channel(chosen or 0), guild.system_channel:
            if isinstance(channel, discord.TextChannel) and may_post(guild.me, channel):
                await self._bot.pacer.wait_in_the_background()
                await channel.send(self._bot.link_commands(text))
                return

    def _channel_of(self, announcement: Announcement) -> ChannelId | None:
        return announcement.channel_id or self._app.casinos.settings(announcement.casino_id).announcements

    def _language(self, guild: discord.Guild) -> Language:
        return locales.choose(self._app.casinos.settings(CasinoId(guild.id)).language, guild.preferred_locale.value)

    def _trouble_text(self, t: Language, announcement: Announcement, trouble: Trouble) -> str:
        role_id = self._app.casinos.settings(announcement.casino_id).champion_role
        return posts.trouble_text(t, trouble, self._channel_of(announcement), role_id)


@contextlib.contextmanager
def _left_for_later(casino_id: CasinoId) -> Iterator[None]:
    """What fails stays stored for the next run, and holds up neither the rest nor other servers."""
    try:
        yield
    except (*FAILURES, StorageError, Refusal) as error:
        log.warning("server=%d An announcement is put off after %s", casino_id, type(error).__name__)
    except Exception:
        log.exception("server=%d An announcement failed, and will be tried again", casino_id)


class _Client(Protocol):
    announcer: Announcer


def announcer_of(bot: BaseClient) -> Announcer:
    """`Holecard.announcer`, for the handlers, which that class imports."""
    return cast(_Client, bot).announcer
