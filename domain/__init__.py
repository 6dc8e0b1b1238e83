"""The game of blackjack: pure, synchronous and immutable.

The names below, and those that `domain.odds` exports, are public. Every other module is internal.
"""

from domain.game.cards import Card, parse_cards
from domain.game.hand import Hand, Move
from domain.game.rules import PRESETS, Rules
from domain.refusal import Refusal

__all__ = ["PRESETS", "Card", "Hand", "Move", "Refusal", "Rules", "parse_cards"]
