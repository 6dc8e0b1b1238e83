"""The ways in which kinds of table differ. The rest of a table asks for the difference, and not for the kind."""

from typing import NamedTuple


class Customs(NamedTuple):
    from_balances: bool
    """Stakes come out of members' balances, and count in their statistics. Otherwise it has its own stacks."""
    fixed_seats: bool
    """The players are chosen before it opens, and each is dealt in to every round. Nobody else sits down or bets."""
    waits_for_company: bool
    """It needs the rules' `min_players`, and gives newcomers the length of the betting clock to sit down."""


PUBLIC = Customs(from_balances=True, fixed_seats=False, waits_for_company=True)
SOLO = Customs(from_balances=True, fixed_seats=False, waits_for_company=False)
HEAT = Customs(from_balances=False, fixed_seats=True, waits_for_company=False)
