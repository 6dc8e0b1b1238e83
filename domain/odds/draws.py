"""Every set of cards that a hand can draw without passing 21, numbered so that numpy can work on all at once.

The order in which cards came makes no difference to what is left in the shoe, which leaves about 3,000 draws. They are
numbered by their pips (an ace is 1), so the draws that still fit a hand are always the first so many.
Draw 0 is no card at all.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from domain.odds.shoe import ACE, VALUES

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


def _list_draws() -> list[tuple[int, ...]]:
    draws: list[tuple[int, ...]] = [()]
    for value in VALUES:
        draws = [draw + (value,) * copies for draw in draws for copies in range((21 - sum(draw)) // value + 1)]
    return sorted(draws, key=sum)


_DRAWS = _list_draws()
_NUMBERS = {draw: number for number, draw in enumerate(_DRAWS)}

BUST = len(_DRAWS)
"""The number that stands for every draw of more than 21 pips."""


def draw_number(values: Iterable[int]) -> int:
    return _NUMBERS.get(tuple(sorted(values)), BUST)


COUNTS: Integers = np.array([[draw.count(value) for value in VALUES] for draw in _DRAWS])
"""For each draw, how many cards of each value it has."""
SIZES: Integers = COUNTS.sum(axis=1)
PIPS: Integers = np.array([sum(draw) for draw in _DRAWS])
NEXT: Integers = np.array([[draw_number((*draw, value)) for value in VALUES] for draw in _DRAWS])
"""For each draw, what it becomes with one more card of each value."""

BY_PIPS = [slice(*ends) for ends in pairwise(np.searchsorted(PIPS, range(23)).tolist())]
"""The draws of 0 pips, of 1 pip, and so on up to 21."""


def totals(first_card: int) -> tuple[Integers, NDArray[np.bool_]]:
    """The total that each draw which fits makes with this card (0 for none), and whether that total is soft."""
    fitting = slice(BY_PIPS[21 - first_card].stop)
    hard = first_card + PIPS[fitting]
    soft = ((COUNTS[fitting, 0] > 0) | (first_card == ACE)) & (hard <= 11)
    return hard + 10 * soft, soft
