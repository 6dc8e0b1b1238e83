"""The coach, and the pictures that go with its advice."""

from collections.abc import Sequence

from cachetools import LRUCache
from msgspec.structs import replace

from bot.coach import jobs
from bot.runtime.workers import Worker
from domain.coach.verdicts import Decision, Played, Summary
from domain.fairness.records import stacked
from domain.game.hand import Move
from domain.game.round import Round
from domain.game.rules import Rules


class Coach:
    def __init__(self) -> None:
        # Two, so that a hint never waits behind a house edge while a turn's clock runs.
        self._quick, self._slow = Worker(), Worker()
        self._edges = LRUCache[Rules, float](1024)
        self._charts = LRUCache[Rules, bytes](32)

    async def hint(self, round: Round, index: int) -> dict[Move, float]:
        """Each legal move's expected chips. The worker is sent neither the hole card nor the shoe."""
        no_shoe, _ = stacked(())
        blind = replace(round, shoe=no_shoe, boxes=(round.boxes[index],), dealer=round.dealer[:1], drawn=(), moves=())
        return await self._quick.run(None, jobs.hint, blind)

    async def house_edge(self, rules: Rules) -> float:
        if rules not in self._edges:
            self._edges[rules] = await self._slow.run(None, jobs.house_edge, rules)
        return self._edges[rules]

    async def strategy_chart(self, rules: Rules) -> bytes:
        if rules not in self._charts:
            self._charts[rules] = await self._slow.run(None, jobs.strategy_chart, rules)
        return self._charts[rules]

    async def review(self, rounds: Sequence[Played]) -> list[list[Decision]]:
        return await self._quick.run(None, jobs.review, rounds)

    async def form(self, rounds: Sequence[Played]) -> Summary:
        return await self._slow.run(None, jobs.form, rounds)

    async def bankroll_chart(self, points: Sequence[tuple[float, int]]) -> bytes:
        return await self._slow.run(None, jobs.bankroll_chart, points)

    def close(self) -> None:
        self._quick.close()
        self._slow.close()
