"""The chips on a box: whose they are, and what they are staked on."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from domain.game.hand import Move, moves_in_rules
from domain.game.rules import Rules
from domain.ids import AccountId

MOST_BACKERS = 100
"""At one table, behind all its boxes together."""


class WagerKind(StrEnum):
    MAIN = "main"
    INSURANCE = "insurance"
    PAIRS = "pairs"
    POKER = "poker"
    BUST = "bust"
    BEHIND = "behind"
    """A backer's bet on the hands of a seated player."""


class Stake(Struct, frozen=True, array_like=True):
    """What one wager has riding on one hand."""

    paid: int = 0
    free: int = 0
    """Put up by the house. It wins like a bet, and is never lost or returned."""

    @property
    def total(self) -> int:
        return self.paid + self.free


class Wager(Struct, frozen=True, omit_defaults=True):
    """`amount` is what was first put down. The fields after it are for backers only."""

    kind: WagerKind
    account: AccountId
    amount: int
    follows: bool = True
    """Whether the backer pays to follow doubles and splits. Free ones are given to every backer on the hand."""
    stakes: tuple[Stake, ...] = ()
    """The backer's stake on each hand, from the deal on. The player's own are in the hands."""
    missed: tuple[int, ...] = ()
    """The moves that the backer could not afford to follow, by their place in the round's moves."""


def own_wagers(account: AccountId, bet: int, side_bets: Mapping[WagerKind, int] | None = None) -> list[Wager]:
    """A player's main bet and side bets, as `deal` takes them. An amount of 0 is no bet."""
    sides = (Wager(kind, account, amount) for kind, amount in (side_bets or {}).items() if amount)
    return [Wager(WagerKind.MAIN, account, bet), *sides]


def most_to_follow(rules: Rules, amount: int) -> int:
    """The most that following doubles and splits can add to a backer's bet."""
    doubles = Move.DOUBLE in moves_in_rules(rules)
    # A free double is the only kind there is where doubling is limited to 9, 10 and 11.
    paid_doubles = doubles and not (rules.free_bets and rules.double_on != "any")
    hands = rules.max_split_hands
    after_splitting = hands - 1 + (hands if paid_doubles and rules.double_after_split else 0)
    return amount * max(int(paid_doubles), after_splitting)
