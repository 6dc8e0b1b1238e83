"""Practice: endless hands with no chips, chosen by what the member has yet to learn."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from bot.coach import jobs
from bot.coach.answers import Answers
from bot.coach.coach import Coach
from bot.coach.past_play import HISTORY_ROUNDS
from bot.coach.store import learners, records
from bot.db.database import Transaction
from bot.ledger.members import Member
from bot.ledger.store import accounts
from bot.runtime.runtime import Runtime
from domain.coach.practice import Learner, Level, next_question
from domain.coach.questions import Question, Syllabus, is_double_tap
from domain.coach.verdicts import Played, Review
from domain.game.hand import Move
from domain.game.rules import Rules
from domain.ids import AccountId


class Turn(NamedTuple):
    question: Question
    number: int
    """Tells this hand from every other that the member has been asked."""
    run: int
    to_review: int
    """How many cells are missed or shaky."""
    last_answer: tuple[Question, Move] | None


class Progress(NamedTuple):
    picture: bytes
    cells: Counter[Level | None]
    answered: int
    has_free_hands: bool


class Practice:
    def __init__(self, runtime: Runtime, coach: Coach) -> None:
        self._database, self._clock, self._coach = runtime.database, runtime.clock, coach
        self._answers = Answers[Turn](runtime.database)
        self._randomness = Random()

    async def open(self, member: Member, rules: Rules) -> Turn:
        """Rounds played since last time are judged now, and not at the table, whose presses they would slow."""
        syllabus = await self._coach.syllabus(member.casino_id, rules)
        reviews = await self._coach.review(member.casino_id, await self._database.read(_new_rounds, member))
        return await self._database.write(self._open, member, syllabus, reviews, self._clock.now())

    async def answer(self, member: Member, rules: Rules, number: int, move: Move) -> Turn:
        """A press that was meant for another hand than the one waiting changes nothing."""
        syllabus = await self._coach.syllabus(member.casino_id, rules)
        now = self._clock.now()
        return await self._answers.save(lambda db: self._answer(db, member, syllabus, number, move, now))

    async def progress(self, member: Member, rules: Rules, free_hand: bool) -> Progress:
        strategy = await self._coach.strategy(member.casino_id, rules)
        free_hand = free_hand and strategy.free is not None
        learner = await self._database.read(_learner, member)
        syllabus = await self._coach.syllabus(member.casino_id, rules)
        levels = {cell: learner.level(cell) for cell in syllabus if cell.free == free_hand}
        picture = await self._coach.draw(member.casino_id, jobs.progress_chart, strategy.chart(free_hand), levels)
        return Progress(picture, Counter(levels.values()), learner.answered, strategy.free is not None)

    def _open(self, db: Transaction, member: Member, syllabus: Syllabus, reviews: Sequence[Review], now: float) -> Turn:
        account_id = accounts.open_account(db, member, now).id
        learner = replace(learners.load(db, account_id).after_playing(reviews), last_answer=None)
        return self._ask(db, member, account_id, learner, syllabus)

    def _answer(self, db: Transaction, member: Member, syllabus: Syllabus, number: int, move: Move, now: float) -> Turn:
        account_id = accounts.open_account(db, member, now).id
        learner = learners.load(db, account_id)
        question = learner.question
        if question is None or question.cell not in syllabus:  # it was erased, or asked under other rules
            return self._ask(db, member, account_id, replace(learner, last_answer=None), syllabus)
        if number != learner.asked or is_double_tap(learner.answered_at, now):
            return _turn(learner, question, syllabus)
        return self._ask(db, member, account_id, replace(learner.after(question, move), answered_at=now), syllabus)

    def _ask(self, db: Transaction, member: Member, account: AccountId, learner: Learner, syllabus: Syllabus) -> Turn:
        question = next_question(learner, syllabus, self._randomness)
        learner = replace(learner, question=question, asked=learner.asked + 1)
        learners.save(db, member.casino_id, account, learner)
        return _turn(learner, question, syllabus)


def _turn(learner: Learner, question: Question, syllabus: Syllabus) -> Turn:
    to_review = sum(learner.level(cell) in (Level.MISSED, Level.SHAKY) for cell in syllabus)
    return Turn(question, learner.asked, learner.run, to_review, learner.last_answer)


def _learner(db: Transaction, member: Member) -> Learner:
    account = accounts.find(db, member)
    return learners.load(db, account.id) if account else Learner()


def _new_rounds(db: Transaction, member: Member) -> list[Played]:
    reviewed_to = _learner(db, member).reviewed_to
    return [played for played in records.recent_rounds(db, member, HISTORY_ROUNDS) if played.id > reviewed_to]
