"""What members can do with tournaments."""

import contextlib
from collections.abc import Callable
from typing import NamedTuple

from bot.casinos import time_zones
from bot.casinos.casinos import Casinos
from bot.db.database import Transaction
from bot.ledger.members import Member, Party
from bot.ledger.store import accounts, ledger
from bot.ledger.store.gifts import check_may_give, stakes_are_off
from bot.outbox.outbox import Outbox
from bot.runtime.background import deferred
from bot.runtime.limits import RateLimit
from bot.runtime.runtime import Runtime
from bot.tables.registry import Tables
from bot.tournaments import changes
from bot.tournaments.director import Director
from bot.tournaments.hosted import CalledOff, CutMade, Hosted, SeatsReady, StartsSoon, Won
from bot.tournaments.registry import Registry
from bot.tournaments.store import first_release, tournaments, winnings
from domain.ids import CasinoId, ChannelId, InteractionId, MemberId, TableId, TournamentId
from domain.refusal import Refusal
from domain.table.state import Player
from domain.tournament import flow, sign_up, typed_times
from domain.tournament.plan import Plan, duel_plan
from domain.tournament.sign_up import Requester
from domain.tournament.state import HeatResult, Phase, Tournament
from domain.tournament.typed_times import Start


class Venue(NamedTuple):
    casino_id: CasinoId
    channel_id: ChannelId
    locale: str


class Tournaments:
    def __init__(self, runtime: Runtime, casinos: Casinos, tables: Tables, outbox: Outbox) -> None:
        self._runtime, self._clock, self._casinos = runtime, runtime.clock, casinos
        self.registry = Registry(runtime)
        self.director = Director(runtime, casinos, self.registry, tables)
        # Each of these posts, and the last three mention somebody.
        self._lobbies = RateLimit(self._clock, burst=5, seconds=60)
        self._new_times = RateLimit(self._clock, burst=3, seconds=600)
        self._unanswered = RateLimit(self._clock, burst=1, seconds=600)
        self._challenges_to = RateLimit(self._clock, burst=3, seconds=300)
        outbox.posts(StartsSoon, SeatsReady, CutMade, Won, CalledOff)

    async def recover(self) -> None:
        """Before the tables are recovered, because it may take over a lobby that was stored as one."""
        await self._runtime.database.write(first_release.adopt_tournaments, self._clock.now())
        await self.registry.catch_up()

    async def catch_up(self) -> None:
        """After a break or an erasure, which change tournaments in a transaction of their own."""
        with deferred("Catching up with tournaments"):  # the job that checks on them would find it
            await self.registry.catch_up()

    async def do_what_is_due(self) -> None:
        await self.registry.catch_up()
        self.director.do_what_is_due()

    def by_id(self, casino_id: CasinoId, tournament_id: TournamentId) -> Hosted:
        hosted = self.registry.get(tournament_id)
        if hosted is None or hosted.casino_id != casino_id:
            raise sign_up.over()
        return hosted

    def in_channel(self, casino_id: CasinoId, channel_id: ChannelId) -> list[Hosted]:
        """Those that are not over, the soonest first."""
        here = (n for n in self.registry.all(casino_id) if n.channel_id == channel_id and not n.tournament.is_over)
        return sorted(here, key=lambda hosted: hosted.tournament.starts_at or 0)

    def lobbies_joined(self, casino_id: CasinoId, channel_id: ChannelId, member: MemberId) -> list[Hosted]:
        here = self.in_channel(casino_id, channel_id)
        return [hosted for hosted in here if not hosted.tournament.stages and hosted.tournament.entrant(member)]

    def organised_by(self, casino_id: CasinoId, member: MemberId) -> list[Hosted]:
        return [
            n for n in self.registry.all(casino_id) if n.tournament.organiser == member and not n.tournament.is_over
        ]

    def scores(self, hosted: Hosted) -> list[HeatResult | None]:
        """Of each heat of the latest stage, as it ended or as it stands."""

        def live(table: TableId | None) -> HeatResult | None:
            session = self.director.heat_tables.find(hosted, table)
            return flow.result_of(session.view().round_number, session.view().standings) if session else None

        return [heat.result or live(heat.table) for heat in hosted.tournament.heats]

    def read_start(self, casino_id: CasinoId, typed: str) -> Start:
        timezone = self._casinos.settings(casino_id).timezone
        return typed_times.read_start(typed, timezone, self._clock.now(), time_zones.exactly)

    async def announce(
        self, request: InteractionId, where: Venue, organiser: Requester, plan: Plan, starts_at: float | None
    ) -> Hosted:
        """Open a tournament's sign-up."""
        if plan.stake and not self._casinos.settings(where.casino_id).transfers:
            raise stakes_are_off()
        tournament = sign_up.open_sign_up(plan, organiser.member, starts_at, self._clock.now())
        hosted = Hosted(TournamentId(request), *where, tournament)

        def add(db: Transaction) -> None:
            others = [other.tournament for other in tournaments.in_casino(db, where.casino_id)]
            sign_up.check_room_for_another(others, organiser)
            tournaments.add(db, hosted)

        with self._lobbies.counting((where.casino_id, organiser.member)):
            await self._runtime.write_once(request, add)
        self.registry.keep([hosted])
        return hosted

    async def challenge(
        self, request: InteractionId, where: Venue, challenger: Party, rival: Member | None, stake: int
    ) -> Hosted:
        """Open a duel to one member, or to anyone. Until it is accepted, it counts against challenging them again."""
        casino_id, member, now = where.casino_id, challenger.member, self._clock.now()
        plan = duel_plan(self._casinos.settings(casino_id), stake)

        def add(db: Transaction) -> Hosted:
            sign_up.check_free_to_duel(self._tournaments_of(db, member), member.user_id)
            if rival and accounts.on_break(db, rival, now):
                raise Refusal("{name} cannot be challenged just now.", name=rival.name)
            player = self._entrant(db, challenger, stake, players=2)
            duel = sign_up.challenge(plan, player, rival.user_id if rival else None, now)
            tournaments.add(db, hosted := Hosted(TournamentId(request), *where, duel))
            return hosted

        with contextlib.ExitStack() as limits:
            limits.enter_context(self._lobbies.counting((casino_id, member.user_id)))
            if rival:
                limits.enter_context(self._unanswered.counting((member.user_id, rival.user_id)))
                limits.enter_context(self._challenges_to.counting((casino_id, rival.user_id)))
            hosted = await self._runtime.write_once(request, add)
        self.registry.keep([hosted])
        return hosted

    def challenge_from(self, casino_id: CasinoId, challenger: MemberId, rival: MemberId) -> Hosted | None:
        open_ones = (it for it in self.registry.all(casino_id) if it.tournament.phase is Phase.SIGN_UP)
        pair = challenger, rival
        return next((it for it in open_ones if (it.tournament.organiser, it.tournament.challenged) == pair), None)

    async def accept(self, request: InteractionId, hosted: Hosted, rival: Party) -> None:
        member = rival.member

        def accept(db: Transaction, duel: Tournament) -> Tournament:
            accepted = sign_up.accept(duel, self._entrant(db, rival, duel.plan.stake, players=2), self._clock.now())
            sign_up.check_free_to_duel(self._tournaments_of(db, member), member.user_id)
            return accepted

        await self._change(request, hosted, accept)
        self._unanswered.give_back((hosted.tournament.organiser, member.user_id))
        self._challenges_to.give_back((member.casino_id, member.user_id))

    async def decline(self, request: InteractionId, hosted: Hosted, member: MemberId) -> None:
        await self._change(request, hosted, lambda _, duel: sign_up.decline(duel, member, self._clock.now()))

    def _tournaments_of(self, db: Transaction, member: Member) -> list[Tournament]:
        return [hosted.tournament for hosted in tournaments.naming(db, member)]

    def _entrant(self, db: Transaction, party: Party, stake: int, *, players: int) -> Player:
        """Read in the transaction, so that a break or an erasure in the same instant cannot be missed."""
        member, now = party.member, self._clock.now()
        account = accounts.open_account(db, member, now)
        if account.break_until > now:
            raise ledger.on_a_break(account.break_until)
        player = Player(member.user_id, account.id, member.name)
        if stake:
            check_may_give(self._casinos.settings(member.casino_id), party, now)
            winnings.check_stake(db, member.casino_id, player, stake, stake * players, now)
        return player

    async def join(self, request: InteractionId, hosted: Hosted, party: Party, *, has_threads: bool) -> None:
        def join(db: Transaction, tournament: Tournament) -> Tournament:
            player = self._entrant(db, party, tournament.plan.stake, players=max(len(tournament.entrants) + 1, 2))
            return sign_up.join(tournament, player, self._clock.now(), has_threads=has_threads)

        await self._change(request, hosted, join)

    async def leave(self, request: InteractionId, hosted: Hosted, member: MemberId) -> None:
        await self._change(request, hosted, lambda _, tournament: sign_up.leave(tournament, member))

    async def start(self, request: InteractionId, hosted: Hosted, asker: Requester) -> None:
        await self._change(request, hosted, lambda _, tournament: sign_up.start(tournament, asker))

    async def move(self, request: InteractionId, hosted: Hosted, asker: Requester, starts_at: float) -> None:
        """Each new time brings the entrants a reminder, so it cannot be set often."""
        now = self._clock.now()
        with self._new_times.counting(hosted.id):
            await self._change(request, hosted, lambda _, tournament: sign_up.move(tournament, asker, starts_at, now))

    async def replan(
        self, request: InteractionId, hosted: Hosted, asker: Requester, change: Callable[[Plan], Plan]
    ) -> None:
        await self._change(request, hosted, lambda _, tournament: sign_up.replan(tournament, asker, change))

    async def cancel(self, request: InteractionId, hosted: Hosted, asker: Requester, *, for_good: bool) -> None:
        now, dealt = self._clock.now(), self.director.heat_tables.has_dealt(hosted)
        await self._change(
            request, hosted, lambda _, it: sign_up.cancel(it, asker, now, for_good=for_good, dealt=dealt)
        )

    async def _change(
        self, request: InteractionId, hosted: Hosted, change: Callable[[Transaction, Tournament], Tournament]
    ) -> None:
        now = self._clock.now()

        def write(db: Transaction) -> list[Hosted]:
            if (stored := tournaments.lock(db, hosted.id)) is None:
                raise sign_up.over()
            return changes.apply(db, stored, lambda tournament: change(db, tournament), now, asked=True)

        self.registry.keep(await self._runtime.write_once(request, write))

    async def lose_channel(self, hosted: Hosted) -> None:
        await self.registry.change(hosted.id, lambda it: flow.channel_lost(it, self._clock.now()))

    async def retire(self, hosted: Hosted) -> None:
        """Forget a tournament whose end has been shown, unless there is still a table to close."""
        tournament = hosted.tournament
        if tournament.is_over and not flow.unfinished_tables(tournament):
            await self.registry.remove(hosted.id)
