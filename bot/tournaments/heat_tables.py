"""The tables at which a tournament's heats are played."""

import contextlib
from collections.abc import Sequence

from bot.casinos.casinos import Casinos
from bot.locales import Language, choose
from bot.runtime.runtime import Runtime
from bot.tables.changes import Place
from bot.tables.registry import ChannelTaken, Tables
from bot.tables.session import Session
from bot.tournaments.hosted import Hosted, new_id
from bot.tournaments.registry import Registry
from domain.ids import ChannelId, TableId
from domain.refusal import Refusal
from domain.table.commands import Close, Forget, Leave
from domain.table.state import Heat, Player
from domain.tournament import flow, stages
from domain.tournament.state import Tournament

FIRST_BETS_SECONDS = 60  # time to find the table


class HeatTables:
    def __init__(self, runtime: Runtime, casinos: Casinos, registry: Registry, tables: Tables) -> None:
        self._runtime, self._casinos = runtime, casinos
        self._clock, self._registry, self._tables = runtime.clock, registry, tables

    def find(self, hosted: Hosted, table: TableId | None) -> Session | None:
        return self._tables.find(hosted.casino_id, table)

    def missing(self, hosted: Hosted) -> list[TableId]:
        """Tables from which a result is awaited, but which are not there to give one."""
        tournament = hosted.tournament
        awaited = [heat.table for heat in tournament.heats if heat.opened or tournament.is_over]
        sessions = {table: self.find(hosted, table) for table in flow.unfinished_tables(tournament) if table in awaited}
        return [table for table, session in sessions.items() if session is None or not session.is_open]

    async def open(self, hosted: Hosted, index: int) -> bool:
        """False if there is nowhere for it just now."""
        tournament, heat = hosted.tournament, hosted.tournament.heats[index]
        table, channel = heat.table, heat.channel
        if table is None or channel is None:
            table, channel = TableId(new_id()), await self._find_place(hosted, index)
            if channel is None:
                await self._registry.change(hosted.id, lambda it: stages.found_no_place(it, self._clock.now()))
                return False
            placed = await self._registry.change(hosted.id, lambda it: stages.place_heat(it, index, table, channel))
            if placed is None or placed.tournament.is_over:  # it was called off while the thread was being started
                return True
        players, plan = tournament.seated(heat), tournament.plan
        number = index + 1 if len(tournament.heats) > 1 else None
        terms = Heat(
            plan.rounds_for(len(players)),
            plan.chips,
            hosted.id,
            len(tournament.stages),
            number,
            advancing=stages.GO_ON if number else 1,
            hints=plan.hints,
            duel=plan.duel,
            first_bets_seconds=FIRST_BETS_SECONDS,
        )
        with contextlib.suppress(ChannelTaken):  # perhaps by this very table, if a crash came just after it opened
            await self._tables.open_heat(
                Place(table, hosted.casino_id, channel, hosted.locale), plan.terms, terms, players
            )
        if (session := self.find(hosted, table)) is None:
            await self._registry.change(hosted.id, lambda it: stages.place_heat(it, index, None, None))
            return False
        if opened := await self._registry.change(hosted.id, lambda it: stages.table_opened(it, table)):
            await _unseat_the_withdrawn(opened, session, players)
        return True

    async def _find_place(self, hosted: Hosted, index: int) -> ChannelId | None:
        """A tournament of one table prefers its own channel. A larger one uses it only if it can have no thread."""

        def own_channel() -> ChannelId | None:
            return None if self._tables.in_channel(hosted.casino_id, hosted.channel_id) else hosted.channel_id

        is_one_table = len(hosted.tournament.stages[0]) == 1
        return (own_channel() if is_one_table else None) or await self._start_thread(hosted, index) or own_channel()

    async def _start_thread(self, hosted: Hosted, index: int) -> ChannelId | None:
        t = choose(self._casinos.settings(hosted.casino_id).language, hosted.locale)
        try:
            return await self._runtime.chat.start_thread(
                hosted.channel_id,
                ("⚔️ " if hosted.tournament.plan.duel else "🏆 ") + table_name(t, hosted.tournament, index),
            )
        except Refusal:
            return None

    def need_closing(self, hosted: Hosted) -> list[Session]:
        """The tables that are still playing for a tournament that is over."""
        sessions = (self.find(hosted, table) for table in flow.unfinished_tables(hosted.tournament))
        return [session for session in sessions if session and session.is_open and not session.view().closing]

    def has_dealt(self, hosted: Hosted) -> bool:
        tournament = hosted.tournament
        sessions = filter(None, (self.find(hosted, table) for table in flow.unfinished_tables(tournament)))
        has_results = any(heat.result and heat.result.rounds for stage in tournament.stages for heat in stage)
        return has_results or any(session.view().round_number for session in sessions)

    async def close_all(self, hosted: Hosted) -> None:
        for session in self.need_closing(hosted):
            await session.play(Close(None, moderator=True))


def table_name(t: Language, tournament: Tournament, index: int) -> str:
    """What a heat of the latest stage is called, in the standings and as a thread."""
    if len(tournament.heats) > 1:
        return t("Stage {stage}, table {number}", stage=len(tournament.stages), number=index + 1)
    if tournament.plan.duel:
        return t("Duel")
    return t("Final table") if len(tournament.stages) > 1 else t("Blackjack night")


async def _unseat_the_withdrawn(hosted: Hosted, session: Session, players: Sequence[Player]) -> None:
    """A break or an erasure that came while the table was opening has missed it."""
    entrants = hosted.tournament.players
    for player in players:
        if player.member and player.account in hosted.tournament.withdrawn:
            is_erased = entrants[player.account].member is None
            with contextlib.suppress(Refusal):  # it did not miss the table after all
                await session.play(Forget(player.member) if is_erased else Leave(player.member))
