"""What happened at a table. Events are saved with it, and then published to whoever shows it."""

from enum import StrEnum

from msgspec import Struct

from domain.badges import Feat
from domain.fairness.records import RoundRecord
from domain.game.hand import Move
from domain.game.settlement import BoxResult
from domain.ids import AccountId
from domain.table.standings import Standing
from domain.table.state import Closure, Player


class Cause(StrEnum):
    BET = "bet"
    RAISE = "raise"
    """A double, a split or insurance."""
    REFUND = "refund"
    SETTLEMENT = "settlement"


class ChipsMoved(Struct, frozen=True):
    """A change to an account's free and staked chips. The house makes up any difference."""

    account: AccountId
    cause: Cause
    free: int
    staked: int
    optional: bool = False
    """Play goes on without this stake if the account cannot pay it: a backer's, or that of a move chosen ahead."""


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
    results: tuple[BoxResult, ...]
    counts: bool
    """Whether it was played for members' own chips, and so goes in their statistics."""
    feats: tuple[tuple[AccountId, Feat], ...] = ()


class MovePlanned(Struct, frozen=True):
    """A player has chosen a first move ahead, or taken it back. Nobody else may be told."""

    player: Player
    move: Move | None


class PlanDropped(Struct, frozen=True):
    """A player's turn has come, and they can no longer pay for the move that they chose ahead."""

    player: Player
    move: Move


class SatDown(Struct, frozen=True):
    """A member has taken a seat without staking anything."""

    player: Player


class Unseating(StrEnum):
    TIMEOUTS = "timeouts"
    MISSED_ROUNDS = "missed rounds"
    KNOCKED_OUT = "knocked out"


class Unseated(Struct, frozen=True):
    """A player has lost a seat that they did not give up."""

    player: Player
    reason: Unseating


class HeatEnded(Struct, frozen=True):
    closure: Closure
    """Only a heat that finished has a winner. One that ends before a card is dealt has not finished."""
    rounds_dealt: int
    standings: tuple[Standing, ...]
    closed_by: AccountId | None = None


Event = (
    ChipsMoved | ShoeOpened | ShoeRetired | RoundSettled | MovePlanned | PlanDropped | SatDown | Unseated | HeatEnded
)
