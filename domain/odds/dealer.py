"""How the dealer's hand can end.

A set of cards is as likely to come in one order as in another. So the draws on which the dealer stands are listed once,
each with its number of orders, and only their chances are worked out again for each shoe.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from domain.odds.draws import BUST, BY_PIPS, NEXT, PIPS, SIZES, Floats, Integers, totals
from domain.odds.shoe import ACE, TEN, Shoe, chance_of


class Ending(NamedTuple):
    """The draws that leave the dealer on one total."""

    total: int
    draws: Integers
    orders: Floats
    """In how many orders each draw can come without the dealer standing earlier."""


@lru_cache(maxsize=40)
def endings(upcard: int, hit_soft_17: bool, push_22: bool = False) -> tuple[Ending, ...]:
    """Every way to stand on 17 to 21 without a natural, and under `push_22` every way to end on 22."""
    points, soft = totals(upcard)
    hits = (points < 17) | ((points == 17) & soft & hit_soft_17)
    natural = (points == 21) & (SIZES[: len(points)] == 1)

    orders = np.zeros(BUST + 1)
    orders[0] = 1
    for draws in BY_PIPS[: 17 - upcard]:
        np.add.at(orders, NEXT[draws], (orders[draws] * hits[draws])[:, None])

    stands = (orders[: len(points)] > 0) & ~hits & ~natural
    by_total = {total: np.flatnonzero(stands & (points == total)) for total in range(17, 22)}
    if push_22:
        by_total[22] = np.flatnonzero((orders[:BUST] > 0) & (22 - upcard == PIPS))
    return tuple(Ending(total, draws, orders[draws]) for total, draws in by_total.items())


def chance_of_natural(shoe: Shoe, upcard: int) -> float:
    return chance_of(shoe, ACE + TEN - upcard) if upcard in (ACE, TEN) else 0.0
