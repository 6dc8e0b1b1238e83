"""Cards, and what they add up to."""

from functools import lru_cache
from typing import NamedTuple, NewType

Card = NewType("Card", str)
"""A rank and a suit, as files and emoji names write them: `AS`, `TH`."""

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)

_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
_VALUES = {card: min(RANKS.index(card[0]) + 1, 10) for card in DECK}


class Total(NamedTuple):
    points: int
    soft: bool


def value(card: Card) -> int:
    """1 for an ace, 10 for a picture card."""
    return _VALUES[card]


@lru_cache(maxsize=4096)  # a table asks for the same few hands many times over
def total(cards: tuple[Card, ...]) -> Total:
    values = [_VALUES[card] for card in cards]
    points = sum(values)
    if 1 in values and points <= 11:
        return Total(points + 10, soft=True)
    return Total(points, soft=False)


def is_natural(cards: tuple[Card, ...]) -> bool:
    return len(cards) == 2 and total(cards).points == 21


def show_card(card: Card) -> str:
    """As people write it: `A♠`, `10♥`."""
    return card[0].replace("T", "10") + _SYMBOLS[card[1]]


_SPELLINGS = {spelling: card for card in DECK for spelling in (card, card.replace("T", "10"), show_card(card))}


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read `AS TH`, `as 10h` or `A♠ 10♥`. Raises ValueError for a word that is no card."""
    try:
        return tuple(_SPELLINGS[word] for word in text.upper().replace(",", " ").split())
    except KeyError as unknown:
        raise ValueError(f"{unknown.args[0][:20]!r} is not a card: write a rank and a suit, like AS or TH.") from None
