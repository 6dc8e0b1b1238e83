"""An open table. It takes commands one at a time, and changes its state only after the commit succeeds."""

import contextlib
import logging
from collections.abc import Sequence
from typing import Protocol

from bot.db.group_commit import GroupCommit
from bot.errors import StorageError
from bot.ledger.postings import ShortBalance
from bot.ledger.store import ledger
from bot.runtime.clock import Timer
from bot.runtime.locks import BoundedLock, too_busy
from bot.runtime.runtime import Runtime
from bot.tables.changes import Conflict, Place, TableChange, Unaffordable
from bot.tables.store import tables
from bot.tables.store.tables import StoredTable
from domain.game.hand import Move
from domain.game.round import Round, Stage
from domain.ids import InteractionId, MemberId
from domain.refusal import Refusal
from domain.table import Context, apply, restart_clock
from domain.table.chips import Balances, balances_shown, free_chips
from domain.table.clocks import postponed, seconds_left
from domain.table.commands import Command, Expire, Play
from domain.table.events import Event, MovePlanned, RoundSettled
from domain.table.flow import table_closed
from domain.table.moves import open_moves
from domain.table.private import PrivateView, private_view
from domain.table.reveal import reveal_frames
from domain.table.state import Table
from domain.table.view import TableView, public_view

log = logging.getLogger(__name__)

RETRY_SECONDS = 5.0
_MOST_TRIES, _MOST_FAULTS = 4, 3
_SLOW_COMMIT_SECONDS = 1.0


class Owner(Protocol):
    """What a session needs of the registry that holds it."""

    runtime: Runtime
    commits: GroupCommit[TableChange, Balances]

    def context(self, place: Place, balances: Balances) -> Context: ...
    def changed(
        self, session: "Session", events: Sequence[Event] = (), request: InteractionId | None = None
    ) -> None: ...
    def stalling(self, session: "Session") -> None: ...
    def lost(self, session: "Session") -> None: ...


class Session:
    def __init__(
        self, owner: Owner, place: Place, table: Table, version: int = 0, balances: Balances | None = None
    ) -> None:
        self.place = place
        self.table = table
        self.version = version
        self.revision = 0
        """Counts the changes to what the table should show."""
        self._runtime, self._owner = owner.runtime, owner
        self._balances = balances or {}
        self._lock = BoundedLock()
        self._timer: Timer | None = None
        self._paused = True
        self._must_reload = False
        self._lost = False
        self._faults = 0

    def __str__(self) -> str:
        place = self.place
        where = f"server={place.casino_id} channel={place.channel_id} table={place.table_id}"
        return f"{where} round={self.table.round_number}"

    @property
    def is_open(self) -> bool:
        return self.table.closure is None and not self._lost

    def view(self) -> TableView:
        return public_view(self.table, self._balances)

    def private_view(self, member: MemberId) -> PrivateView:
        return private_view(self.table, member, self._balances)

    def reveal_frames(self) -> tuple[TableView, ...]:
        """The views to show before the result. There are none if the reveal is off, or its time has passed."""
        return reveal_frames(self.table, self._balances) if self._runtime.clock.now() < self.table.result_at else ()

    async def play(self, command: Command | None, interaction_id: InteractionId | None = None) -> None:
        """Returns once the command's effect is on the disk. None only saves the table, which is how one is opened.

        Raises Refusal, Duplicate or StorageError.
        """
        async with self._lock:
            if self._must_reload:
                await self._reload()
            for _ in range(_MOST_TRIES):
                try:
                    return await self._commit(command, interaction_id)
                except Conflict:  # a reset, a break or an erasure has changed the stored table
                    await self._reload()
                except Unaffordable as short:
                    self._balances = short.balances
                except ShortBalance:
                    if isinstance(command, Play):  # the table offered a move on chips that have since gone elsewhere
                        self._runtime.tasks.spawn(self.recount())
                    raise
            raise too_busy()

    async def _commit(self, command: Command | None, interaction_id: InteractionId | None) -> None:
        if self._lost:
            raise table_closed()
        context, began = self._owner.context(self.place, self._balances), self._runtime.clock.monotonic()
        # A press can arrive before the gateway's resume event, so it restarts a paused clock too.
        wakes = self._paused and interaction_id is not None
        table = restart_clock(self.table, context.now) if wakes else self.table
        table, events = apply(table, command, context) if command else (table, [])
        change = TableChange(self.place, self.version, table, events, context.now, interaction_id)
        try:
            balances = await self._owner.commits.save(change)
        except StorageError as error:
            await self._find_out(change, error)
            if wakes:
                self.resume()
            self._owner.changed(self, events, interaction_id)
            return
        self._paused = self._paused and not wakes
        if (took := self._runtime.clock.monotonic() - began) > _SLOW_COMMIT_SECONDS:
            table = postponed(self.table, table, took)  # nobody could see the turn until now
        is_private = any(isinstance(event, MovePlanned) for event in events)
        shown, revision = self.view() if is_private else None, self.revision
        self._set_table(table, self.version + 1, balances)
        if shown and shown == self.view():
            self.revision = revision
        self._owner.changed(self, events, interaction_id)
        if log.isEnabledFor(logging.DEBUG):
            nets = [event.record.nets for event in events if isinstance(event, RoundSettled)]
            log.debug("%s %s%s", self, type(command).__name__, f" settled {nets}" if nets else "")

    async def _find_out(self, change: TableChange, error: StorageError) -> None:
        """Returns only if a commit that seemed to fail has reached the disk after all."""
        log.warning("%s could not be saved: %s", self, error)
        self._reload_later()
        if error.uncertain:
            with contextlib.suppress(StorageError):
                stored = await self._read_back()
                # A newer version proves nothing by itself: it may be a reset's, a break's or an erasure's.
                if stored and (stored.version, stored.table) == (change.version + 1, change.table):
                    return
                if stored:
                    self._owner.changed(self)
                if stored is None or stored.version <= change.version + 1:
                    error = StorageError(error)  # now known not to have been saved
        raise error

    def _reload_later(self) -> None:
        """Nobody can play while the database is away, so no clock runs until it is back."""
        self._must_reload = True
        self._cancel_timer()
        if self.version and not self._paused:
            self._timer = self._runtime.clock.call_later(
                RETRY_SECONDS, lambda: self._runtime.tasks.spawn(self.reload())
            )

    async def reload(self, events: Sequence[Event] = ()) -> None:
        """Take up a change that was saved from outside this session, and publish its events."""
        try:
            async with self._lock:
                await self._read_back()
        except (StorageError, Refusal):
            self._reload_later()
        if not self._lost and (events or not self._must_reload):
            self._owner.changed(self, events)

    async def _reload(self) -> None:
        if await self._read_back() and not self._lost:
            self._owner.changed(self)

    async def _read_back(self) -> StoredTable | None:
        stored = await self._runtime.database.write(tables.load, self.place.table_id)
        if stored and stored.table:
            self._set_table(restart_clock(stored.table, self._runtime.clock.now()), stored.version, stored.balances)
        elif self.version and self.is_open:
            await self._give_up()
        self._must_reload = False
        return stored

    async def _give_up(self) -> None:
        log.error("%s cannot be played on, so it is refunded and closed", self)
        await self._runtime.database.write(tables.set_aside, self.place, self._runtime.clock.now())
        self._lost = True
        self._cancel_timer()
        self._owner.lost(self)

    async def affordable_moves(self, round: Round, index: int) -> frozenset[Move]:
        """What the player of this box may do, now or ahead of the turn, by their balance as it is now."""
        table, part = self.table, self.table.dealt_in[index]
        balances = await self._runtime.database.read(ledger.balances, [part.player.account])
        if self.table is table:  # the move that follows is then judged by the same chips as the hint
            self._balances = {**self._balances, **balances}
        return open_moves(round, part, free_chips(table, part.player.account, balances))

    async def recount(self) -> None:
        """Look again at the balances that the table shows."""
        with contextlib.suppress(StorageError, Refusal):
            async with self._lock:
                self._balances = await self._runtime.database.read(ledger.balances, balances_shown(self.table))
                self.revision += 1
                self._owner.changed(self)

    def pause(self) -> None:
        self._paused = True
        self._cancel_timer()

    def resume(self) -> bool:
        """Start the clock afresh, unless a press has done so already."""
        if not self._paused:
            return False
        self._paused = False
        self._set_table(restart_clock(self.table, self._runtime.clock.now()), self.version, self._balances)
        return True

    def _set_table(self, table: Table, version: int, balances: Balances) -> None:
        same_clock = (table.phase, table.deadline) == (self.table.phase, self.table.deadline)
        self.table, self.version, self._balances = table, version, balances
        self.revision += 1
        if not (same_clock and self._timer) or self._must_reload:
            self._set_timer()

    def _set_timer(self) -> None:
        self._cancel_timer()
        table, clock = self.table, self._runtime.clock
        if table.deadline is None or self._paused:
            return
        expiry, left = Expire(table.deadline), seconds_left(table, clock.now())
        half = min(left, table.terms.turn_seconds / 2)

        def expire() -> None:
            self._runtime.tasks.spawn(self._expire(expiry))

        def warn() -> None:
            self._timer = clock.call_later(half, expire)
            self._owner.stalling(self)

        if table.round and table.round.stage is Stage.PLAYING and not table.terms.solo:
            self._timer = clock.call_later(left - half, warn)
        else:
            self._timer = clock.call_later(left, expire)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def _expire(self, expiry: Expire) -> None:
        try:
            await self.play(expiry)
        except (StorageError, Refusal):
            pass
        except Exception:
            log.exception("%s failed when its clock ran out", self)
            self._faults += 1
            if self._faults >= _MOST_FAULTS:  # or its stakes would be held for ever
                with contextlib.suppress(StorageError, Refusal):
                    async with self._lock:
                        await self._give_up()
        else:
            self._faults = 0
            return
        if self.is_open:
            self._reload_later()
