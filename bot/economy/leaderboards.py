"""Leaderboards without bots or those who have left. With no members intent, that takes a look-up for each member."""

import contextlib
from collections.abc import Collection, Sequence

from cachetools import LRUCache, TTLCache

from bot.economy.boards import Board, Page, Rank
from bot.economy.store import leaderboards
from bot.errors import Transient
from bot.runtime.limits import LockEach
from bot.runtime.runtime import Runtime
from domain.ids import AccountId, CasinoId, MemberId

TRUSTED_SECONDS = 60
_MOST_PASSES, _MOST_RECHECKS = 6, 10

_Absent = dict[MemberId, tuple[Rank, float]]
"""Who takes no place in one casino's boards, each with the time of their last look-up, longest ago first."""


class Leaderboards:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._clock = runtime, runtime.clock
        self._names = TTLCache[tuple[CasinoId, MemberId], str | None](20_000, TRUSTED_SECONDS, runtime.clock.monotonic)
        self._absent = LRUCache[CasinoId, _Absent](2000)
        self._locks = LockEach[CasinoId]()

    def saw(self, casino_id: CasinoId, user_id: MemberId) -> None:
        """A member who presses anything, or is picked in a command, is back."""
        if absent := self._absent.get(casino_id):
            absent.pop(user_id, None)

    async def stored_page(
        self, casino_id: CasinoId, board: Board, hidden: Collection[AccountId] = (), caller: MemberId | None = None
    ) -> Page:
        """With nobody looked up."""
        return await self._runtime.database.read(leaderboards.page, casino_id, board, hidden, caller, self._clock.now())

    async def page(self, casino_id: CasinoId, board: Board, caller: MemberId) -> Page | None:
        """A page to look at. Answers are trusted for a minute, and one who cannot be looked up counts as present.

        None if so many have left that it takes too many look-ups. The next request goes on from there.
        """
        async with self._locks[casino_id]:  # so that a crowd asking at once shares the look-ups
            absent, asked = self._absent.setdefault(casino_id, {}), set[MemberId]()
            for passes in range(_MOST_PASSES + 1):
                before = _accounts(absent)
                page = await self.stored_page(casino_id, board, before, caller)
                unchecked = [rank for rank in page.ranks if (casino_id, rank.user_id) not in self._names]
                if passes == 0:
                    unchecked += self._may_be_back(absent, page)
                unchecked = [rank for rank in unchecked if rank.user_id not in asked]
                if unchecked and passes == _MOST_PASSES:
                    break
                asked.update(rank.user_id for rank in unchecked)
                with contextlib.suppress(Transient):
                    await self._look_up(casino_id, unchecked)
                if _accounts(absent) == before:
                    return self._named(casino_id, page)
        return None

    async def final_page(self, casino_id: CasinoId, board: Board) -> Page:
        """A page that decides honours. Everyone on or above it is looked up afresh. Raises Transient."""
        hidden, checked = set[AccountId](), set[AccountId]()
        while True:
            page = await self.stored_page(casino_id, board, hidden)
            if not (unchecked := [rank for rank in page.ranks if rank.account_id not in checked]):
                return self._named(casino_id, page)
            checked.update(rank.account_id for rank in unchecked)
            hidden |= await self._look_up(casino_id, unchecked)

    def _may_be_back(self, absent: _Absent, page: Page) -> list[Rank]:
        """Former members who would be on or above the page, and have not been looked up lately."""
        stale, above = self._clock.monotonic() - TRUSTED_SECONDS, set(page.passed_over)
        return [rank for rank, at in absent.values() if at <= stale and rank.account_id in above][:_MOST_RECHECKS]

    def _named(self, casino_id: CasinoId, page: Page) -> Page:
        ranks = [rank._replace(name=self._names.get((casino_id, rank.user_id)) or rank.name) for rank in page.ranks]
        return page._replace(ranks=ranks)

    async def _look_up(self, casino_id: CasinoId, ranks: Sequence[Rank]) -> set[AccountId]:
        """Gives those who have gone."""
        present = await self._runtime.chat.members(casino_id, [rank.user_id for rank in ranks]) if ranks else {}
        absent = self._absent.setdefault(casino_id, {})
        for rank in ranks:
            absent.pop(rank.user_id, None)
            if rank.user_id in present:
                self._names[casino_id, rank.user_id] = present[rank.user_id]
            else:
                self._names.pop((casino_id, rank.user_id), None)
                absent[rank.user_id] = rank, self._clock.monotonic()
        return {rank.account_id for rank in ranks if rank.user_id not in present}


def _accounts(absent: _Absent) -> set[AccountId]:
    return {rank.account_id for rank, _ in absent.values()}
