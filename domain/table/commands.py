"""What can be asked of a table."""

from msgspec import Struct

from domain.amounts import Share
from domain.game.hand import Move
from domain.table.state import Clock, Player


class Bet(Struct, frozen=True):
    """Sit down if need be, and bet on the next deal."""

    player: Player
    ticket: int
    amount: int | Share | None
    """None is the same bet as last time."""
    free: int = 0
    """The balance that a share is taken of."""
    typed_name: str | None = None
    for_round: int | None = None
    """The round that the button offered a bet on."""


class Deal(Struct, frozen=True):
    member: int
    for_round: int


class Play(Struct, frozen=True):
    member: int
    move: Move
    round_number: int
    moves_seen: int
    """How many decisions had been made when the pressed button was drawn."""


class Leave(Struct, frozen=True):
    member: int


class Close(Struct, frozen=True):
    member: int
    moderator: bool


class Join(Struct, frozen=True):
    player: Player
    ticket: int


class Start(Struct, frozen=True):
    member: int


class Expire(Struct, frozen=True):
    """A clock has run out. It names the clock, so that it cannot strike the next decision."""

    clock: Clock


class Abandon(Struct, frozen=True):
    """Nobody can reach the table any more: stand every hand, settle and close."""


class Withdraw(Struct, frozen=True):
    """Hand back the undealt bets of these accounts, whose balances are about to be overwritten."""

    accounts: frozenset[int]


class Forget(Struct, frozen=True):
    """Unseat a member and wipe their name and ID from the table."""

    member: int


Command = Bet | Deal | Play | Leave | Close | Join | Start | Expire | Abandon | Withdraw | Forget
