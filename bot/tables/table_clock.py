"""A table's clock: it turns the deadline in the table's state into timers."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.runtime.clock import Clock, Timer
from domain.game.round import Stage
from domain.table.clocks import seconds_left
from domain.table.state import Phase, Table

UNSEEN_SECONDS = 60.0
"""How long a table waits to be shown, before it goes on all the same."""


class Alarms(NamedTuple):
    """What the clock calls."""

    time_is_up: Callable[[float], object]
    """With the deadline that has passed."""
    half_gone: Callable[[], object]
    never_shown: Callable[[], object]


class TableClock:
    """It is paused at first. If somebody shows the table, it counts a player's time only once they can see it."""

    def __init__(self, clock: Clock, alarms: Alarms) -> None:
        self.paused = True
        self.awaits_showing = False
        self._clock, self._alarms = clock, alarms
        self._is_watched = False
        self._patience: float | None = UNSEEN_SECONDS
        self._timer: Timer | None = None
        self._following: tuple[Phase, float | None] | None = None

    def watch(self, table: Table, patience: float | None) -> None:
        """From now on, wait for the table to be shown: for so many seconds, or with None for as long as it takes."""
        self._is_watched, self._patience = True, patience
        if self._following:
            self.stop()
            self.follow(table)

    def follow(self, table: Table) -> None:
        """Keep time for the table as it now is. A deadline that has not changed keeps its timer."""
        if self.paused or self._following == (table.phase, table.deadline):
            return
        if table.phase is Phase.CLOSED:
            self._await_showing(table, UNSEEN_SECONDS)
        elif self._is_watched and table.phase in (Phase.BETTING, Phase.PLAYING):
            self._await_showing(table, self._patience)
        else:
            self.run(table)

    def run(self, table: Table) -> None:
        """Count down to the table's deadline."""
        self.stop()
        self._following = table.phase, table.deadline
        if table.deadline is None:
            return
        expire, left = partial(self._alarms.time_is_up, table.deadline), seconds_left(table, self._clock.now())
        half = min(left, table.terms.turn_seconds / 2)

        def warn() -> None:
            self._timer = self._clock.call_later(half, expire)
            self._alarms.half_gone()

        if table.round and table.round.stage is Stage.PLAYING and table.mode.turn_clock:
            self._timer = self._clock.call_later(left - half, warn)
        else:
            self._timer = self._clock.call_later(left, expire)

    def stop_for(self, seconds: float, then: Callable[[], object]) -> None:
        """Stop counting, and call back unless the clock has been set again by then."""
        self.stop()
        if not self.paused:
            self._timer = self._clock.call_later(seconds, then)

    def pause(self) -> None:
        self.paused = True
        self.stop()

    def stop(self) -> None:
        """Until the next `follow`."""
        if self._timer:
            self._timer.cancel()
        self._timer = self._following = None
        self.awaits_showing = False

    def _await_showing(self, table: Table, patience: float | None) -> None:
        self.stop()
        self._following, self.awaits_showing = (table.phase, table.deadline), True
        if patience is not None:
            self._timer = self._clock.call_later(patience, self._alarms.never_shown)
