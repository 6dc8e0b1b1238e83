"""A member's running totals, and the weeks that they are kept for."""

from typing import NamedTuple

from bot.runtime.days import DAY_SECONDS, today

HANDS_TO_RANK = 20
"""A win rate, or a net counted in bets, takes no place before this many."""
PARTS_OF_A_BET = 1000
"""A net counted in bets is stored in whole thousandths, so that equal play gives equal scores."""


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


def week_of(at: float) -> int:
    """Weeks begin on Monday, UTC. The first day of 1970 was a Thursday."""
    return (today(at) + 3) // 7


def start_of_week(week: int) -> int:
    return (week * 7 - 3) * DAY_SECONDS
