"""What standing, hitting and doubling are worth, with the best play afterwards.

The tables hold the chips that come back for a bet of one, and nothing comes back from a dealer's natural. That is true
with or without a peek, so one table serves both. They differ only in how often the stakes go down: `chance_of_play`.

A paid chip comes back doubled from a win, and whole from a push. A free one brings one chip from a win and nothing
otherwise, so a free hand gains nothing by playing for a push, and has tables of its own.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from domain.game.cards import value
from domain.game.hand import Hand, Move, is_free
from domain.game.rules import Rules
from domain.odds.dealer import chance_of_natural, endings
from domain.odds.draws import BUST, BY_PIPS, COUNTS, NEXT, Floats, draw_number, totals
from domain.odds.shoe import ACE, TEN, Shoe, without
from domain.odds.standing import beaten_and_pushed


class _Returns(NamedTuple):
    """By the number of the draw that the hand has made so far."""

    stand: Floats
    hit: Floats
    one_card: Floats
    """Taking one more card and then standing, as a double does."""


# The deals against one up card need at most 51 entries, and the largest is 74 kB, or twice that with free bets.
@lru_cache(maxsize=64)
def _returns(
    shoe: Shoe, upcard: int, pair_card: int, hit_soft_17: bool, push_22: bool, free_bets: bool
) -> tuple[_Returns, _Returns | None]:
    """For a paid chip and a free one, on every hand that this shoe can add to `pair_card`, which is 0 if unsplit."""
    points, _ = totals(pair_card)
    hands = len(points)
    # A draw that the shoe cannot supply gets a meaningless value, but the chance of reaching it is zero.
    left = np.maximum(np.array(shoe) - COUNTS[:hands], 0)
    next_card = left / left.sum(axis=1, keepdims=True)
    natural = next_card[:, ACE + TEN - upcard - 1] if upcard in (ACE, TEN) else 0
    beaten, pushed = beaten_and_pushed(shoe, points, endings(upcard, hit_soft_17, push_22))
    won = 1 - natural - beaten - pushed

    def played_on(standing: Floats) -> _Returns:
        # The draws past `hands` are bust, and stay at zero.
        stand, best = np.zeros((2, BUST + 1))
        stand[:hands] = standing
        hit = np.zeros(hands)
        for draws in reversed(BY_PIPS[: 22 - pair_card]):
            hit[draws] = (next_card[draws] * best[NEXT[draws]]).sum(axis=1)
            # A hand of 21 stands by itself, even a soft one that could not lose by drawing.
            best[draws] = np.maximum(stand[draws], hit[draws] * (points[draws] < 21))
        return _Returns(standing, hit, (next_card * stand[NEXT[:hands]]).sum(axis=1))

    return played_on(2 * won + pushed), played_on(won) if free_bets else None


def chance_of_play(rules: Rules, shoe: Shoe, upcard: int) -> float:
    """The chance that the player gets to move at all, rather than the peek ending the round."""
    return 1 - chance_of_natural(shoe, upcard) if rules.hole_card == "peek" else 1.0


def winnings(rules: Rules, shoe: Shoe, upcard: int, hand: Hand) -> dict[Move, float]:
    """The expected net of a hand that was drawn from this shoe, but for its first card if it was split.

    A round that the peek ends counts as zero, which lets these be added up over the cards still to come.
    """
    drawn = [value(card) for card in hand.cards]
    pair_card = drawn.pop(0) if hand.split else 0
    paid, free = _returns(shoe, upcard, pair_card, rules.hit_soft_17, rules.push_22, rules.free_bets)
    draw = draw_number(drawn)
    staked = chance_of_play(rules, without(shoe, drawn), upcard)

    def net(is_free_chip: bool) -> tuple[float, ...]:
        returns, cost = (free, 0.0) if free and is_free_chip else (paid, staked)
        return tuple(table.item(draw) - cost for table in returns)

    stand, hit, one_card = net(hand.free)
    *_, added_chip = net(is_free(rules, hand, Move.DOUBLE))
    return {Move.HIT: hit, Move.STAND: stand, Move.DOUBLE: one_card + added_chip, Move.SURRENDER: -staked / 2}
