"""Runs the tournaments: keeps their time, opens each heat's table, and takes its result.

Each step compares the stored tournament with the tables that exist, and does the next thing missing. So a restart needs
no path of its own, wherever it falls.
"""

from collections.abc import Callable
from functools import partial

from bot.casinos.casinos import Casinos
from bot.runtime.background import Debounce
from bot.runtime.clock import Timer
from bot.runtime.days import DAY_SECONDS
from bot.runtime.runtime import Runtime
from bot.tables.registry import Tables
from bot.tables.updates import Changed, Lost, TableUpdate
from bot.tournaments.heat_tables import HeatTables
from bot.tournaments.night import Night
from bot.tournaments.registry import Registry
from domain.ids import TournamentId
from domain.table.events import HeatEnded, RoundSettled
from domain.tournament import flow

BETWEEN_TABLES_SECONDS = 1.2
"""Each new thread writes a line in its channel, and Discord is reported to allow five in five seconds."""
LOOK_AGAIN_SECONDS = 20


class Director:
    def __init__(self, runtime: Runtime, casinos: Casinos, registry: Registry, tables: Tables) -> None:
        self.heat_tables = HeatTables(runtime, casinos, registry, tables)
        self._runtime, self._clock, self._registry = runtime, runtime.clock, registry
        self._timers: dict[TournamentId, Timer] = {}
        self._debounces: dict[TournamentId, Debounce] = {}
        registry.subscribe(self._set_timer)
        tables.subscribe(self._hear)

    def _hear(self, update: TableUpdate) -> None:
        session = update.session
        if session.view().heat is None or not (isinstance(update, Lost) or _changes_standings(update)):
            return
        for night in self._registry.all(session.place.casino_id):
            if night.tournament.heat_at(session.place.table_id) is not None:
                tell = self._registry.publish if session.is_open else self.wake
                # Not before the dealer's cards have been turned, or the standings would give the result away.
                self._after(session.reveal_left(), partial(tell, night.id))

    def _after(self, seconds: float, callback: Callable[[], None]) -> Timer | None:
        if seconds > 0:
            return self._clock.call_later(seconds, callback)
        callback()
        return None

    def do_what_is_due(self) -> None:
        """Timers are not enough: they miss a wall clock that was set forward, and stop while Discord is away."""
        for night in self._registry.all():
            if flow.unfinished_tables(night.tournament):
                self.wake(night.id)
            else:
                self._set_timer(night.id)

    def wake(self, tournament_id: TournamentId) -> None:
        if night := self._registry.get(tournament_id):
            if tournament_id not in self._debounces:
                self._debounces[tournament_id] = Debounce(self._runtime, night, partial(self._step, tournament_id))
            self._debounces[tournament_id].ask()

    def _set_timer(self, tournament_id: TournamentId) -> None:
        if timer := self._timers.pop(tournament_id, None):
            timer.cancel()
        if (night := self._registry.get(tournament_id)) is None:
            self._debounces.pop(tournament_id, None)
            return
        due = self._due(night)
        if due is not None and (timer := self._after(due - self._clock.now(), partial(self.wake, tournament_id))):
            self._timers[tournament_id] = timer

    def _due(self, night: Night) -> float | None:
        if night.tournament.ended_at is None:
            return flow.next_due(night.tournament)
        return 0 if self.heat_tables.need_closing(night) else night.tournament.ended_at + DAY_SECONDS

    async def _step(self, tournament_id: TournamentId) -> float:
        """Gives the seconds to rest before the next."""
        now, night = self._clock.now(), self._registry.get(tournament_id)
        if night is None or not self._runtime.chat.is_reachable(night.casino_id):
            return 0
        # Looked for before the transaction: a table saves its result before it goes, so one that ended is not lost.
        missing = self.heat_tables.missing(night)
        night = await self._registry.change(tournament_id, lambda tournament: flow.advance(tournament, missing, now))
        rest = await self._act(night) if night else 0
        self._set_timer(tournament_id)
        return rest

    async def _act(self, night: Night) -> float:
        tournament = night.tournament
        waiting = [index for index, heat in enumerate(tournament.heats) if heat.is_waiting]
        if tournament.ended_at is not None:
            await self.heat_tables.close_all(night)
            if self._clock.now() >= tournament.ended_at + DAY_SECONDS:  # its end could not be shown
                await self._registry.remove(night.id)
        elif waiting:
            if not await self.heat_tables.open(night, waiting[0]):
                return LOOK_AGAIN_SECONDS
            return BETWEEN_TABLES_SECONDS if waiting[1:] else 0
        return 0


def _changes_standings(update: TableUpdate) -> bool:
    return isinstance(update, Changed) and any(isinstance(event, RoundSettled | HeatEnded) for event in update.events)
