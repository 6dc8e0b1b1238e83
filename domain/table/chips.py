"""Where a table's chips come from: members' balances, which the ledger guards, or a heat's own stacks."""

from collections import Counter
from collections.abc import Mapping

from domain.ids import AccountId
from domain.refusal import Refusal
from domain.table.state import Table

Balances = Mapping[AccountId, int]
"""Free chips by account, as far as they are known."""


def free_chips(table: Table, account: AccountId, balances: Balances) -> int | None:
    """What the account could stake here, if that is known."""
    if table.mode.from_balances:
        return balances.get(account)
    entrant = table.entrant(account)
    return entrant.stack if entrant else None


def can_pay(free: int | None, price: int) -> bool:
    """A balance that is not known counts as enough: the ledger has the last word."""
    return free is None or price <= max(free, 0)


def escrow(table: Table) -> Counter[AccountId]:
    """The stakes that came out of balances."""
    return table.stakes() if table.mode.from_balances else Counter()


def balances_shown(table: Table) -> set[AccountId]:
    """The accounts whose balances the table shows."""
    players = [seat.player for seat in table.seats] + [part.player for part in table.dealt_in]
    return {player.account for player in players} if table.mode.from_balances else set()


def balances_at_stake(table: Table) -> set[AccountId]:
    """Those, and every other account that the round could ask for chips."""
    return balances_shown(table) | {backing.backer.account for part in table.dealt_in for backing in part.backings}


def short_stack(price: int, free: int) -> Refusal:
    return Refusal(
        "Not enough chips: that takes {needed} more, and you have {free} free.", needed=price - free, free=free
    )
