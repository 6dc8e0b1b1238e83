"""An open table. It takes commands one at a time, and changes its state only after the commit succeeds.

That state holds the hole card and the shoe's secret, so it stays inside `bot.tables`. Everyone else is given views.
"""

import contextlib
import dataclasses
import logging
from collections.abc import Collection, KeysView, Sequence
from typing import Protocol

from msgspec.structs import replace

from bot.db.group_commit import GroupCommit
from bot.errors import StorageError
from bot.ledger.postings import ShortBalance
from bot.ledger.store import ledger
from bot.retry import Backoff
from bot.runtime.background import Debounce
from bot.runtime.limits import BoundedLock, too_busy
from bot.runtime.runtime import Runtime
from bot.tables.changes import Conflict, Place, TableChange, Unaffordable
from bot.tables.store import tables
from bot.tables.store.tables import StoredTable
from bot.tables.table_clock import UNSEEN_SECONDS, Alarms, TableClock
from domain.fairness.records import stacked
from domain.game.round import Round
from domain.ids import AccountId, InteractionId, MemberId
from domain.refusal import Refusal
from domain.table import Context, apply, betting, restart_clock, seating
from domain.table.clocks import LONGEST_REVEAL, in_phase, postponed, seconds_allowed, seconds_left
from domain.table.commands import Back, Bet, Command, Expire
from domain.table.events import ChipsMoved, Event, MovePlanned, RoundSettled
from domain.table.flow import table_closed
from domain.table.playing import hand_to_decide
from domain.table.private import PrivateView, private_view
from domain.table.state import Backing, Player, Table, Terms
from domain.table.transition import Balances, Transition, balances_at_stake, balances_shown
from domain.table.view import TableView, before_the_result, public_view, reveal_frames

log = logging.getLogger(__name__)

RETRY_SECONDS = 5.0
EVERY_FEW_SECONDS = Backoff(RETRY_SECONDS, RETRY_SECONDS)
_MOST_TRIES, _MOST_FAULTS = 4, 3
_SLOW_COMMIT_SECONDS = 1.0
_LATE_SHOWING_SECONDS = 2.0  # a new deadline costs a redraw, which a smaller delay is not worth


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
    async def retire(self, session: "Session") -> None: ...
    def reveal_elsewhere(self, session: "Session", accounts: Collection[AccountId]) -> float: ...


class Session:
    def __init__(
        self, owner: Owner, place: Place, table: Table, version: int = 0, balances: Balances | None = None
    ) -> None:
        self.place = place
        self.version = version
        self.revision = 0
        """Counts the changes to what the table should show."""
        self._runtime, self._owner = owner.runtime, owner
        self._table, self._balances = table, balances or {}
        self._view: TableView | None = None
        self._lock = BoundedLock(owner.runtime.database.breaker)
        self._clock = TableClock(owner.runtime.clock, Alarms(self._time_is_up, self._half_gone, self._go_on))
        self._reloading = Debounce(owner.runtime, self, self._reload_and_show, EVERY_FEW_SECONDS)
        self._rereading = Debounce(owner.runtime, self, self._reread_balances)
        self._must_reload = False
        self._lost = False
        self._faults = 0

    def __str__(self) -> str:
        place = self.place
        where = f"server={place.casino_id} channel={place.channel_id} table={place.table_id}"
        return f"{where} round={self._table.round_number}"

    # What may be known of the table.

    @property
    def is_open(self) -> bool:
        return self._table.closure is None and not self._lost

    @property
    def is_private(self) -> bool:
        """Only its one player sees it, and it does not hold its channel."""
        return self._table.mode.private

    @property
    def is_mid_round(self) -> bool:
        return self._table.live_round is not None

    @property
    def terms(self) -> Terms:
        return self._table.terms

    @property
    def opener(self) -> MemberId | None:
        return self._table.opener

    @property
    def to_act(self) -> tuple[MemberId, ...]:
        """Those whose decision the table is waiting for."""
        return tuple(part.player.member for part in self._table.to_act if part.player.member)

    def view(self) -> TableView:
        if self._view is None:
            self._view = public_view(self._table, self._balances)
        return self._view

    def private_view(self, member: MemberId, *, revealing: bool = False) -> PrivateView:
        """While the table is `revealing` a round, it knows no more of the result than the table has shown."""
        if revealing and (round := self._table.round) and not self.is_mid_round:
            table, balances = before_the_result(self._table, round, self._balances)
            return dataclasses.replace(private_view(table, member, balances), may_bet=False, gap=None)
        return private_view(self._table, member, self._balances)

    async def decision(self, member: MemberId) -> Round:
        """For the coach: a round of the member's box alone, with no hole card and no shoe. Raises Refusal."""
        hand_to_decide(self._table, member)  # first, so that a refusal waits for no lock
        await self._reread_balances()  # so that the move that follows is judged by the same chips
        round, box = hand_to_decide(self._table, member)
        no_shoe, _ = stacked(())
        return replace(round, shoe=no_shoe, boxes=(round.boxes[box],), dealer=round.dealer[:1], drawn=(), moves=())

    def seated(self, member: MemberId) -> Player | None:
        return seat.player if (seat := self._table.seat_of(member)) else None

    def has_chosen_ahead(self, member: MemberId) -> bool:
        return (part := self._table.part_of(member)) is not None and part.planned is not None

    def name_of(self, account: AccountId) -> str:
        return next(player.name for player in self._table.present if player.account == account)

    def involves(self, member: MemberId) -> bool:
        """Whether the member has a seat here, or a bet behind."""
        return self._table.involves(member)

    def name_with_a_stake(self, member: MemberId) -> str | None:
        """Of a player or a backer in the round being played, or else in the last."""
        parts = self._table.dealt_in
        players = [part.player for part in parts] + [backing.backer for part in parts for backing in part.backings]
        return next((player.name for player in players if player.member == member), None)

    @property
    def accounts_at_stake(self) -> set[AccountId]:
        return balances_at_stake(self._table)

    def last_backing(self, member: MemberId) -> tuple[MemberId, Backing] | None:
        """The member's bet behind the latest round and its player, while that player has a seat."""
        for part in self._table.dealt_in:
            for backing in part.backings:
                if backing.backer.member == member and (player := part.player.member) and self.seated(player):
                    return player, backing
        return None

    def has_room_for(self, member: MemberId) -> bool:
        return seating.has_room_for(self._table, member)

    def check_may_bet(self, member: MemberId) -> None:
        betting.check_may_bet(self._table, member)

    def check_may_back(self, member: MemberId) -> None:
        betting.check_may_back(self._table, member)

    def rehearse(self, command: Bet | Back) -> int:
        """The chips that a bet would take from a balance. Nothing is changed. Raises Refusal."""
        step = Transition(self._table, self._runtime.context())
        if isinstance(command, Bet):
            betting.place_bet(step, command)
        else:
            betting.back(step, command)
        return -sum(event.free for event in step.events if isinstance(event, ChipsMoved))

    def reveal_frames(self) -> tuple[TableView, ...]:
        """The views to show before the result. There are none if the reveal is off, or its time has passed."""
        return reveal_frames(self._table, self._balances) if self.reveal_left() else ()

    def reveal_left(self) -> float:
        """The seconds until the result of a round that has been settled may be told."""
        return min(max(self._table.result_at - self._runtime.clock.now(), 0), LONGEST_REVEAL)

    # Commands.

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
                    self._balances, self._view = short.balances, None
                except ShortBalance:  # another process may have taken the chips, which this one is not told of
                    self._rereading.ask()
                    raise
            raise too_busy()

    async def _commit(self, command: Command | None, interaction_id: InteractionId | None) -> None:
        if self._lost:
            raise table_closed()
        context, began = self._owner.context(self.place, self._balances), self._runtime.clock.monotonic()
        # A press can arrive before the gateway's resume event, so it restarts a paused clock too.
        wakes = self._clock.paused and interaction_id is not None
        before = restart_clock(self._table, context.now) if wakes else self._table
        table, events = apply(before, command, context) if command else (before, [])
        change = TableChange(self.place, self.version, table, events, context.now, interaction_id)
        try:
            balances = await self._owner.commits.save(change)
        except StorageError as error:
            await self._find_out(change, error)
            if wakes:
                self.resume()
            self._owner.changed(self, events, interaction_id)
            return
        if wakes:
            self._clock.paused = False
        if (took := self._runtime.clock.monotonic() - began) > _SLOW_COMMIT_SECONDS:
            table = postponed(self._table, table, took)  # nobody could see the turn until now
        is_private = any(isinstance(event, MovePlanned) for event in events)
        shown, revision = self.view() if is_private else None, self.revision
        self._set_table(table, self.version + 1, balances)
        if shown and shown == self.view():
            self.revision = revision
        self._owner.changed(self, events, interaction_id)
        if log.isEnabledFor(logging.DEBUG):
            nets = [event.record.nets for event in events if isinstance(event, RoundSettled)]
            log.debug("%s %s%s", self, type(command).__name__, f" settled {nets}" if nets else "")

    def _set_table(self, table: Table, version: int, balances: Balances) -> None:
        self._table, self.version, self._balances, self._view = table, version, balances, None
        self.revision += 1
        self._clock.follow(table)

    # Keeping in step with the disk.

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
        if self.version:
            self._clock.stop_for(RETRY_SECONDS, self._reloading.ask)

    async def reload(self, events: Sequence[Event]) -> None:
        """Take up a change that was saved from outside this session, and publish its events."""
        try:
            async with self._lock:
                await self._read_back()
        except (StorageError, Refusal):
            self._reload_later()
        if not self._lost and (events or not self._must_reload):
            self._owner.changed(self, events)

    async def _reload_and_show(self) -> None:
        async with self._lock:
            if self._must_reload:
                await self._reload()

    async def _reload(self) -> None:
        if await self._read_back() and not self._lost:
            self._owner.changed(self)

    async def _read_back(self) -> StoredTable | None:
        stored = await self._runtime.database.write(tables.load, self.place.table_id)
        if stored and stored.table and self._faults < _MOST_FAULTS:
            self._set_table(restart_clock(stored.table, self._runtime.clock.now()), stored.version, stored.balances)
        elif self.version and self.is_open:
            await self._give_up()
        self._must_reload = False
        return stored

    async def _give_up(self) -> None:
        """Or its stakes would be held for ever."""
        log.error("%s cannot be played on, so it is refunded and closed", self)
        await self._runtime.database.write(tables.set_aside, self.place, self._runtime.clock.now())
        self._lost = True
        self.pause()
        self._owner.lost(self)

    @property
    def accounts_shown(self) -> KeysView[AccountId]:
        return self._balances.keys()

    def reread_balances(self) -> None:
        """Show the new balances of those who play here. Double and Split light up, or go out, with them."""
        self._rereading.ask()

    async def _reread_balances(self) -> float:
        async with self._lock:
            balances = await self._runtime.database.read(ledger.balances, balances_shown(self._table))
            changed = [account for account, chips in balances.items() if chips != self._balances.get(account)]
            if not (changed and self.is_open):
                return 0
            if wait := self._owner.reveal_elsewhere(self, changed):  # the chips would give that result away
                self._rereading.ask()
                return wait
            self._balances, self._view = balances, None
            self.revision += 1
            self._owner.changed(self)
            return 0

    # The clock.

    def wait_until_shown(self, patience: float | None = UNSEEN_SECONDS) -> None:
        """For whoever shows the table, and will call `shown`. With no limit to `patience`, nobody is played unseen."""
        self._clock.watch(self._table, patience)

    def shown(self, view: TableView) -> None:
        """The players can see this view, so the time that it gives them may begin."""
        if self._clock.awaits_showing and (view.phase, view.deadline) == (self._table.phase, self._table.deadline):
            self._go_on()

    def _go_on(self) -> None:
        table, now = self._table, self._runtime.clock.now()
        if table.closure:
            self._clock.stop()
            self._runtime.tasks.spawn(self._owner.retire(self))
        elif seconds_left(table, now) < seconds_allowed(table, table.phase) - _LATE_SHOWING_SECONDS:
            self._clock.run(table := in_phase(table, table.phase, now))
            self._set_table(table, self.version, self._balances)
            self._owner.changed(self)
        else:
            self._clock.run(table)

    def pause(self) -> None:
        self._clock.pause()
        self._reloading.cancel()

    def resume(self) -> bool:
        """Start the clock afresh, unless a press has done so already."""
        if not self._clock.paused:
            return False
        self._clock.paused = False
        self._set_table(restart_clock(self._table, self._runtime.clock.now()), self.version, self._balances)
        return True

    def _half_gone(self) -> None:
        self._owner.stalling(self)

    def _time_is_up(self, deadline: float) -> None:
        self._runtime.tasks.spawn(self._expire(deadline))

    async def _expire(self, deadline: float) -> None:
        try:
            await self.play(Expire(deadline))
        except (StorageError, Refusal):
            pass
        except Exception:
            log.exception("%s failed when its clock ran out", self)
            self._faults += 1
        else:
            self._faults = 0
            return
        if self.is_open:
            self._reload_later()
