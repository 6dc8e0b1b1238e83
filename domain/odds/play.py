"""What standing, hitting and doubling are worth, with the best play afterwards.

The tables hold the chips that come back for a bet of one, and nothing comes back from a dealer's natural. That is true
with or without a peek, so one table serves both. They differ only in how often the stakes go down: `chance_of_play`.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from domain.game.hand import Move
from domain.game.rules import Rules
from domain.odds.dealer import chance_of_natural, endings
from domain.odds.draws import BUST, BY_PIPS, COUNTS, NEXT, Floats, draw_number, totals
from domain.odds.shoe import ACE, TEN, Shoe, without
from domain.odds.standing import shortfall


class _Returns(NamedTuple):
    """By the number of the draw that the hand has made so far."""

    stand: Floats
    hit: Floats
    double: Floats


# One rule set needs at most 510 tables, and the largest is 74 kB.
@lru_cache(maxsize=512)
def _returns(shoe: Shoe, upcard: int, hit_soft_17: bool, pair_card: int) -> _Returns:
    """For every hand that can be drawn from this shoe onto `pair_card`, which is 0 for an unsplit hand."""
    points, _ = totals(pair_card)
    hands = len(points)
    # A draw that the shoe cannot supply gets a meaningless value, but the chance of reaching it is zero.
    left = np.maximum(np.array(shoe) - COUNTS[:hands], 0)
    next_card = left / left.sum(axis=1, keepdims=True)
    natural = next_card[:, ACE + TEN - upcard - 1] if upcard in (ACE, TEN) else 0

    # The draws past `hands` are bust, and stay at zero.
    stand, best = np.zeros((2, BUST + 1))
    stand[:hands] = 2 * (1 - natural) - shortfall(shoe, points, endings(upcard, hit_soft_17))
    hit = np.zeros(hands)
    for draws in reversed(BY_PIPS[: 22 - pair_card]):
        hit[draws] = (next_card[draws] * best[NEXT[draws]]).sum(axis=1)
        best[draws] = np.maximum(stand[draws], hit[draws])
    double = 2 * (next_card * stand[NEXT[:hands]]).sum(axis=1)
    return _Returns(stand[:hands].copy(), hit, double)


def chance_of_play(rules: Rules, shoe: Shoe, upcard: int) -> float:
    """The chance that the player gets to move at all, rather than the peek ending the round."""
    return 1 - chance_of_natural(shoe, upcard) if rules.hole_card == "peek" else 1.0


def winnings(rules: Rules, shoe: Shoe, upcard: int, drawn: tuple[int, ...], pair_card: int = 0) -> dict[Move, float]:
    """The expected net of a hand that has `drawn` these cards from this shoe, onto a `pair_card` if it was split.

    A round that the peek ends counts as zero, which lets these be added up over the cards still to come.
    """
    returns = _returns(shoe, upcard, rules.hit_soft_17, pair_card)
    draw = draw_number(drawn)
    stake = chance_of_play(rules, without(shoe, drawn), upcard)
    return {
        Move.HIT: returns.hit.item(draw) - stake,
        Move.STAND: returns.stand.item(draw) - stake,
        Move.DOUBLE: returns.double.item(draw) - 2 * stake,
        Move.SURRENDER: -stake / 2,
    }
