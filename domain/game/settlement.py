"""How each hand and each wager of a round fared."""

from enum import StrEnum

from msgspec import Struct

from domain.game.side_bets import SIDE_BETS, Hit
from domain.game.wagers import WagerKind
from domain.ids import AccountId


class Outcome(StrEnum):
    NATURAL = "natural"
    WIN = "win"
    PUSH = "push"
    LOSS = "loss"
    BUST = "bust"
    SURRENDER = "surrender"
    FIVE_CARDS = "five cards"


class Payout(Struct, frozen=True):
    """How one wager fared. Its account gets `staked + net` back."""

    kind: WagerKind
    account: AccountId
    staked: int
    net: int
    hit: Hit | None = None
    """What a side bet won with."""


class BoxResult(Struct, frozen=True):
    """How one box fared."""

    outcomes: tuple[Outcome, ...]
    hand_nets: tuple[int, ...]
    """Of the player's own stakes."""
    natural: bool
    payouts: tuple[Payout, ...]
    """One for each of the box's wagers, in their order."""

    @property
    def net(self) -> int:
        """The player's: hands, insurance and side bets."""
        return sum(payout.net for payout in self.payouts if payout.kind is not WagerKind.BEHIND)

    @property
    def insurance_net(self) -> int:
        return sum(payout.net for payout in self.payouts if payout.kind is WagerKind.INSURANCE)

    @property
    def side_bets(self) -> tuple[Payout, ...]:
        return tuple(payout for payout in self.payouts if payout.kind in SIDE_BETS)

    @property
    def behind(self) -> tuple[Payout, ...]:
        return tuple(payout for payout in self.payouts if payout.kind is WagerKind.BEHIND)
