"""What members can do with tournaments."""

import asyncio
import contextlib
from collections.abc import Callable

from bot.casinos.casinos import Casinos
from bot.db.database import Transaction
from bot.errors import StorageError
from bot.ledger.members import Member
from bot.ledger.store import accounts, ledger
from bot.runtime.runtime import Runtime
from bot.tables.registry import Tables
from bot.tournaments import changes
from bot.tournaments.director import Director
from bot.tournaments.night import Night
from bot.tournaments.registry import Registry
from bot.tournaments.store import first_release, nights
from domain.ids import CasinoId, ChannelId, InteractionId, MemberId, TableId, TournamentId
from domain.table.state import Player
from domain.tournament import flow, schedule, sign_up
from domain.tournament.sign_up import Requester
from domain.tournament.state import HeatResult, Notice, Plan, Tournament


class Tournaments:
    def __init__(self, runtime: Runtime, casinos: Casinos, tables: Tables) -> None:
        self._runtime, self._clock, self._casinos = runtime, runtime.clock, casinos
        self.registry = Registry(runtime)
        self.director = Director(runtime, casinos, self.registry, tables)

    async def recover(self) -> None:
        """Before the tables are recovered, because it may take over a lobby that was stored as one."""
        await self._runtime.database.write(first_release.adopt_nights, self._runtime.shards.owns, self._clock.now())
        await self.registry.catch_up()

    async def catch_up(self) -> None:
        """After a break or an erasure, which change tournaments in a transaction of their own."""
        with contextlib.suppress(StorageError):  # the job that checks on tournaments would find it
            await self.registry.catch_up()

    async def do_what_is_due(self) -> None:
        await self.registry.catch_up()
        self.director.do_what_is_due()

    def by_id(self, casino_id: CasinoId, tournament_id: TournamentId) -> Night:
        night = self.registry.get(tournament_id)
        if night is None or night.casino_id != casino_id:
            raise sign_up.over()
        return night

    def in_channel(self, casino_id: CasinoId, channel_id: ChannelId) -> list[Night]:
        """Those that are not over, the soonest first."""
        here = (n for n in self.registry.all(casino_id) if n.channel_id == channel_id and not n.tournament.is_over)
        return sorted(here, key=lambda night: night.tournament.starts_at or 0)

    def lobbies_joined(self, casino_id: CasinoId, channel_id: ChannelId, member: MemberId) -> list[Night]:
        here = self.in_channel(casino_id, channel_id)
        return [night for night in here if not night.tournament.stages and night.tournament.entrant(member)]

    def organised_by(self, casino_id: CasinoId, member: MemberId) -> list[Night]:
        return [
            n for n in self.registry.all(casino_id) if n.tournament.organiser == member and not n.tournament.is_over
        ]

    def scores(self, night: Night) -> list[HeatResult | None]:
        """Of each heat of the latest stage, as it ended or as it stands."""

        def live(table: TableId | None) -> HeatResult | None:
            session = self.director.heat_tables.find(night, table)
            return flow.result_of(session.view().round_number, session.view().standings) if session else None

        return [heat.result or live(heat.table) for heat in night.tournament.heats]

    async def read_start(self, casino_id: CasinoId, typed: str) -> float:
        timezone = self._casinos.settings(casino_id).timezone
        # On a thread, because the first call loads the library.
        return await asyncio.to_thread(schedule.read_start, typed, timezone, self._clock.now())

    async def announce(
        self,
        request: InteractionId,
        casino_id: CasinoId,
        channel_id: ChannelId,
        locale: str,
        organiser: Requester,
        plan: Plan,
        starts_at: float | None,
    ) -> Night:
        """Open a tournament's sign-up."""
        tournament = sign_up.open_sign_up(plan, organiser.member, starts_at, self._clock.now())
        night = Night(TournamentId(request), casino_id, channel_id, locale, tournament)

        def add(db: Transaction) -> None:
            sign_up.check_room_for_another([other.tournament for other in nights.in_server(db, casino_id)], organiser)
            nights.add(db, night)

        await self._runtime.write_once(request, add)
        self.registry.keep([night])
        return night

    async def join(self, request: InteractionId, night: Night, member: Member, *, has_threads: bool) -> None:
        now = self._clock.now()

        def join(db: Transaction, tournament: Tournament) -> Tournament:
            # Read in this transaction, so that a break or an erasure in the same instant cannot be missed.
            account = accounts.open_account(db, member, now)
            if account.break_until > now:
                raise ledger.on_a_break(account.break_until)
            player = Player(member.user_id, account.id, member.name)
            return sign_up.join(tournament, player, now, has_threads=has_threads)

        await self._change(request, night, join)

    async def leave(self, request: InteractionId, night: Night, member: MemberId) -> None:
        await self._change(request, night, lambda _, tournament: sign_up.leave(tournament, member))

    async def start(self, request: InteractionId, night: Night, asker: Requester) -> None:
        await self._change(request, night, lambda _, tournament: sign_up.start(tournament, asker))

    async def move(self, request: InteractionId, night: Night, asker: Requester, typed: str) -> None:
        starts_at = await self.read_start(night.casino_id, typed)
        now = self._clock.now()
        await self._change(request, night, lambda _, tournament: sign_up.move(tournament, asker, starts_at, now))

    async def cancel(self, request: InteractionId, night: Night, asker: Requester, *, for_good: bool) -> None:
        now = self._clock.now()
        await self._change(request, night, lambda _, it: sign_up.cancel(it, asker, now, for_good=for_good))

    async def _change(
        self, request: InteractionId, night: Night, change: Callable[[Transaction, Tournament], Tournament]
    ) -> None:
        now = self._clock.now()

        def write(db: Transaction) -> list[Night]:
            if (stored := nights.lock(db, night.id)) is None:
                raise sign_up.over()
            return changes.apply(db, stored, lambda tournament: change(db, tournament), now)

        self.registry.keep(await self._runtime.write_once(request, write))

    async def told(self, night: Night, notice: Notice) -> None:
        await self.registry.change(night.id, lambda it: flow.told(it, notice))

    async def lose_channel(self, night: Night) -> None:
        await self.registry.change(night.id, lambda it: flow.channel_lost(it, self._clock.now()))

    async def retire(self, night: Night) -> None:
        """Forget a tournament whose end has been shown, unless there is still something to tell or a table to close."""
        tournament = night.tournament
        if tournament.is_over and not tournament.notices and not flow.unfinished_tables(tournament):
            await self.registry.remove(night.id)
