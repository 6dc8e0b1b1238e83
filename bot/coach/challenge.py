"""Taking the daily challenge: once a day, in order, and with no way back."""

from datetime import datetime
from random import SystemRandom
from typing import NamedTuple

from bot.coach import store
from bot.coach.coach import Answers, Coach
from bot.coach.store import DAYS_AHEAD, Entry
from bot.db.database import Transaction
from bot.ledger.members import Member
from bot.ledger.store import accounts, tallies
from bot.runtime.days import DAY_SECONDS, next_midnight, today
from bot.runtime.runtime import Runtime
from domain.coach.challenge import Attempt, Challenge, Streak, set_challenge
from domain.coach.questions import Syllabus, is_double_tap
from domain.game.hand import Move
from domain.game.rules import Rules
from domain.ids import CasinoId
from domain.refusal import Refusal


class ChallengeResult(NamedTuple):
    attempt: Attempt
    streak: Streak
    place: int
    finishers: int
    next_challenge: datetime | None
    """None if it has opened already."""
    on_break: bool


class DailyChallenge:
    """Each use case gives the attempt while it is unfinished, and then its result."""

    def __init__(self, runtime: Runtime, coach: Coach) -> None:
        self._database, self._clock, self._coach = runtime.database, runtime.clock, coach
        self._answers = Answers[Attempt | ChallengeResult](runtime.database)

    async def open(self, member: Member, rules: Rules) -> Attempt | ChallengeResult:
        """Wherever the member had got to. The first to come each day sets the challenge, under the rules of that moment.

        Nothing is stored about the member until they answer.
        """
        now = self._clock.now()
        if standing := await self._database.read(_resume, member, now):
            return standing
        syllabus = await self._coach.syllabus(member.casino_id, rules)
        return Attempt(await self._database.write(_set, member.casino_id, today(now), rules, syllabus))

    async def answer(self, member: Member, day: int, number: int, move: Move) -> Attempt | ChallengeResult:
        """Changes nothing unless that is the question that is waiting, counted from 0."""
        now = self._clock.now()
        return await self._answers.save(lambda db: _answer(db, member, day, number, move, now))

    async def result(self, member: Member, day: int) -> ChallengeResult | None:
        """None for the second half of a double tap on the last answer, which must not share the result."""
        return await self._database.read(_finished, member, day, self._clock.now())


def _resume(db: Transaction, member: Member, now: float) -> Attempt | ChallengeResult | None:
    """None if today's challenge has yet to be set."""
    day = today(now)
    if entry := store.latest_entry(db, member):
        ahead = entry.attempt.challenge.day - day
        if 0 <= ahead <= DAYS_AHEAD or (ahead == -1 and entry.attempt.question):
            return _standing(db, member, entry, now)
    if _has_had_a_try(db, member, day):  # all else of the attempt was erased
        raise Refusal("You have had your try at today's challenge. The next opens {when}.", when=next_midnight(now))
    challenge = store.find_challenge(db, member.casino_id, day)
    return Attempt(challenge) if challenge else None


def _has_had_a_try(db: Transaction, member: Member, day: int) -> bool:
    return 0 <= accounts.dates(db, member).challenge_day - day <= DAYS_AHEAD


def _set(db: Transaction, casino_id: CasinoId, day: int, rules: Rules, syllabus: Syllabus) -> Challenge:
    if (challenge := store.find_challenge(db, casino_id, day)) is None:
        # Drawn from the system's randomness, and only now, so there is nothing to work tomorrow's out from.
        challenge = set_challenge(day, rules, syllabus, SystemRandom())
        store.add_challenge(db, casino_id, challenge)
    return challenge


def _answer(
    db: Transaction, member: Member, day: int, number: int, move: Move, now: float
) -> Attempt | ChallengeResult:
    if (entry := _entry_of(db, member, day, now)) is None:
        entry = _begin(db, member, day, now)
    attempt = entry.attempt
    if attempt.question and number == len(attempt.moves) and not is_double_tap(entry.answered_at, now):
        attempt = attempt.after(move)
        entry = entry._replace(attempt=attempt, answered_at=now)
        if attempt.question is None:
            entry = entry._replace(streak=entry.streak.finished(day))
            tallies.add_challenge(db, member.casino_id, entry.account_id, day * DAY_SECONDS, attempt.points)
            marks = [(question.cell, not question.cost(made)) for question, made in attempt.answers]
            learner = store.load_learner(db, entry.account_id).marked(marks)
            store.save_learner(db, member.casino_id, entry.account_id, learner)
        store.save_entry(db, entry)
    return _standing(db, member, entry, now)


def _finished(db: Transaction, member: Member, day: int, now: float) -> ChallengeResult | None:
    if (entry := _entry_of(db, member, day, now)) is None:
        raise _over()
    standing = _standing(db, member, entry, now)
    if isinstance(standing, Attempt):
        raise Refusal("Finish the challenge first: /blackjack challenge.")
    return None if is_double_tap(entry.answered_at, now) else standing


def _entry_of(db: Transaction, member: Member, day: int, now: float) -> Entry | None:
    """The member's attempt at a day's challenge. Yesterday's can still be finished."""
    if not -1 <= day - today(now) <= DAYS_AHEAD:
        raise _over()
    entry = store.latest_entry(db, member)
    return entry if entry and entry.attempt.challenge.day == day else None


def _begin(db: Transaction, member: Member, day: int, now: float) -> Entry:
    challenge = store.find_challenge(db, member.casino_id, day)
    if challenge is None or _has_had_a_try(db, member, day):
        raise _over()
    account = accounts.open_account(db, member, now)
    accounts.change(db, account.id, challenge_day=day)
    return store.begin_entry(db, member.casino_id, account.id, challenge)


def _over() -> Refusal:
    return Refusal("That challenge is over. /blackjack challenge has today's.")


def _standing(db: Transaction, member: Member, entry: Entry, now: float) -> Attempt | ChallengeResult:
    attempt = entry.attempt
    if attempt.question:
        return attempt
    place, finishers = store.place(db, member.casino_id, attempt)
    next_challenge = next_midnight(attempt.challenge.day * DAY_SECONDS) if attempt.challenge.day >= today(now) else None
    return ChallengeResult(attempt, entry.streak, place, finishers, next_challenge, accounts.on_break(db, member, now))
