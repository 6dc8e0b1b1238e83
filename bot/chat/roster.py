"""Who is still in a server. Without the privileged members intent, that takes a look-up for each member."""

import asyncio
from collections.abc import Sequence

import discord
from cachetools import TTLCache

from bot.chat.failures import FAILURES, diagnose
from bot.chat.throttle import Pacer
from bot.economy.boards import Rank
from bot.runtime.clock import Clock
from domain.ids import AccountId, MemberId, ServerId

PRESENT_SECONDS, ABSENT_SECONDS = 60, 24 * 3600
_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


class Roster:
    def __init__(self, client: discord.Client, clock: Clock, pacer: Pacer) -> None:
        self._client, self._pacer = client, pacer
        self._names = TTLCache[tuple[int, int], str](20_000, PRESENT_SECONDS, clock.now)
        self._absent = TTLCache[ServerId, dict[MemberId, AccountId]](
            2000, ABSENT_SECONDS, clock.now
        )  # server, then member to account

    def absent_accounts(self, guild_id: ServerId) -> list[AccountId]:
        return list(self._absent.get(guild_id, {}).values())

    def saw(self, guild_id: ServerId, user_id: MemberId) -> None:
        """A member who presses anything is back."""
        if guild_id in self._absent:
            self._absent[guild_id].pop(user_id, None)

    def name(self, guild_id: ServerId, rank: Rank) -> str:
        return self._names.get((guild_id, rank.user_id)) or rank.name or str(rank.user_id)

    async def all_present(self, guild_id: ServerId, ranks: Sequence[Rank]) -> bool:
        """Look up those not seen lately. One who cannot be looked up counts as present."""
        unknown = [rank for rank in ranks if (guild_id, rank.user_id) not in self._names]
        return all(await asyncio.gather(*(self._is_present(guild_id, rank) for rank in unknown)))

    async def _is_present(self, guild_id: ServerId, rank: Rank) -> bool:
        if (guild := self._client.get_guild(guild_id)) is None:
            return True
        await self._pacer.wait()
        try:
            self._names[guild_id, rank.user_id] = (await guild.fetch_member(rank.user_id)).display_name
        except FAILURES as error:
            if isinstance(error, discord.NotFound) and error.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
                self._absent.setdefault(guild_id, {})[rank.user_id] = rank.account_id
                return False
            diagnose(error, f"server={guild_id}")
        return True
