"""Taking the daily challenge: once a day, in order, and with no way back."""

from datetime import datetime
from random import SystemRandom
from typing import NamedTuple

from bot.casinos import store as casinos
from bot.coach import store
from bot.coach.coach import Answers, Coach
from bot.coach.store import DAYS_AHEAD, Entry
from bot.db.database import Transaction
from bot.ledger.members import Member
from bot.ledger.store import accounts, possessions, tallies
from bot.runtime.runtime import Runtime
from domain.badges import STREAK_FOR_A_BADGE, Feat
from domain.coach.challenge import Attempt, Challenge, Streak, set_challenge
from domain.coach.questions import Syllabus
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
        """Wherever the member had got to. The day's first comer sets the challenge, under the rules of that moment.

        Nothing is stored about the member until they answer.
        """
        now = self._clock.now()
        if standing := await self._database.read(_resume, member, now):
            return standing
        syllabus = await self._coach.syllabus(member.casino_id, rules)
        return Attempt(await self._database.write(_set, member.casino_id, now, rules, syllabus))

    async def answer(self, member: Member, day: int, number: int, move: Move) -> Attempt | ChallengeResult:
        """Changes nothing unless that is the question that is waiting, counted from 0."""
        now = self._clock.now()
        return await self._answers.save(lambda db: _answer(db, member, day, number, move, now))

    async def result(self, member: Member, day: int) -> ChallengeResult:
        return await self._database.read(_finished, member, day, self._clock.now())


def _resume(db: Transaction, member: Member, now: float) -> Attempt | ChallengeResult | None:
    """None if today's challenge has yet to be set."""
    calendar = casinos.calendar(db, member.casino_id)
    day = calendar.today(now)
    if entry := store.latest_entry(db, member):
        ahead = entry.attempt.challenge.day - day
        if 0 <= ahead <= DAYS_AHEAD or (ahead == -1 and entry.attempt.question):
            return _standing(db, member, entry, now)
    if _has_had_a_try(db, member, day):  # all else of the attempt was erased
        opens = calendar.start_of(day + 1)
        raise Refusal("You have had your try at today's challenge. The next opens {when}.", when=opens)
    challenge = store.find_challenge(db, member.casino_id, day)
    return Attempt(challenge) if challenge else None


def _has_had_a_try(db: Transaction, member: Member, day: int) -> bool:
    return 0 <= accounts.dates(db, member).challenge_day - day <= DAYS_AHEAD


def _set(db: Transaction, casino_id: CasinoId, now: float, rules: Rules, syllabus: Syllabus) -> Challenge:
    day = casinos.calendar(db, casino_id).today(now)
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
    if attempt.question and number == len(attempt.moves):
        attempt = attempt.after(move)
        entry = entry._replace(attempt=attempt)
        if attempt.question is None:
            entry = _finish(db, member.casino_id, entry, now)
        store.save_entry(db, entry)
    return _standing(db, member, entry, now)


def _finish(db: Transaction, casino_id: CasinoId, entry: Entry, now: float) -> Entry:
    attempt, account, day = entry.attempt, entry.account_id, entry.attempt.challenge.day
    excused = sum(entry.streak.last_day < each < day for each in casinos.calendar(db, casino_id).excused)
    streak = entry.streak.finished(day, excused)
    tallies.finish_challenge(db, casino_id, account, day, attempt.points)
    marks = [(question.cell, not question.cost(made)) for question, made in attempt.answers]
    store.save_learner(db, casino_id, account, store.load_learner(db, account).marked(marks))
    if not attempt.given_up:
        possessions.earn(db, casino_id, account, Feat.PERFECT_CHALLENGE, now)
    if streak.days >= STREAK_FOR_A_BADGE:
        possessions.earn(db, casino_id, account, Feat.WEEK_OF_CHALLENGES, now)
    return entry._replace(streak=streak)


def _finished(db: Transaction, member: Member, day: int, now: float) -> ChallengeResult:
    if (entry := _entry_of(db, member, day, now)) is None:
        raise _over()
    standing = _standing(db, member, entry, now)
    if isinstance(standing, Attempt):
        raise Refusal("Finish the challenge first: /blackjack challenge.")
    return standing


def _entry_of(db: Transaction, member: Member, day: int, now: float) -> Entry | None:
    """The member's attempt at a day's challenge. Yesterday's can still be finished."""
    if not -1 <= day - casinos.calendar(db, member.casino_id).today(now) <= DAYS_AHEAD:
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
    calendar, day = casinos.calendar(db, member.casino_id), attempt.challenge.day
    next_challenge = calendar.start_of(day + 1) if day >= calendar.today(now) else None
    return ChallengeResult(attempt, entry.streak, place, finishers, next_challenge, accounts.on_break(db, member, now))
