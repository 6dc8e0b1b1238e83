"""What can be asked of a table."""

from enum import StrEnum

from msgspec import Struct

from domain.amounts import Share
from domain.game.hand import Move
from domain.game.wagers import WagerKind
from domain.ids import AccountId, MemberId
from domain.table.state import Player


class Repeat(StrEnum):
    """A bet that is worked out from the player's last, side bets and all."""

    SAME = "same"
    HALF = "half"
    DOUBLE = "double"


class Bet(Struct, frozen=True):
    """Sit down if need be, and bet on the next deal."""

    player: Player
    amount: int | Share | Repeat
    free: int = 0
    """The balance that a share is taken of."""
    side: dict[WagerKind, int] = {}
    typed_name: str | None = None
    """None keeps any name typed before, and an empty one goes back to the member's nickname."""
    for_round: int | None = None
    """The round that the button offered a bet on."""


class Sit(Struct, frozen=True):
    """Take a seat without betting yet, or come back to one that the clock has been playing."""

    player: Player


class Back(Struct, frozen=True):
    """Bet on a seated player's next hand, in place of any earlier such bet."""

    backer: Player
    backed: MemberId
    amount: int | Share
    follows: bool
    free: int = 0


class Follow(Struct, frozen=True):
    """Choose whether an undealt bet behind follows doubles and splits."""

    member: MemberId
    follows: bool


class TakeBack(Struct, frozen=True):
    """Take back an undealt bet behind."""

    member: MemberId


class CallForDeal(Struct, frozen=True):
    member: MemberId
    for_round: int


class Play(Struct, frozen=True):
    """Make a move. Before the player's turn it is kept as their first move, in place of any kept earlier."""

    member: MemberId
    move: Move
    round_number: int
    moves_seen: int
    """The view's `moves_made` when the pressed button was drawn."""
    free: bool = False
    """The button said that the move costs nothing, so it is refused if it does."""
    seat: int = 0
    """The box that a banker opens."""


class CancelPlan(Struct, frozen=True):
    """Take back the move that was chosen ahead."""

    member: MemberId


class SitOut(Struct, frozen=True):
    """Skip the next deal and keep the seat. A bet undoes it."""

    member: MemberId


class Leave(Struct, frozen=True):
    """Give up a seat. A backer takes back an undealt bet, and stops following a dealt one."""

    member: MemberId


class Seed(Struct, frozen=True):
    """Add words of one's own to the next shoe."""

    member: MemberId
    words: str


class Close(Struct, frozen=True):
    member: MemberId | None
    """None when the bot closes a table that it can no longer show."""
    moderator: bool


class EndRound(Struct, frozen=True):
    """A moderator has the clock play every hand now."""


class Expire(Struct, frozen=True):
    """A deadline has passed. It is named, so that a late timer cannot cut the next decision short."""

    deadline: float


class Abandon(Struct, frozen=True):
    """Nobody can reach the table any more: stand every hand, settle and close."""


class Renew(Struct, frozen=True):
    """The table comes from a backup, so its shoes may be known: stand every hand, refund the rest, and change shoes."""


class Withdraw(Struct, frozen=True):
    """Hand back the undealt bets of these accounts, whose balances are about to be overwritten."""

    accounts: frozenset[AccountId]


class Forget(Struct, frozen=True):
    """Unseat a member and wipe their name and ID from the table."""

    member: MemberId


Command = (
    Bet | Sit | Back | Follow | TakeBack | CallForDeal | Play | CancelPlan | SitOut | Leave | Seed
    | Close | EndRound | Expire | Abandon | Renew | Withdraw | Forget
)  # fmt: skip
