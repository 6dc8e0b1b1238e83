"""The odds and the pictures, worked out away from the event loop and remembered for each set of rules."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar, TypeVarTuple

from cachetools import LRUCache
from msgspec.structs import replace

from bot.coach import jobs
from bot.runtime.workers import Worker
from domain.coach.questions import Syllabus
from domain.coach.strategy import Strategy
from domain.coach.verdicts import Played, Review
from domain.fairness.records import stacked
from domain.game.hand import Move
from domain.game.round import Round
from domain.game.rules import Rules
from domain.game.wagers import WagerKind
from domain.ids import CasinoId
from domain.refusal import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_QUICK_ROUNDS = 3


class Coach:
    def __init__(self) -> None:
        # Two, so that a hint never waits behind a house edge while a turn's clock runs.
        self._quick, self._slow = Worker(), Worker()
        self.house_edge = _ByRules[float](1024, lambda server, rules: self._slow.run(server, jobs.house_edge, rules))
        self.strategy = _ByRules[Strategy](128, lambda server, rules: self._slow.run(server, jobs.strategy, rules))
        self.syllabus = _ByRules[Syllabus](12, self._syllabus)

    async def hint(self, server: CasinoId, round: Round, index: int) -> dict[Move, float]:
        """Each legal move's expected chips. The job is given neither the hole card nor the shoe."""
        no_shoe, _ = stacked(())
        blind = replace(round, shoe=no_shoe, boxes=(round.boxes[index],), dealer=round.dealer[:1], drawn=(), moves=())
        return await self._quick.run(server, jobs.hint, blind)

    async def review(self, server: CasinoId, rounds: Sequence[Played]) -> list[Review]:
        if not rounds:
            return []
        # One job for each set of rules, so that other servers get their turns in between.
        strategies = {rules: await self.strategy(server, rules) for rules in {played.rules for played in rounds}}
        worker = self._quick if len(rounds) <= _QUICK_ROUNDS else self._slow
        return await worker.run(server, jobs.review, rounds, strategies)

    async def side_bet_edges(self, server: CasinoId, rules: Rules) -> dict[WagerKind, float]:
        return await self._slow.run(server, jobs.side_bet_edges, rules)

    async def strategy_chart(self, server: CasinoId, rules: Rules, free_hand: bool) -> bytes:
        strategy = await self.strategy(server, rules)
        if free_hand and strategy.free is None:
            raise Refusal("These rules have no free splits, so there is no free hand to chart.")
        return await self.draw(server, jobs.strategy_chart, strategy.chart(free_hand))

    async def draw(self, server: CasinoId, picture: Callable[[*Arguments], bytes], *args: *Arguments) -> bytes:
        return await self._quick.run(server, picture, *args)

    async def _syllabus(self, server: CasinoId, rules: Rules) -> Syllabus:
        return await self._slow.run(server, jobs.syllabus, rules, await self.strategy(server, rules))

    def close(self) -> None:
        self._quick.close()
        self._slow.close()


class _ByRules(Generic[T]):
    """Remembers a slow answer for each set of rules. All who ask for it at once in a server share one job."""

    def __init__(self, size: int, work: Callable[[CasinoId, Rules], Awaitable[T]]) -> None:
        self._work = work
        self._known = LRUCache[Rules, T](size)
        # By server, so that nobody waits for a job that is at the back of another server's queue.
        self._pending: dict[tuple[CasinoId, Rules], asyncio.Task[T]] = {}

    async def __call__(self, server: CasinoId, rules: Rules) -> T:
        if rules in self._known:
            return self._known[rules]
        if (server, rules) not in self._pending:
            self._pending[server, rules] = asyncio.create_task(self._work_out(server, rules))
        return await self._pending[server, rules]

    async def _work_out(self, server: CasinoId, rules: Rules) -> T:
        try:
            self._known[rules] = answer = await self._work(server, rules)
            return answer
        finally:
            del self._pending[server, rules]
