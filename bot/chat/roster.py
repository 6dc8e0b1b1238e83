"""Leaderboards without bots or those who have left. With no members intent, that takes a look-up for each member."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import discord
from cachetools import LRUCache, TTLCache

from bot.app import App
from bot.chat.failures import FAILURES, diagnose
from bot.chat.throttle import Pacer
from bot.economy.boards import Board, Page, Rank
from bot.errors import Transient
from bot.runtime.locks import LockEach
from domain.ids import AccountId, CasinoId, MemberId

TRUSTED_SECONDS = 60
_MOST_PASSES, _MOST_RECHECKS = 6, 10
_LOOK_UPS_AT_ONCE = 10
_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013

_Found = discord.Member | Exception | None
"""What a look-up gives: the member, Discord's failure, or None for someone who has left."""


@dataclass
class _Hidden:
    """Who takes no place in one server's boards."""

    bots: set[AccountId] = field(default_factory=set)
    absent: dict[MemberId, tuple[Rank, float]] = field(default_factory=dict)
    """Each with the time of their last look-up, longest ago first."""

    def accounts(self) -> set[AccountId]:
        return self.bots | {rank.account_id for rank, _ in self.absent.values()}


class Roster:
    def __init__(self, client: discord.Client, app: App, pacer: Pacer) -> None:
        self._client, self._economy, self._clock, self._pacer = client, app.economy, app.clock, pacer
        self._names = TTLCache[tuple[CasinoId, MemberId], str](20_000, TRUSTED_SECONDS, app.clock.monotonic)
        self._hidden = LRUCache[CasinoId, _Hidden](2000)
        self._locks = LockEach[CasinoId]()

    def saw(self, casino_id: CasinoId, user_id: MemberId) -> None:
        """A member who presses anything, or is picked in a command, is back."""
        if hidden := self._hidden.get(casino_id):
            hidden.absent.pop(user_id, None)

    async def page(self, casino_id: CasinoId, board: Board, caller: MemberId) -> Page | None:
        """A page to look at. Answers are trusted for a minute, and one who cannot be looked up counts as present.

        None if so many have left that it takes too many look-ups. The next request goes on from there.
        """
        async with self._locks[casino_id]:  # so that a crowd asking at once shares the look-ups
            hidden = self._hidden.setdefault(casino_id, _Hidden())
            asked: set[MemberId] = set()
            for passes in range(_MOST_PASSES + 1):
                before = hidden.accounts()
                page = await self._economy.leaderboard(casino_id, board, before, caller)
                unchecked = [rank for rank in page.ranks if (casino_id, rank.user_id) not in self._names]
                if passes == 0:
                    unchecked += self._may_be_back(hidden, page)
                unchecked = [rank for rank in unchecked if rank.user_id not in asked]
                if unchecked and passes == _MOST_PASSES:
                    break
                asked.update(rank.user_id for rank in unchecked)
                guild = self._client.get_guild(casino_id)
                for found in await self._look_up(guild, unchecked) if guild else ():
                    if isinstance(found, Exception):
                        diagnose(found, f"server={casino_id}")
                if hidden.accounts() == before:
                    return self._named(casino_id, page)
        return None

    async def present(self, guild: discord.Guild, asked: Collection[MemberId]) -> dict[MemberId, str]:
        """The names of those who are members and no bots, each looked up afresh. Raises Transient if one cannot be."""
        names, user_ids = {}, list(asked)
        for first in range(0, len(user_ids), _LOOK_UPS_AT_ONCE):
            some = user_ids[first : first + _LOOK_UPS_AT_ONCE]
            for found in await asyncio.gather(*(self._find(guild, user_id) for user_id in some)):
                if isinstance(found, Exception):
                    diagnose(found, f"server={guild.id}")
                    raise Transient("Discord did not say who is a member")
                if found and not found.bot:
                    names[MemberId(found.id)] = found.display_name
        return names

    async def final_page(self, guild: discord.Guild, board: Board) -> Page:
        """A page that decides honours. Everyone on or above it is looked up afresh, and a failure is raised."""
        hidden, names = set[AccountId](), dict[AccountId, str]()
        while True:
            page = await self._economy.leaderboard(CasinoId(guild.id), board, hidden)
            if not (unchecked := [rank for rank in page.ranks if rank.account_id not in names]):
                return page._replace(ranks=[rank._replace(name=names[rank.account_id]) for rank in page.ranks])
            for rank, found in zip(unchecked, await self._look_up(guild, unchecked), strict=True):
                if isinstance(found, Exception):
                    raise found
                if found is None or found.bot:
                    hidden.add(rank.account_id)
                else:
                    names[rank.account_id] = found.display_name

    def _may_be_back(self, hidden: _Hidden, page: Page) -> list[Rank]:
        """Former members who would be on or above the page, and have not been looked up lately."""
        stale, above = self._clock.monotonic() - TRUSTED_SECONDS, set(page.passed_over)
        due = [rank for rank, at in hidden.absent.values() if at <= stale and rank.account_id in above]
        return due[:_MOST_RECHECKS]

    def _named(self, casino_id: CasinoId, page: Page) -> Page:
        ranks = [rank._replace(name=self._names.get((casino_id, rank.user_id), rank.name)) for rank in page.ranks]
        return page._replace(ranks=ranks)

    async def _look_up(self, guild: discord.Guild, ranks: Sequence[Rank]) -> list[_Found]:
        return await asyncio.gather(*(self._look_up_one(guild, rank) for rank in ranks))

    async def _find(self, guild: discord.Guild, user_id: MemberId) -> _Found:
        await self._pacer.wait_in_the_background()
        try:
            return await find_member(guild, user_id)
        except FAILURES as error:
            return error

    async def _look_up_one(self, guild: discord.Guild, rank: Rank) -> _Found:
        casino_id, member = CasinoId(guild.id), await self._find(guild, rank.user_id)
        if isinstance(member, Exception):
            return member
        hidden = self._hidden.setdefault(casino_id, _Hidden())
        hidden.absent.pop(rank.user_id, None)
        self._names.pop((casino_id, rank.user_id), None)
        if member is None:
            hidden.absent[rank.user_id] = rank, self._clock.monotonic()
        elif member.bot:
            hidden.bots.add(rank.account_id)
        else:
            self._names[casino_id, rank.user_id] = member.display_name
        return member


async def find_member(guild: discord.Guild, user_id: MemberId) -> discord.Member | None:
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
            return None
        raise
