"""The second half of a double tap, where the layout cannot keep it off a button that stakes chips.

The quick bets take the place of Hit and Stand, a move chosen ahead opens a menu of moves under the finger, and Double
stays where it is from one split hand to the next.
"""

from cachetools import LRUCache

from bot.chat.tables.buttons import MenuMoveButton, MoveButton, ScaledBetButton
from bot.runtime.clock import Clock
from domain.game.hand import Move
from domain.ids import MemberId
from domain.refusal import Refusal
from domain.table.betting import DOUBLE_TAP_SECONDS

Guarded = MoveButton | MenuMoveButton | ScaledBetButton


class DoubleTaps:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._last = LRUCache[MemberId, tuple[Guarded, float]](2_000)

    def check(self, member: MemberId, button: Guarded) -> None:
        now, last = self._clock.monotonic(), self._last.get(member)
        if last and now - last[1] < DOUBLE_TAP_SECONDS and _may_have_replaced(last[0], button):
            raise Refusal("That looked like a double tap, so it did nothing. Press again if you meant it.")
        self._last[member] = button, now


def _may_have_replaced(first: Guarded, second: Guarded) -> bool:
    if first.table != second.table or first == second:
        return False
    if isinstance(first, ScaledBetButton) or isinstance(second, ScaledBetButton):
        return type(first) is not type(second)
    return second.move is Move.DOUBLE and (first.move is Move.DOUBLE or type(first) is not type(second))
