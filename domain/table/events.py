"""What happened at a table that must be written down with it."""

from enum import StrEnum

from msgspec import Struct

from domain.fairness.records import RoundRecord
from domain.game.settlement import Result


class Cause(StrEnum):
    BET = "bet"
    RAISE = "raise"
    """A double, a split or insurance."""
    REFUND = "refund"
    SETTLEMENT = "settlement"


class ChipsMoved(Struct, frozen=True):
    """A change to a player's free and staked chips. The house makes up any difference."""

    account: int
    cause: Cause
    free: int
    staked: int


class ShoeOpened(Struct, frozen=True):
    number: int
    commitment: str
    salt: str


class ShoeRetired(Struct, frozen=True):
    number: int
    secret: str


class RoundSettled(Struct, frozen=True):
    shoe_number: int
    record: RoundRecord
    results: tuple[tuple[int, Result], ...]
    """Each box's account and result. Empty in a tournament, which counts for nobody's statistics."""


class NightWon(Struct, frozen=True):
    accounts: tuple[int, ...]


Event = ChipsMoved | ShoeOpened | ShoeRetired | RoundSettled | NightWon
