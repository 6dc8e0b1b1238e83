"""A shoe as the odds see it: how many cards of each value are left, in no order."""

from collections.abc import Iterable

from domain.game.cards import RANKS, SUITS, Card
from domain.game.hand import Hand
from domain.refusal import Refusal

ACE, TEN = 1, 10
VALUES = range(ACE, TEN + 1)

Shoe = tuple[int, ...]
"""The number of aces, of twos, and so on up to ten-value cards."""


def fresh_shoe(decks: int) -> Shoe:
    return (4 * decks,) * 9 + (16 * decks,)


def without(shoe: Shoe, dealt: Iterable[int]) -> Shoe:
    """What is left once cards of these values are dealt. Raises Refusal if the shoe does not hold them all."""
    left = list(shoe)
    for value in dealt:
        left[value - 1] -= 1
    if min(left) < 0:
        raise Refusal("A fresh shoe does not hold all of those cards, so there are no odds for this hand.")
    return tuple(left)


def chance_of(shoe: Shoe, value: int) -> float:
    return shoe[value - 1] / sum(shoe)


def card_worth(value: int) -> Card:
    """Any one card of this value, for asking the rules about a hand."""
    return Card(RANKS[value - 1] + SUITS[0])


def hand_worth(values: Iterable[int], *, split: bool = False, free: bool = False) -> Hand:
    """A hand of these values with a stake of one, which is the house's if it is `free`."""
    return Hand(tuple(map(card_worth, values)), stake=int(not free), split=split, free_stake=int(free))
