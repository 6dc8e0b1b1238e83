"""Spaced repetition over the strategy chart: a cell that was missed comes back often, and less so as it is learnt."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from domain.coach.questions import Question, Randomness, Syllabus
from domain.coach.strategy import Cell
from domain.coach.verdicts import Review
from domain.game.hand import Move


class Level(IntEnum):
    """How well a cell is known. A right answer raises it by one, and a wrong one takes it back to the start."""

    MISSED = 0
    SHAKY = 1
    LEARNT = 2
    KNOWN = 3


# How often each level is drawn from. None is the cells not yet met.
_SHARES = {Level.MISSED: 8, Level.SHAKY: 4, Level.LEARNT: 1.5, Level.KNOWN: 0.5, None: 6}
# A level with fewer cells gets that part of its share, so that one mistake does not become every other hand.
_FULL_SHARE_FROM = 3


class Learner(Struct, frozen=True):
    levels: dict[str, Level] = {}
    """By each cell's key."""
    answered: int = 0
    run: int = 0
    """Right answers since the last wrong one."""
    question: Question | None = None
    """The hand that is waiting for an answer."""
    asked: int = 0
    last_answer: tuple[Question, Move] | None = None
    reviewed_to: int = 0
    """The ID of the latest round at a table whose mistakes have been marked."""

    def level(self, cell: Cell) -> Level | None:
        return self.levels.get(cell.key)

    def marked(self, marks: Iterable[tuple[Cell, bool]]) -> "Learner":
        """After getting these cells right or wrong, in this order. One that is right at first sight is learnt."""
        levels = dict(self.levels)
        for cell, right in marks:
            raised = min(levels.get(cell.key, Level.SHAKY) + 1, Level.KNOWN)
            levels[cell.key] = Level(raised) if right else Level.MISSED
        return replace(self, levels=levels)

    def after(self, question: Question, move: Move) -> "Learner":
        right = not question.cost(move)
        marked = self.marked([(question.cell, right)])
        run = self.run + 1 if right else 0
        return replace(marked, answered=self.answered + 1, run=run, last_answer=(question, move))

    def after_playing(self, reviews: Iterable[Review]) -> "Learner":
        """Each mistake at a table is marked, once. A right move there is not, since it may have been a hint's."""
        new = [review for review in reviews if review.played.id > self.reviewed_to]
        made = (decision for review in new for decision in review.decisions)
        marked = self.marked((decision.cell, False) for decision in made if decision.mistake and decision.cell)
        return replace(marked, reviewed_to=max((review.played.id for review in new), default=self.reviewed_to))


def next_question(learner: Learner, syllabus: Syllabus, randomness: Randomness) -> Question:
    """Never from the cell that was asked last, whose answer is still on the screen."""
    last = learner.question.cell if learner.question else None
    by_level: dict[Level | None, list[Cell]] = defaultdict(list)
    for cell in syllabus:
        if cell != last:
            by_level[learner.level(cell)].append(cell)
    shares = [_SHARES[level] * min(len(cells) / _FULL_SHARE_FROM, 1) for level, cells in by_level.items()]
    [cells] = randomness.choices(list(by_level.values()), shares)
    return randomness.choice(syllabus[randomness.choice(cells)]).dealt(randomness)
