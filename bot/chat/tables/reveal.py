"""Steps through the dealer's play. The round is settled and saved already, so it can be cut short at any time."""

from collections.abc import Callable

from bot.runtime.clock import Clock, Timer
from bot.tables.session import Session
from domain.table.clocks import FRAME_SECONDS
from domain.table.view import TableView


class Reveal:
    def __init__(self, session: Session, clock: Clock, redraw: Callable[[], None]) -> None:
        self.frame: int | None = None
        """The step that is to be shown, or None if the table is to be shown as it is."""
        self._session, self._clock, self._redraw = session, clock, redraw
        self._frames = 0
        self._timer: Timer | None = None
        self._afterwards: tuple[Callable[[], object], ...] = ()

    def begin(self) -> None:
        self.skip()
        self._frames = len(self._session.reveal_frames())
        self._go_to(0)

    def skip(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.frame = self._timer = None
        waiting, self._afterwards = self._afterwards, ()
        for callback in waiting:
            callback()

    def afterwards(self, callback: Callable[[], object]) -> None:
        """For what would give the result away."""
        if self.frame is None:
            callback()
        else:
            self._afterwards += (callback,)

    def view(self) -> TableView:
        if self.frame is not None and (frames := self._session.reveal_frames()[self.frame :]):
            return frames[0]
        return self._session.view()

    def _go_to(self, frame: int) -> None:
        if frame < self._frames:
            self.frame, self._timer = frame, self._clock.call_later(FRAME_SECONDS, lambda: self._step(frame + 1))
        else:
            self._timer = None
            self.skip()

    def _step(self, frame: int) -> None:
        """The steps keep time by themselves, so a slow edit merges draws and does not delay the result."""
        self._go_to(frame)
        self._redraw()
