"""Practice: endless hands with no chips, chosen by what the member has yet to learn."""

import zlib
from collections import Counter
from collections.abc import Sequence
from random import Random, SystemRandom
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from bot.coach import store
from bot.coach.coach import Answers, Coach
from bot.coach.past_play import HISTORY_ROUNDS
from bot.db.database import Transaction
from bot.ledger.members import Member
from bot.ledger.store import accounts, possessions
from bot.runtime.runtime import Runtime
from bot.runtime.workers import LazyModule
from domain.badges import PERFECT_RUN, Feat
from domain.coach.practice import Learner, Level, next_question
from domain.coach.questions import Question, Syllabus
from domain.coach.verdicts import Played, Review
from domain.game.hand import Move
from domain.game.rules import Rules
from domain.ids import AccountId

if TYPE_CHECKING:
    from bot.art import strategy as strategy_art
else:
    strategy_art = LazyModule("bot.art.strategy")

_COLOURS = {None: 0, Level.MISSED: 1, Level.SHAKY: 2, Level.LEARNT: 2, Level.KNOWN: 3}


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
        self._randomness = SystemRandom()

    async def open(self, member: Member, rules: Rules) -> Turn:
        """The next hand. Rounds played since last time are judged now, since at the table that would slow presses."""
        with self._coach.request(member):
            syllabus = await self._coach.syllabus(member.casino_id, rules)
            reviews = await self._coach.review(member.casino_id, await self._database.read(_new_rounds, member))
            return await self._database.write(self._open, member, syllabus, reviews)

    async def answer(self, member: Member, rules: Rules, number: int, move: Move) -> Turn:
        """Judge the hand and give the next. A press that was meant for another hand changes nothing."""
        syllabus = await self._coach.syllabus(member.casino_id, rules)
        now = self._clock.now()
        return await self._answers.save(lambda db: self._answer(db, member, syllabus, number, move, now))

    async def progress(self, member: Member, rules: Rules, free_hand: bool) -> Progress:
        with self._coach.request(member):
            strategy = await self._coach.strategy(member.casino_id, rules)
            free_hand = free_hand and strategy.free is not None
            learner = await self._database.read(_learner, member)
            syllabus = await self._coach.syllabus(member.casino_id, rules)
            levels = {cell: learner.level(cell) for cell in syllabus if cell.free == free_hand}
            colours = {(cell.row, cell.column): _COLOURS[level] for cell, level in levels.items()}
            chart = strategy.chart(free_hand)
            picture = await self._coach.draw(member.casino_id, lambda: strategy_art.draw_strategy(chart, colours))
        return Progress(picture, Counter(levels.values()), learner.answered, strategy.free is not None)

    def _open(self, db: Transaction, member: Member, syllabus: Syllabus, reviews: Sequence[Review]) -> Turn:
        if (account := accounts.find(db, member)) is None:
            return _first_turn(member, syllabus)
        learner = replace(store.load_learner(db, account.id).after_playing(reviews), last_answer=None)
        return self._ask(db, member, account.id, learner, syllabus)

    def _answer(self, db: Transaction, member: Member, syllabus: Syllabus, number: int, move: Move, now: float) -> Turn:
        learner = _learner(db, member)
        if (question := learner.question) is None:
            first = _first_turn(member, syllabus)
            if number != first.number:
                return first
            question = first.question
            learner = replace(learner, question=question)
        elif question.cell not in syllabus:  # it was asked under other rules
            return self._open(db, member, syllabus, ())
        elif number != learner.asked:
            return _turn(learner, question, syllabus)
        learner, account = learner.after(question, move), accounts.open_account(db, member, now)
        if learner.run == PERFECT_RUN:
            possessions.earn(db, member.casino_id, account.id, Feat.PERFECT_HUNDRED, now)
        return self._ask(db, member, account.id, learner, syllabus)

    def _ask(self, db: Transaction, member: Member, account: AccountId, learner: Learner, syllabus: Syllabus) -> Turn:
        question = next_question(learner, syllabus, self._randomness)
        learner = replace(learner, question=question, asked=learner.asked + 1)
        store.save_learner(db, member.casino_id, account, learner)
        return _turn(learner, question, syllabus)


def _first_turn(member: Member, syllabus: Syllabus) -> Turn:
    """A newcomer's first hand. Nothing is stored until they answer, so it is worked out again from who they are."""
    question = next_question(Learner(), syllabus, Random(member.user_id))
    # A checksum for its number, so that an answer is not judged by rules that have changed meanwhile.
    return Turn(question, -zlib.crc32(repr(question).encode()), run=0, to_review=0, last_answer=None)


def _turn(learner: Learner, question: Question, syllabus: Syllabus) -> Turn:
    to_review = sum(learner.level(cell) in (Level.MISSED, Level.SHAKY) for cell in syllabus)
    return Turn(question, learner.asked, learner.run, to_review, learner.last_answer)


def _learner(db: Transaction, member: Member) -> Learner:
    account = accounts.find(db, member)
    return store.load_learner(db, account.id) if account else Learner()


def _new_rounds(db: Transaction, member: Member) -> list[Played]:
    reviewed_to = _learner(db, member).reviewed_to
    return [played for played in store.recent_rounds(db, member, HISTORY_ROUNDS) if played.id > reviewed_to]
