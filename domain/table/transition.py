"""The working copy that a command is carried out on."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.game.shoe import Shuffle, fair_shuffle
from domain.refusal import Refusal
from domain.table.events import Cause, ChipsMoved, Event
from domain.table.state import Clock, Player, Seat, Table, Wait


class Context(Struct, frozen=True):
    """What the game cannot make for itself."""

    now: float
    fresh_secret: str
    shuffle: Shuffle = fair_shuffle


class Transition:
    """A table on its way to the next state. A refusal throws it away, so nothing is ever half done."""

    def __init__(self, table: Table, context: Context) -> None:
        self.table = table
        self.context = context
        self.events: list[Event] = []

    def update(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def update_seat(self, member: int, **changes: Any) -> None:
        seats = self.table.seats
        self.update(seats=tuple(replace(seat, **changes) if seat.player.member == member else seat for seat in seats))

    def start_clock(self, waits_for: Wait, seconds: float) -> None:
        self.update(clock=Clock(waits_for, self.context.now + seconds))

    def move_chips(self, player: Player, cause: Cause, *, free: int, staked: int) -> None:
        """A balance is the ledger's to guard; a tournament stack is guarded here."""
        if (night := self.table.night) is None:
            if free or staked:
                self.events.append(ChipsMoved(player.account, cause, free, staked))
        elif seat := self.table.seat_of(player.member):
            if seat.stack + free < 0:
                raise Refusal(
                    "Not enough chips: that takes {needed} more, and you have {free} free.",
                    needed=-free,
                    free=seat.stack,
                )
            self.update_seat(player.member, stack=seat.stack + free)
        else:  # the last hand of a player who left while it was being played
            out = tuple(
                replace(gone, chips=gone.chips + free) if gone.player.account == player.account else gone
                for gone in night.out
            )
            self.update(night=replace(night, out=out))

    def refund(self, seat: Seat) -> None:
        self.move_chips(seat.player, Cause.REFUND, free=seat.bet, staked=-seat.bet)
        self.update_seat(seat.player.member, bet=0)
