"""The odds and the pictures, worked out away from the event loop and remembered for each set of rules."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from cachetools import LRUCache

from bot.db.database import Database, Transaction
from bot.db.group_commit import GroupCommit
from bot.ledger.members import Member
from bot.runtime import metrics
from bot.runtime.clock import Clock
from bot.runtime.limits import OneAtATime, RateLimit
from bot.runtime.workers import LazyModule, Worker
from bot.tables.session import Session
from domain.coach.questions import Question, Syllabus
from domain.coach.strategy import Strategy
from domain.coach.verdicts import Played, Review
from domain.game.hand import Move
from domain.game.rules import Rules
from domain.game.wagers import WagerKind
from domain.ids import CasinoId, MemberId
from domain.refusal import Refusal
from domain.table.private import PrivateView

if TYPE_CHECKING:
    from bot.art import strategy as strategy_art
    from domain import odds
    from domain.coach import analysis
    from domain.odds import side_bets
else:
    strategy_art = LazyModule("bot.art.strategy")
    odds = LazyModule("domain.odds")
    analysis = LazyModule("domain.coach.analysis")
    side_bets = LazyModule("domain.odds.side_bets")

T = TypeVar("T")

_QUICK_ROUNDS = 3


class Hint(NamedTuple):
    mine: PrivateView
    question: Question | None
    chips: dict[Move, float]
    """What each move that the player can pay for wins on average."""


class Coach:
    def __init__(self, clock: Clock) -> None:
        # Two, so that a hint never waits behind a house edge while a turn's clock runs.
        self._quick, self._slow = Worker(), Worker()
        self.house_edge = _ByRules[float](1024, self._house_edge)
        self.strategy = _ByRules[Strategy](128, self._strategy)
        self.syllabus = _ByRules[Syllabus](12, self._syllabus)
        self._in_hand = OneAtATime()
        self._requests = RateLimit(clock, burst=20, seconds=2)
        self._shares = RateLimit(clock, burst=3, seconds=60)
        self._shares_of_one_thing = RateLimit(clock, burst=1, seconds=600)

    @contextlib.contextmanager
    def request(self, member: Member) -> Iterator[None]:
        """Costly work for a member. Raises Refusal if they have some in hand, or have asked for too much."""
        with self._in_hand.slot(member.user_id):
            self._requests.take(member.user_id)
            yield

    def count_share(self, member: Member, what: str) -> None:
        """Call it before posting for a member. Raises Refusal if they have shared that, or much else, just now."""
        sharer = member.casino_id, member.user_id
        if self._shares_of_one_thing.wait((sharer, what)):
            raise Refusal("You shared that a moment ago.")
        self._shares.take(sharer)
        self._shares_of_one_thing.take((sharer, what))

    async def hint(self, server: CasinoId, session: Session, member: MemberId) -> Hint:
        """The job is given neither the hole card nor the shoe. Raises Refusal if there is nothing to decide."""
        blind = await session.decision(member)
        mine = session.private_view(member)

        def work_out() -> Hint:
            chips = {move: worth for move, worth in analysis.expected_chips(blind, 0).items() if move in mine.moves}
            return Hint(mine, analysis.question_for(blind, chips), chips)

        return await self._quick.run(server, work_out)

    async def review(self, server: CasinoId, rounds: Sequence[Played]) -> list[Review]:
        if not rounds:
            return []
        # One job for each set of rules, so that other servers get their turns in between.
        strategies = {rules: await self.strategy(server, rules) for rules in {played.rules for played in rounds}}
        worker = self._quick if len(rounds) <= _QUICK_ROUNDS else self._slow
        return await worker.run(server, lambda: [analysis.review(each, strategies[each.rules]) for each in rounds])

    async def side_bet_edges(self, server: CasinoId, rules: Rules) -> dict[WagerKind, float]:
        return await self._slow.run(server, lambda: side_bets.side_bet_edges(rules))

    async def strategy_chart(self, member: Member, rules: Rules, free_hand: bool) -> bytes:
        with self.request(member):
            strategy = await self.strategy(member.casino_id, rules)
            if free_hand and strategy.free is None:
                raise Refusal("These rules have no free splits, so there is no free hand to chart.")
            return await self.draw(member.casino_id, lambda: strategy_art.draw_strategy(strategy.chart(free_hand)))

    async def draw(self, server: CasinoId, picture: Callable[[], bytes]) -> bytes:
        return await self._quick.run(server, picture)

    async def _house_edge(self, server: CasinoId, rules: Rules) -> float:
        return await self._slow.run(server, lambda: odds.house_edge(rules))

    async def _strategy(self, server: CasinoId, rules: Rules) -> Strategy:
        return await self._slow.run(server, lambda: analysis.strategy_of(rules))

    async def _syllabus(self, server: CasinoId, rules: Rules) -> Syllabus:
        strategy = await self.strategy(server, rules)
        return await self._slow.run(server, lambda: analysis.syllabus_of(rules, strategy))

    def close(self) -> None:
        self._quick.close()
        self._slow.close()


class Answers(GroupCommit[Callable[[Transaction], T], T]):
    """Saves learners' answers. Those that come at once share a commit, so that a crowd keeps no table waiting."""

    def __init__(self, database: Database) -> None:
        super().__init__(database, lambda db, changes: [change(db) for change in changes], metrics.COMMIT_TIME.observe)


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
