"""Every way that a round can open, with its chance."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

from domain.game.hand import Hand, Move
from domain.game.rules import Rules
from domain.odds.moves import move_values
from domain.odds.play import chance_of_play
from domain.odds.shoe import VALUES, card_worth, chance_of, fresh_shoe, without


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
    for upcard in VALUES:
        for cards in combinations_with_replacement(VALUES, 2):
            shoe = fresh_shoe(rules.decks)
            chance = 1.0 if cards[0] == cards[1] else 2.0
            for card in (upcard, *cards):
                chance *= chance_of(shoe, card)
                shoe = without(shoe, [card])
            hand = Hand(tuple(map(card_worth, cards)))
            values = move_values(rules, hand, card_worth(upcard))
            yield Deal(upcard, cards, hand, chance, chance_of_play(rules, shoe, upcard), values)
