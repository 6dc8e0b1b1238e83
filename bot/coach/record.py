"""What `/stats` knows of a member."""

from typing import NamedTuple

from bot.ledger.members import Chips
from bot.ledger.tally import Tally
from domain.coach.verdicts import Played


class Record(NamedTuple):
    chips: Chips
    tally: Tally
    bankroll: list[tuple[float, int]]
    """Free and staked chips together, after each of the latest changes, oldest first."""
    rounds: list[Played]
