"""Looking back at what a member has played. Only settled rounds are stored, so none of this can show a live card."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.art.scenes import Seat
from bot.coach import store
from bot.coach.coach import Coach
from bot.coach.store import Record
from bot.db.database import Transaction
from bot.ledger.members import Member
from bot.ledger.store import accounts, possessions
from bot.runtime.runtime import Runtime
from bot.runtime.workers import LazyModule
from domain.badges import PERFECT_RUN, Feat
from domain.coach.verdicts import Played, Review, Summary, best_run, sum_up
from domain.refusal import Refusal
from domain.table.round_view import HandView

if TYPE_CHECKING:
    from bot.art import bankroll as bankroll_art
    from bot.art import shared as shared_art
else:
    bankroll_art = LazyModule("bot.art.bankroll")
    shared_art = LazyModule("bot.art.shared")

HISTORY_ROUNDS = 150
ROUNDS_A_PAGE = 3
ROUNDS_FOR_FORM = 100


class Page(NamedTuple):
    number: int
    reviews: list[Review]
    more: bool


class Stats(NamedTuple):
    record: Record
    form: Summary
    chart: bytes | None
    """A picture of the bankroll."""


class PastPlay:
    def __init__(self, runtime: Runtime, coach: Coach) -> None:
        self._database, self._clock, self._coach = runtime.database, runtime.clock, coach

    async def stats(self, asker: Member, member: Member, *, with_chart: bool = True) -> Stats:
        with self._coach.request(asker):
            record = await self._database.read(store.member_record, member, ROUNDS_FOR_FORM)
            reviews = await self._coach.review(member.casino_id, record.rounds)
            form = sum_up(reviews)
            if best_run(reviews) >= PERFECT_RUN:
                await self._database.write(_earn_the_perfect_hundred, member, self._clock.now())
            if not (with_chart and record.bankroll and (record.tally.hands or form.rounds)):
                return Stats(record, form, None)
            chart = await self._coach.draw(
                member.casino_id, lambda: bankroll_art.draw_bankroll(record.bankroll, record.timezone)
            )
            return Stats(record, form, chart)

    async def stats_picture(
        self, member: Member, subtitle: str, figures: Sequence[tuple[str, str]], record: Record
    ) -> bytes:
        with self._coach.request(member):
            return await self._coach.draw(
                member.casino_id,
                lambda: shared_art.draw_stats(member.name, subtitle, figures, record.bankroll, record.timezone),
            )

    async def page(self, member: Member, number: int) -> Page:
        """A page of the member's history, counted from 0, newest first."""
        number = min(max(number, 0), HISTORY_ROUNDS // ROUNDS_A_PAGE - 1)
        first, end = number * ROUNDS_A_PAGE, (number + 1) * ROUNDS_A_PAGE
        with self._coach.request(member):
            recent = await self._database.read(store.recent_rounds, member, min(end + 1, HISTORY_ROUNDS), versus=True)
            return Page(number, await self._coach.review(member.casino_id, recent[first:end]), len(recent) > end)

    async def round_picture(self, member: Member, caption: str, dealer: HandView, seat: Seat) -> bytes:
        with self._coach.request(member):
            return await self._coach.draw(member.casino_id, lambda: shared_art.draw_round(caption, dealer, seat))

    async def round(self, member: Member, play_id: int) -> Played:
        """One of the member's own recent rounds."""
        with self._coach.request(member):
            recent = await self._database.read(store.recent_rounds, member, HISTORY_ROUNDS)
        for played in recent:
            if played.id == play_id:
                return played
        raise Refusal("That round is no longer in your /history.")

    async def is_on_break(self, member: Member) -> bool:
        """Whether the member is on a break, in which they are invited to nothing."""
        return await self._database.read(accounts.on_break, member, self._clock.now())


def _earn_the_perfect_hundred(db: Transaction, member: Member, now: float) -> None:
    if account := accounts.find(db, member):
        possessions.earn(db, member.casino_id, account.id, Feat.PERFECT_HUNDRED, now)
