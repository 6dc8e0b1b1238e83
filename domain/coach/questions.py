"""A hand put to a learner, with all the figures that judge the answer."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.coach.strategy import Cell
from domain.game.cards import DECK, Card, Total, total, value
from domain.game.hand import Move
from domain.refusal import Refusal

T = TypeVar("T")

BET = 1000
"""What a question's hand is imagined to have staked. No real chips are."""
_DOUBLE_TAP_SECONDS = 0.6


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


def is_double_tap(answered_at: float, now: float) -> bool:
    """A press this soon after an answer was meant for the screen before it."""
    return 0 <= now - answered_at < _DOUBLE_TAP_SECONDS
