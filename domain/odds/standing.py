"""What standing is worth, for every hand at once. Nearly all of the coach's time is spent here.

Each of up to 3,000 hands meets each of up to 1,000 dealer draws. The chance of that draw is the number of ways to pick
its cards, value by value, over the number of ways to pick any so many cards. Taken apart into low and high cards, the
draws have only a few hundred different halves, so the ways are counted for those and then looked up.

Matrix products are avoided on purpose: BLAS would start threads that compete with the rest of the bot.
"""

from functools import lru_cache

import numpy as np

from domain.odds.dealer import Ending
from domain.odds.draws import COUNTS, SIZES, Floats, Integers
from domain.odds.shoe import Shoe

_UP_TO_21 = np.arange(22)
_HANDS_AT_ONCE = 256  # few enough for the arrays in between to stay in the processor's cache


@lru_cache(maxsize=128)
def _ways_to_pick(cards: int) -> Floats:
    """At [gone, picked]: the ways to pick so many of these cards in order, once so many are gone."""
    ways = np.ones((22, 22))
    left = np.maximum(cards - _UP_TO_21[:, None] - _UP_TO_21[:-1], 0.0)
    np.cumprod(left, axis=1, out=ways[:, 1:])
    return ways


class _Half:
    """What is left of every draw when only some card values are looked at."""

    def __init__(self, values: slice) -> None:
        seen: dict[tuple[int, ...], int] = {}
        self.values = values
        self.of_draw: Integers = np.array(
            [seen.setdefault(tuple(row), len(seen)) for row in COUNTS[:, values].tolist()]
        )
        self.counts: Integers = np.array(list(seen))

    def ways(self, shoe: Shoe, hands: int, dealer_draws: int) -> Floats:
        """At [the hand's half, the dealer's half]: the ways to pick the second once the first is gone."""
        gone = self.counts[: self.of_draw[:hands].max() + 1]
        picked = self.counts[: self.of_draw[:dealer_draws].max() + 1]
        ways = np.ones((len(gone), len(picked)))
        for column, cards in enumerate(shoe[self.values]):
            ways *= _ways_to_pick(cards).take(picked[:, column], axis=1).take(gone[:, column], axis=0)
        return ways


_LOW, _HIGH = _Half(slice(0, 2)), _Half(slice(2, 10))


def beaten_and_pushed(shoe: Shoe, points: Integers, endings: tuple[Ending, ...]) -> tuple[Floats, Floats]:
    """For each draw from this shoe, standing on its `points`: the chances that these endings beat it and push it."""
    dealer_draws = 1 + max(int(ending.draws[-1]) for ending in endings)
    low, high = (half.ways(shoe, len(points), dealer_draws) for half in (_LOW, _HIGH))
    any_cards = _ways_to_pick(sum(shoe))

    beaten, pushed = np.zeros((2, len(points)))
    for total, draws, orders in endings:
        low_ways = low.take(_LOW.of_draw[draws], axis=1)
        high_ways = high.take(_HIGH.of_draw[draws], axis=1)
        chance_per_way = orders / any_cards.take(SIZES[draws], axis=1)
        not_ahead = np.flatnonzero(points <= total)
        chance = np.zeros(len(points))
        for start in range(0, len(not_ahead), _HANDS_AT_ONCE):
            hands = not_ahead[start : start + _HANDS_AT_ONCE]
            ways = low_ways.take(_LOW.of_draw[hands], axis=0)
            ways *= high_ways.take(_HIGH.of_draw[hands], axis=0)
            chance[hands] = np.einsum("hd,hd->h", ways, chance_per_way.take(SIZES[hands], axis=0))
        pushes = (points == total) | (total == 22)
        pushed += chance * pushes
        beaten += chance * ~pushes
    return beaten, pushed
