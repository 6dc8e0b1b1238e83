"""What the coach is given and what it answers. Kept apart from `review`, so that reading them does not load numpy."""

from msgspec import Struct

from domain.fairness.records import RoundRecord
from domain.game.hand import Move
from domain.game.rules import Rules


class Played(Struct, frozen=True):
    """One member's part in a past round."""

    at: int
    rules: Rules
    record: RoundRecord
    box: int
    backer: int | None = None
    """Which of the box's backers the member was. None if they were its player."""


class Situation(Struct, frozen=True):
    points: int
    soft: bool
    pair: int | None
    """The value of the pair's cards, where splitting is the question."""
    upcard: int


class Habit(Struct, frozen=True):
    situation: Situation | None
    """None is the insurance decision."""
    made: Move
    best: Move


class Decision(Struct, frozen=True):
    habit: Habit
    cost: float
    """The expected chips given up: 0 for the best move."""


class Summary(Struct, frozen=True, kw_only=True):
    """How well a run of rounds was played."""

    rounds: int
    decisions: int
    mistakes: int
    net: int
    edge_cost: float
    mistakes_cost: float
    habit: Habit | None
    """The mistake that cost most in all."""
    habit_times: int
    habit_cost: float

    @property
    def luck(self) -> float:
        """The part of the net that neither the house edge nor the mistakes explain."""
        return self.net + self.edge_cost + self.mistakes_cost
