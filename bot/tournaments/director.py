"""Runs the tournaments: keeps their time, opens each heat's table, and takes its result.

Each step compares the stored tournament with the tables that exist, and does the next thing missing. So a restart needs
no path of its own, wherever it falls.
"""

from collections.abc import Callable, Collection
from functools import partial, reduce

from bot.casinos.casinos import Casinos
from bot.runtime.background import Debounce
from bot.runtime.clock import Timer
from bot.runtime.days import DAY_SECONDS
from bot.runtime.runtime import Runtime
from bot.tables.registry import Changed, Lost, Tables, TableUpdate
from bot.tournaments.heat_tables import HeatTables
from bot.tournaments.hosted import Hosted
from bot.tournaments.registry import Registry
from domain.ids import MemberId, TableId, TournamentId
from domain.table.events import HeatEnded, RoundSettled
from domain.tournament import flow, sign_up
from domain.tournament.state import Phase, Tournament

BETWEEN_TABLES_SECONDS = 1.2
"""Each new thread writes a line in its channel, and Discord is reported to allow five in five seconds."""
LOOK_AGAIN_SECONDS = 20


class Director:
    def __init__(self, runtime: Runtime, casinos: Casinos, registry: Registry, tables: Tables) -> None:
        self.heat_tables = HeatTables(runtime, casinos, registry, tables)
        self._runtime, self._clock, self._casinos, self._registry = runtime, runtime.clock, casinos, registry
        self._timers: dict[TournamentId, Timer] = {}
        self._debounces: dict[TournamentId, Debounce] = {}
        registry.subscribe(self._set_timer)
        tables.subscribe(self._hear)

    def _hear(self, update: TableUpdate) -> None:
        session = update.session
        if not (isinstance(update, Lost) or _changes_standings(update)) or session.view().heat is None:
            return
        for hosted in self._registry.all(session.place.casino_id):
            if hosted.tournament.heat_at(session.place.table_id) is not None:
                tell = self._registry.publish if session.is_open else self.wake
                # Not before the dealer's cards have been turned, or the standings would give the result away.
                self._after(session.reveal_left(), partial(tell, hosted.id))

    def _after(self, seconds: float, callback: Callable[[], None]) -> Timer | None:
        if seconds > 0:
            return self._clock.call_later(seconds, callback)
        callback()
        return None

    def do_what_is_due(self) -> None:
        """Timers are not enough: they miss a wall clock that was set forward, and stop while Discord is away."""
        for hosted in self._registry.all():
            if flow.unfinished_tables(hosted.tournament):
                self.wake(hosted.id)
            else:
                self._set_timer(hosted.id)

    def wake(self, tournament_id: TournamentId) -> None:
        if hosted := self._registry.get(tournament_id):
            if tournament_id not in self._debounces:
                self._debounces[tournament_id] = Debounce(self._runtime, hosted, partial(self._step, tournament_id))
            self._debounces[tournament_id].ask()

    def _set_timer(self, tournament_id: TournamentId) -> None:
        if timer := self._timers.pop(tournament_id, None):
            timer.cancel()
        if (hosted := self._registry.get(tournament_id)) is None:
            self._debounces.pop(tournament_id, None)
            return
        due = self._due(hosted)
        if due is not None and (timer := self._after(due - self._clock.now(), partial(self.wake, tournament_id))):
            self._timers[tournament_id] = timer

    def _due(self, hosted: Hosted) -> float | None:
        if hosted.tournament.notices or self._under_settings(hosted, hosted.tournament) != hosted.tournament:
            return 0
        if hosted.tournament.ended_at is None:
            return flow.next_due(hosted.tournament)
        return 0 if self.heat_tables.need_closing(hosted) else hosted.tournament.ended_at + DAY_SECONDS

    async def _step(self, tournament_id: TournamentId) -> float:
        """Gives the seconds to rest before the next."""
        now, hosted = self._clock.now(), self._registry.get(tournament_id)
        if hosted is None or not self._runtime.chat.is_reachable(hosted.casino_id):
            return 0
        # Looked for before the transaction: a table saves its result before it goes, so one that ended is not lost.
        missing = self.heat_tables.missing(hosted)
        before, departed = hosted, await self._departed(hosted, missing)

        def advance(tournament: Tournament) -> Tournament:
            tournament = reduce(sign_up.withdraw, departed, self._under_settings(before, tournament))
            return flow.advance(tournament, missing, now)

        hosted = await self._registry.change(tournament_id, advance)
        if hosted and len(hosted.tournament.stages) > len(before.tournament.stages):
            self.wake(tournament_id)  # its players are looked up before any is seated
            return 0
        rest = await self._act(hosted) if hosted else 0
        self._set_timer(tournament_id)
        return rest

    def _under_settings(self, hosted: Hosted, tournament: Tournament) -> Tournament:
        if tournament.phase is not Phase.SIGN_UP or not self._runtime.chat.is_reachable(hosted.casino_id):
            return tournament
        settings, place = self._casinos.settings(hosted.casino_id), self._runtime.chat.surroundings(hosted.channel_id)
        return sign_up.under_settings(tournament, settings, place, self._clock.now())

    async def _departed(self, hosted: Hosted, ended: Collection[TableId]) -> set[MemberId]:
        """Who has left the server, of those who are about to be seated, or whose heat has just ended."""
        tournament = hosted.tournament
        if tournament.is_over:
            return set()
        next_up = [heat for heat in tournament.heats if heat.is_waiting][:1]
        heats = next_up + [heat for heat in tournament.heats if heat.table in ended]
        asked = {player.member for heat in heats for player in tournament.seated(heat) if player.member}
        return asked - (await self._runtime.chat.members(hosted.casino_id, asked)).keys() if asked else set()

    async def _act(self, hosted: Hosted) -> float:
        tournament = hosted.tournament
        waiting = [index for index, heat in enumerate(tournament.heats) if heat.is_waiting]
        if tournament.ended_at is not None:
            await self.heat_tables.close_all(hosted)
            if self._clock.now() >= tournament.ended_at + DAY_SECONDS:  # its end could not be shown
                await self._registry.remove(hosted.id)
        elif waiting:
            if not await self.heat_tables.open(hosted, waiting[0]):
                return LOOK_AGAIN_SECONDS
            return BETWEEN_TABLES_SECONDS if waiting[1:] else 0
        return 0


def _changes_standings(update: TableUpdate) -> bool:
    return isinstance(update, Changed) and any(isinstance(event, RoundSettled | HeatEnded) for event in update.events)
