"""What the coach is given and what it answers. Kept apart from `analysis`, so that reading them does not load numpy."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from domain.coach.strategy import Cell
from domain.fairness.records import BackerRecord, RoundRecord, SideBetRecord
from domain.game.hand import Move
from domain.game.rules import Rules


class Played(Struct, frozen=True):
    """One member's part in a past round."""

    id: int
    """Rises from each round of theirs to the next."""
    at: int
    rules: Rules
    record: RoundRecord
    box: int
    backer: int | None = None
    """Which of the box's backers they were. None for its player."""

    @property
    def backing(self) -> BackerRecord | None:
        if self.backer is None:
            return None
        return [backer for backer in self.record.behind if backer.seat == self.box][self.backer]

    @property
    def side_bets(self) -> list[SideBetRecord]:
        return [] if self.backing else [side for side in self.record.side_bets if side.seat == self.box]

    @property
    def bet(self) -> int:
        """A banker's is 0."""
        return self.backing.amount if self.backing else (*self.record.bets, 0)[self.box]

    @property
    def net(self) -> int:
        return self.backing.net if self.backing else self.record.nets[self.box]

    @property
    def moves_by_clock(self) -> list[Move]:
        moves = (self.record.moves[place] for place in self.record.by_clock)
        return [move for box, move in moves if box == self.box]


class Situation(Struct, frozen=True):
    points: int
    soft: bool
    pair: int | None
    """The value of the pair's cards, where splitting is the question."""
    upcard: int
    free: bool = False


class Habit(Struct, frozen=True):
    situation: Situation | None
    """None is the insurance decision."""
    made: Move
    best: Move


class Decision(Struct, frozen=True):
    habit: Habit
    cost: float
    """The expected chips given up: 0 for the best move."""
    cell: Cell | None = None
    by_the_chart: bool = False

    @property
    def mistake(self) -> bool:
        """Following the chart is none, even where the exact cards favour another move."""
        return self.cost > 0 and not self.by_the_chart


class Review(NamedTuple):
    played: Played
    decisions: Sequence[Decision]
    edge_cost: float
    """What the main bet loses on average with the best play."""


class Summary(Struct, frozen=True, kw_only=True):
    """How well a run of rounds was played. The parts of the net are whole chips, and add up to it."""

    rounds: int
    decisions: int
    mistakes: int
    net: int
    edge_cost: int
    mistakes_cost: int
    side_bets: int | None
    """Their net. None if there were none, as with `behind`."""
    behind: int | None
    habit: Habit | None
    """The mistake that cost most in all."""
    habit_times: int
    habit_cost: float

    @property
    def luck(self) -> int:
        """The part of their own hands' net that neither the house edge nor the mistakes explain."""
        return self.net - (self.side_bets or 0) - (self.behind or 0) + self.edge_cost + self.mistakes_cost


def sum_up(reviews: Sequence[Review]) -> Summary:
    rounds = [review.played for review in reviews]
    made = [decision for review in reviews for decision in review.decisions]
    mistakes = [decision for decision in made if decision.mistake]
    costs: dict[Habit, float] = {}
    for mistake in mistakes:
        costs[mistake.habit] = costs.get(mistake.habit, 0) + mistake.cost
    worst = max(costs, key=costs.__getitem__, default=None)
    side_bets = [side.net for played in rounds for side in played.side_bets]
    behind = [played.net for played in rounds if played.backing]
    return Summary(
        rounds=len(rounds),
        decisions=len(made),
        mistakes=len(mistakes),
        net=sum(played.net for played in rounds),
        edge_cost=round(sum(review.edge_cost for review in reviews)),
        mistakes_cost=round(sum(costs.values())),
        side_bets=sum(side_bets) if side_bets else None,
        behind=sum(behind) if behind else None,
        habit=worst,
        habit_times=Counter(mistake.habit for mistake in mistakes)[worst] if worst else 0,
        habit_cost=costs[worst] if worst else 0,
    )


def best_run(reviews: Sequence[Review]) -> int:
    """The most decisions in a row that were no mistakes."""
    decisions = (decision for review in reviews for decision in review.decisions)
    return max((len(list(run)) for erred, run in groupby(decisions, lambda it: it.mistake) if not erred), default=0)
