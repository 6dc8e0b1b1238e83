"""A member's running totals."""

from typing import NamedTuple

HANDS_FOR_A_WIN_RATE = 20


class Tally(NamedTuple):
    hands: int = 0
    wins: int = 0
    pushes: int = 0
    losses: int = 0
    naturals: int = 0
    net: int = 0
    nights: int = 0
    biggest_win: int = 0
    streak: int = 0
    """Rounds won in a row, or below zero, lost in a row. A round that breaks even leaves it be."""
    best_streak: int = 0
    worst_streak: int = 0
