"""The working copy that a command is carried out on, and the chips that it can draw on.

Those are members' balances, which the ledger guards, or a heat's own stacks.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from msgspec import Struct

from domain.game.shoe import Shuffle, fair_shuffle
from domain.ids import AccountId
from domain.refusal import Refusal
from domain.table.clocks import in_phase
from domain.table.events import Cause, ChipsMoved, Event
from domain.table.state import DealtIn, Entrant, Phase, Seat, Table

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


class Context(Struct, frozen=True):
    """What the game cannot make or know for itself."""

    now: float
    fresh_secret: str
    shuffle: Shuffle = fair_shuffle
    balances: Balances = {}
    reveal: bool = False
    """The dealer's cards are shown one at a time, so a result comes some seconds after its settlement."""


class Transition:
    """A table on its way to the next state. A refusal throws it away, so nothing is ever half done."""

    def __init__(self, table: Table, context: Context) -> None:
        self.table = table
        self.context = context
        self.events: list[Event] = []

    def put_seat(self, seat: Seat) -> None:
        account = seat.player.account
        seats = tuple(seat if other.player.account == account else other for other in self.table.seats)
        self.table = replace(self.table, seats=seats)

    def put_part(self, part: DealtIn) -> None:
        dealt_in = tuple(part if other.box == part.box else other for other in self.table.dealt_in)
        self.table = replace(self.table, dealt_in=dealt_in)

    def put_entrant(self, entrant: Entrant) -> None:
        self.table = self.table.with_entrant(entrant)

    def start_clock(self, phase: Phase) -> None:
        """No clock runs while the dealer's cards are being shown."""
        self.table = in_phase(self.table, phase, max(self.context.now, self.table.result_at))

    def free(self, account: AccountId) -> int | None:
        """What the account can still stake. The ledger takes before it pays, so this command's credits do not count."""
        known = free_chips(self.table, account, self.context.balances)
        moved = (event.free for event in self.events if isinstance(event, ChipsMoved) and event.account == account)
        return None if known is None else known + sum(chips for chips in moved if chips < 0)

    def stake(self, account: AccountId, chips: int, cause: Cause, *, optional: bool = False) -> None:
        """Put chips on the table, or with a negative number take them back."""
        self._move_chips(ChipsMoved(account, cause, -chips, chips, optional))

    def pay(self, account: AccountId, staked: int, net: int) -> None:
        self._move_chips(ChipsMoved(account, Cause.SETTLEMENT, staked + net, -staked))

    def _move_chips(self, moved: ChipsMoved) -> None:
        if entrant := self.table.entrant(moved.account):
            if entrant.stack + moved.free < 0:
                raise short_stack(-moved.free, entrant.stack)
            self.put_entrant(replace(entrant, stack=entrant.stack + moved.free))
        elif moved.free or moved.staked:
            self.events.append(moved)
