"""A hand put to a learner, the figures that judge the answer, and why the best move beats another."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.coach.strategy import Cell
from domain.game.cards import DECK, Card, Total, total, value
from domain.game.hand import Move
from domain.refusal import Refusal

T = TypeVar("T")

BET = 1000
"""What a question's hand is imagined to have staked. No real chips are."""


class Randomness(Protocol):
    """What is used of `random.Random`."""

    def choice(self, options: Sequence[T], /) -> T: ...

    def choices(self, options: Sequence[T], weights: Sequence[float], /) -> list[T]: ...


class Question(Struct, frozen=True):
    cell: Cell
    cards: tuple[Card, ...]
    upcard: Card
    chips: dict[Move, int]
    """What each legal move wins on average, for a bet of `BET`."""
    free_moves: tuple[Move, ...]
    bust_risk: float
    improves: float
    """The chance that one more card raises the total without passing 21."""
    stand_wins: float

    @property
    def total(self) -> Total:
        return total(self.cards)

    @property
    def ranked(self) -> list[Move]:
        """The best move first."""
        return sorted(self.chips, key=lambda move: -self.chips[move])

    @property
    def margin(self) -> int:
        """How far the best move is ahead of the next. A close call has a small one."""
        return self.cost(self.ranked[1])

    def cost(self, move: Move) -> int:
        """The expected chips that a move gives up. Raises Refusal if it is not on offer."""
        if move not in self.chips:
            raise Refusal("That move is not allowed on this hand.")
        return max(self.chips.values()) - self.chips[move]

    def dealt(self, randomness: Randomness) -> "Question":
        """The same values with suits and pictures as they might come, and no card twice."""
        cards: list[Card] = []
        for wanted in (*self.cards, self.upcard):
            cards.append(randomness.choice([c for c in DECK if value(c) == value(wanted) and c not in cards]))
        return replace(self, cards=tuple(cards[:-1]), upcard=cards[-1])


Syllabus = Mapping[Cell, Sequence[Question]]
"""The hands that teach each cell of one set of rules."""


class Reason(Enum):
    CUT_THE_LOSS = auto()
    LOSES_LESS_THAN_HALF = auto()
    TOO_GOOD_TO_SURRENDER = auto()
    FREE_DOUBLE = auto()
    FREE_SPLIT = auto()
    BETTER_AS_TWO = auto()
    BETTER_AS_ONE = auto()
    WINS_WITH_ONE_CARD = auto()
    WORTH_PAYING_ON_A_FREE_HAND = auto()
    LOSES_WITH_ONE_CARD = auto()
    ONE_CARD_IS_TOO_LIMITING = auto()
    LET_THE_DEALER_BUST = auto()
    TOO_LIKELY_TO_BUST = auto()
    HARD_TO_IMPROVE = auto()
    CANNOT_BUST = auto()
    WORTH_THE_RISK = auto()


class Why(NamedTuple):
    reason: Reason
    best: Move
    rival: Move
    """The move that was made, or else the runner-up. Surrender is always held against the best way to play on."""


def why(question: Question, made: Move) -> Why:
    best, runner_up, *_ = question.ranked
    rival = made if question.cost(made) and best is not Move.SURRENDER else runner_up
    return Why(_reason(question, best, rival), best, rival)


def _reason(question: Question, best: Move, rival: Move) -> Reason:
    match best, rival:
        case Move.SURRENDER, _:
            return Reason.CUT_THE_LOSS
        case _, Move.SURRENDER:
            return Reason.LOSES_LESS_THAN_HALF if question.chips[best] < 0 else Reason.TOO_GOOD_TO_SURRENDER
        case _ if best in question.free_moves:
            return Reason.FREE_DOUBLE if best is Move.DOUBLE else Reason.FREE_SPLIT
        case Move.SPLIT, _:
            return Reason.BETTER_AS_TWO
        case _, Move.SPLIT:
            return Reason.BETTER_AS_ONE
        case Move.DOUBLE, _:
            return Reason.WORTH_PAYING_ON_A_FREE_HAND if question.cell.free else Reason.WINS_WITH_ONE_CARD
        case _, Move.DOUBLE:
            paid_twice = not (question.cell.free or rival in question.free_moves)
            loses = paid_twice and question.chips[rival] < 0
            return Reason.LOSES_WITH_ONE_CARD if loses else Reason.ONE_CARD_IS_TOO_LIMITING
        case Move.STAND, _ if not question.bust_risk:
            return Reason.HARD_TO_IMPROVE
        case Move.STAND, _:
            return Reason.LET_THE_DEALER_BUST if question.total.points < 17 else Reason.TOO_LIKELY_TO_BUST
        case _:
            return Reason.WORTH_THE_RISK if question.bust_risk else Reason.CANNOT_BUST
