"""The daily challenge: ten decisions from easy to close, scored by the expected chips given up."""

from collections import Counter
from enum import Enum, auto
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from domain.coach.questions import Question, Randomness, Syllabus
from domain.game.hand import Move
from domain.game.rules import Rules

FULL_MARKS = 1000
NEAR_MISS = 25
"""The most that a mistake may cost and still be called near."""

# Where each question is drawn from, among a chart's cells in order from the plainest to the closest.
_BANDS = tuple(pairwise((0, 0.25, 0.42, 0.55, 0.65, 0.73, 0.81, 0.88, 0.935, 0.975, 1)))
QUESTIONS = len(_BANDS)


class Grade(Enum):
    BEST = auto()
    NEAR = auto()
    WRONG = auto()


class Challenge(Struct, frozen=True):
    day: int
    """In UTC days since 1970."""
    rules: Rules
    questions: tuple[Question, ...]


class Attempt(Struct, frozen=True):
    """A member's one go at a day's challenge."""

    challenge: Challenge
    moves: tuple[Move, ...] = ()

    @property
    def question(self) -> Question | None:
        """The next to be answered. None once all are."""
        return self.challenge.questions[len(self.moves)] if len(self.moves) < QUESTIONS else None

    def after(self, move: Move) -> "Attempt":
        """Raises Refusal if the question that is waiting does not offer the move."""
        self.challenge.questions[len(self.moves)].cost(move)
        return replace(self, moves=(*self.moves, move))

    @property
    def answers(self) -> list[tuple[Question, Move]]:
        return list(zip(self.challenge.questions, self.moves, strict=False))

    @property
    def given_up(self) -> int:
        return sum(question.cost(move) for question, move in self.answers)

    @property
    def points(self) -> int:
        return max(FULL_MARKS - self.given_up, 0)

    @property
    def grades(self) -> list[Grade]:
        return [grade(question, move) for question, move in self.answers]


class Streak(Struct, frozen=True):
    """Days in a row on which the challenge was finished, whatever the score."""

    last_day: int = 0
    days: int = 0
    longest: int = 0

    def finished(self, day: int, excused: int = 0) -> "Streak":
        """`excused` is how many of the days since the last do not count as missed."""
        days = self.days + 1 if day == self.last_day + 1 + excused else 1
        return replace(self, last_day=day, days=days, longest=max(self.longest, days))


def grade(question: Question, move: Move) -> Grade:
    cost = question.cost(move)
    return Grade.BEST if not cost else Grade.NEAR if cost <= NEAR_MISS else Grade.WRONG


def set_challenge(day: int, rules: Rules, syllabus: Syllabus, randomness: Randomness) -> Challenge:
    """Each question has one best move, and comes from a cell of its own."""
    hands = (randomness.choice(questions) for cell, questions in syllabus.items() if not cell.free)
    ordered = sorted((question for question in hands if question.margin), key=lambda question: -question.margin)
    chosen: list[Question] = []
    for start, end in _BANDS:
        band = ordered[round(start * len(ordered)) : round(end * len(ordered))]
        # Most of a chart says Hit. Each move is as likely as another here, so that no one button gets far.
        alike = Counter(question.ranked[0] for question in band)
        rows = Counter(question.cell.row for question in chosen)
        weights = [0.05 ** rows[question.cell.row] / alike[question.ranked[0]] for question in band]
        chosen += randomness.choices(band, weights)
    return Challenge(day, rules, tuple(question.dealt(randomness) for question in chosen))
