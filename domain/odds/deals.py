"""Every way that a round can open, and that a free hand can, with its chance."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from domain.game.hand import Hand, Move
from domain.game.rules import Rules
from domain.odds.moves import move_values
from domain.odds.play import chance_of_play
from domain.odds.shoe import ACE, TEN, VALUES, card_worth, chance_of, fresh_shoe, hand_worth, without


class Deal(NamedTuple):
    upcard: int
    cards: tuple[int, int]
    """The player's two values, the lower first."""
    hand: Hand
    chance: float
    played: float
    """The chance, once it is dealt, that the peek does not end the round."""
    values: dict[Move, float]


def deals(rules: Rules) -> Iterator[Deal]:
    for upcard, (low, high) in product(VALUES, combinations_with_replacement(VALUES, 2)):
        yield _deal(rules, upcard, hand_worth((low, high)), (low, high), orders=1 if low == high else 2)


def free_hand_deals(rules: Rules) -> Iterator[Deal]:
    """The second hand of each free split, once it has two cards. A split ace counts only when it meets another."""
    for upcard, pair_card, second in product(VALUES, range(ACE, TEN), VALUES):
        if pair_card != ACE or second == ACE:
            hand = hand_worth((pair_card, second), split=True, free=True)
            yield _deal(rules, upcard, hand, (pair_card, pair_card, second))


def _deal(rules: Rules, upcard: int, hand: Hand, dealt: tuple[int, ...], orders: int = 1) -> Deal:
    shoe, chance = fresh_shoe(rules.decks), float(orders)
    for card in (upcard, *dealt):
        chance *= chance_of(shoe, card)
        shoe = without(shoe, [card])
    values = move_values(rules, hand, card_worth(upcard), hands_held=2 if hand.split else 1)
    low, high = sorted(dealt[-2:])
    return Deal(upcard, (low, high), hand, chance, chance_of_play(rules, shoe, upcard), values)
