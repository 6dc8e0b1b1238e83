"""The house edge of each side bet, off the top of a fresh shoe. No move can change it.

The cards that players draw, being unseen here, leave the dealer's chances as they were.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from domain.game.cards import DECK
from domain.game.rules import Rules
from domain.game.side_bets import PAY_TABLES, Hit, bust_hit, offers_side_bets, pairs_hit, poker_hit
from domain.game.wagers import WagerKind
from domain.odds.shoe import ACE, VALUES, fresh_shoe


def side_bet_edges(rules: Rules) -> dict[WagerKind, float]:
    """In percent of the side bet. Empty if the shoe is too small for side bets."""
    if not offers_side_bets(rules):
        return {}
    chances = {
        WagerKind.PAIRS: _chances_of_dealt(pairs_hit, 2, rules.decks),
        WagerKind.POKER: _chances_of_dealt(poker_hit, 3, rules.decks),
        WagerKind.BUST: _chances_of_bust(rules.decks, rules.hit_soft_17),
    }
    return {
        kind: 100 * (1 - sum(chances[kind][hit] * (pays + 1) for hit, pays in table.items()))
        for kind, table in PAY_TABLES.items()
    }


@cache
def _chances_of_dealt(judge: Callable[..., Hit | None], count: int, decks: int) -> Mapping[Hit, float]:
    """Of each hit that the first so many cards can make."""
    ways: Counter[Hit] = Counter()
    for cards in combinations_with_replacement(DECK, count):
        if hit := judge(*cards):
            ways[hit] += prod(comb(decks, cards.count(card)) for card in set(cards))
    return {hit: number / comb(decks * len(DECK), count) for hit, number in ways.items()}


@cache
def _chances_of_bust(decks: int, hit_soft_17: bool) -> Mapping[Hit, float]:
    """Deals the dealer a card at a time, keeping the chance of each set of values that has to draw again."""
    shoe = fresh_shoe(decks)
    chances: dict[Hit, float] = defaultdict(float)
    drawing: dict[tuple[int, ...], float] = {(): 1.0}
    while drawing:
        before, drawing = drawing, defaultdict(float)
        for held, so_far in before.items():
            for card in VALUES:
                chance = so_far * (shoe[card - 1] - held.count(card)) / (sum(shoe) - len(held))
                hand = tuple(sorted((*held, card)))
                hard = sum(hand)
                stands_soft = ACE in hand and (8 if hit_soft_17 else 7) <= hard <= 11
                if hard > 21:
                    chances[bust_hit(len(hand))] += chance
                elif hard < 17 and not stands_soft:
                    drawing[hand] += chance
    return dict(chances)
