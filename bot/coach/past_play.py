"""Looking back at what a member has played. Only settled rounds are stored, so none of this can show a live card."""

from typing import NamedTuple

from bot.coach.coach import Coach
from bot.coach.record import Record
from bot.coach.store import records
from bot.ledger.members import Member
from bot.ledger.store import accounts
from bot.runtime.runtime import Runtime
from domain.coach.verdicts import Played, Review, Summary, sum_up
from domain.refusal import Refusal

HISTORY_ROUNDS = 150
ROUNDS_A_PAGE = 3
ROUNDS_FOR_FORM = 100


class Page(NamedTuple):
    number: int
    reviews: list[Review]
    more: bool


class PastPlay:
    def __init__(self, runtime: Runtime, coach: Coach) -> None:
        self._database, self._clock, self._coach = runtime.database, runtime.clock, coach

    async def stats(self, member: Member) -> tuple[Record, Summary]:
        record = await self._database.read(records.member_record, member, ROUNDS_FOR_FORM)
        return record, sum_up(await self._coach.review(member.casino_id, record.rounds))

    async def page(self, member: Member, number: int) -> Page:
        """Counted from 0, newest first."""
        number = min(max(number, 0), HISTORY_ROUNDS // ROUNDS_A_PAGE - 1)
        first, end = number * ROUNDS_A_PAGE, (number + 1) * ROUNDS_A_PAGE
        recent = await self._database.read(records.recent_rounds, member, min(end + 1, HISTORY_ROUNDS))
        return Page(number, await self._coach.review(member.casino_id, recent[first:end]), len(recent) > end)

    async def round(self, member: Member, play_id: int) -> Played:
        """Raises Refusal unless it is one of the member's own."""
        for played in await self._database.read(records.recent_rounds, member, HISTORY_ROUNDS):
            if played.id == play_id:
                return played
        raise Refusal("That round is no longer in your /history.")

    async def is_on_break(self, member: Member) -> bool:
        """If so, they are invited to nothing."""
        return await self._database.read(accounts.on_break, member, self._clock.now())
