"""Taking the daily challenge: once a day, in order, and with no way back."""

from datetime import datetime
from random import SystemRandom
from typing import NamedTuple

from bot.coach.answers import Answers
from bot.coach.coach import Coach
from bot.coach.store import challenges, learners
from bot.coach.store.challenges import Entry
from bot.db.database import Transaction
from bot.ledger.members import Member
from bot.ledger.store import accounts, tallies
from bot.runtime.days import DAY_SECONDS, next_midnight, today
from bot.runtime.runtime import Runtime
from domain.coach.challenge import Attempt, Streak, set_challenge
from domain.coach.questions import Syllabus, is_double_tap
from domain.game.hand import Move
from domain.game.rules import Rules
from domain.refusal import Refusal


class ChallengeResult(NamedTuple):
    attempt: Attempt
    streak: Streak
    place: int
    finishers: int
    next_challenge: datetime
    on_break: bool


class DailyChallenge:
    """Each use case gives the attempt while it is unfinished, and then its result."""

    def __init__(self, runtime: Runtime, coach: Coach) -> None:
        self._database, self._clock, self._coach = runtime.database, runtime.clock, coach
        self._answers = Answers[Attempt | ChallengeResult](runtime.database)

    async def open(self, member: Member, rules: Rules) -> Attempt | ChallengeResult:
        """Today's, wherever the member had got to. The first to come sets it, under the rules of that moment."""
        now = self._clock.now()
        is_set = await self._database.read(challenges.find, member.casino_id, today(now))
        syllabus = {} if is_set else await self._coach.syllabus(member.casino_id, rules)
        return await self._database.write(_open, member, rules, syllabus, now)

    async def answer(self, member: Member, day: int, number: int, move: Move) -> Attempt | ChallengeResult:
        """Changes nothing unless that is the question that is waiting, counted from 0."""
        now = self._clock.now()
        return await self._answers.save(lambda db: _answer(db, member, day, number, move, now))

    async def result(self, member: Member, day: int) -> ChallengeResult | None:
        """None for the second half of a double tap on the last answer, which must not share the result."""
        return await self._database.read(_finished, member, day, self._clock.now())


def _open(db: Transaction, member: Member, rules: Rules, syllabus: Syllabus, now: float) -> Attempt | ChallengeResult:
    day, entry = today(now), challenges.latest_entry(db, member)
    if entry and entry.attempt.challenge.day >= day:
        return _standing(db, member, entry, now)
    if accounts.dates(db, member).challenge_day >= day:  # all else of the attempt was erased
        raise Refusal("You have had your try at today's challenge. The next opens {when}.", when=next_midnight(now))
    account = accounts.open_account(db, member, now)
    accounts.change(db, account.id, challenge_day=day)
    if (challenge := challenges.find(db, member.casino_id, day)) is None:
        # Drawn from the system's randomness, and only now, so there is nothing to work tomorrow's out from.
        challenge = set_challenge(day, rules, syllabus, SystemRandom())
        challenges.add(db, member.casino_id, challenge)
    return challenges.begin(db, member.casino_id, account.id, challenge).attempt


def _answer(
    db: Transaction, member: Member, day: int, number: int, move: Move, now: float
) -> Attempt | ChallengeResult:
    entry = _entry_of(db, member, day, now)
    attempt = entry.attempt
    if attempt.question and number == len(attempt.moves) and not is_double_tap(entry.answered_at, now):
        attempt = attempt.after(move)
        entry = entry._replace(attempt=attempt, answered_at=now)
        if attempt.question is None:
            entry = entry._replace(streak=entry.streak.finished(day))
            tallies.add_challenge(db, member.casino_id, entry.account_id, day * DAY_SECONDS, attempt.points)
            marks = [(question.cell, not question.cost(made)) for question, made in attempt.answers]
            learners.save(db, member.casino_id, entry.account_id, learners.load(db, entry.account_id).marked(marks))
        challenges.save(db, entry)
    return _standing(db, member, entry, now)


def _finished(db: Transaction, member: Member, day: int, now: float) -> ChallengeResult | None:
    entry = _entry_of(db, member, day, now)
    standing = _standing(db, member, entry, now)
    if isinstance(standing, Attempt):
        raise Refusal("Finish the challenge first: /blackjack challenge.")
    return None if is_double_tap(entry.answered_at, now) else standing


def _entry_of(db: Transaction, member: Member, day: int, now: float) -> Entry:
    """One that was begun yesterday can still be finished."""
    entry = challenges.latest_entry(db, member)
    if entry is None or entry.attempt.challenge.day != day or day < today(now) - 1:
        raise Refusal("That challenge is over. /blackjack challenge has today's.")
    return entry


def _standing(db: Transaction, member: Member, entry: Entry, now: float) -> Attempt | ChallengeResult:
    attempt = entry.attempt
    if attempt.question:
        return attempt
    place, finishers = challenges.place(db, member.casino_id, attempt)
    next_challenge = next_midnight(attempt.challenge.day * DAY_SECONDS)
    return ChallengeResult(attempt, entry.streak, place, finishers, next_challenge, accounts.on_break(db, member, now))
