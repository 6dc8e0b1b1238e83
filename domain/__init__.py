"""The game of blackjack: pure, synchronous and immutable.

The names below, and those that `domain.odds` exports, are public. Every other module is internal.
"""

from domain.cards import Card, parse_cards
from domain.hand import Hand, Move
from domain.refusal import Refusal
from domain.rules import PRESETS, Rules

__all__ = ["PRESETS", "Card", "Hand", "Move", "Refusal", "Rules", "parse_cards"]
