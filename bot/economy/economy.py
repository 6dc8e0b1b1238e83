"""A server's chips away from the tables. Each act is one transaction, done once however often Discord delivers it."""

import asyncio
import contextlib
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from bot.db.database import Transaction
from bot.economy import importing
from bot.economy.balances_csv import Balance
from bot.economy.boards import Board, Page
from bot.economy.importing import Difference
from bot.economy.ledger_lines import Line
from bot.economy.resets import begin_resets, finish_resets
from bot.economy.store import imports, leaderboards, statements, transfers
from bot.errors import StorageError
from bot.ledger.members import Chips, Member
from bot.ledger.postings import Kind
from bot.ledger.store import accounts, actors, resets, tallies
from bot.ledger.tally import week_of
from bot.runtime.runtime import Runtime
from bot.servers import store as stored_servers
from bot.servers.servers import Servers
from bot.tables.registry import Tables
from bot.tables.store.edits import TableEdits
from domain.ids import AccountId, InteractionId, ServerId
from domain.refusal import Refusal

T = TypeVar("T")

_SEASON_CHECKS, _SEASON_CHECK_SECONDS = 300, 2.0


class Economy:
    def __init__(self, runtime: Runtime, servers: Servers, tables: Tables) -> None:
        self._runtime, self._servers, self._tables = runtime, servers, tables
        self._database, self._clock = runtime.database, runtime.clock
        self._pruned_week: int | None = None

    async def chips(self, member: Member) -> Chips:
        return await self._database.read(accounts.chips, member)

    async def leaderboard(self, caller: Member, board: Board, hidden: Collection[AccountId]) -> Page:
        return await self._database.read(leaderboards.page, caller, board, hidden, self._clock.now())

    async def ledger_lines(self, guild_id: ServerId, member: Member | None, first: int, most: int) -> list[Line]:
        return await self._database.read(statements.ledger_lines, guild_id, member, first, most)

    async def balances(self, guild_id: ServerId) -> list[Balance]:
        return await self._database.read(imports.export, guild_id)

    async def season(self, guild_id: ServerId) -> int:
        return (await self._database.read(stored_servers.load, guild_id)).season

    async def preview_import(self, guild_id: ServerId, import_id: int, rows: Sequence[Balance]) -> list[Difference]:
        changes = await asyncio.to_thread(importing.differences, await self.balances(guild_id), rows)
        await importing.stage(self._database, guild_id, import_id, rows, self._clock.now())
        return changes

    async def claim_daily(self, member: Member, interaction_id: InteractionId) -> tuple[int, int]:
        """Gives the amount and the new balance."""
        if not (amount := self._servers.settings(member.guild_id).daily):
            raise Refusal("This server gives no daily chips.")
        balance = await self._runtime.write_once(
            interaction_id, lambda db: transfers.claim_daily(db, member, amount, self._clock.now())
        )
        self._tables.recount(member)
        return amount, balance

    async def give(self, giver: Member, receiver: Member, amount: int, interaction_id: InteractionId) -> None:
        settings = self._servers.settings(giver.guild_id)
        if not settings.transfers:
            raise Refusal("Gifts are off in this server. A moderator can turn them on with /casino settings.")
        if giver.user_id == receiver.user_id:
            raise Refusal("You cannot give chips to yourself.")
        now = self._clock.now()
        await self._runtime.write_once(
            interaction_id, lambda db: transfers.give(db, giver, receiver, amount, settings.transfer_cap, now)
        )
        self._tables.recount(giver, receiver)

    async def tip(self, member: Member, amount: int, interaction_id: InteractionId) -> None:
        await self._runtime.write_once(interaction_id, lambda db: transfers.tip(db, member, amount, self._clock.now()))
        self._tables.recount(member)

    async def adjust(
        self, moderator: Member, member: Member, kind: Kind, amount: int, reason: str, interaction_id: InteractionId
    ) -> int | None:
        """Gives the new balance, or None if it waits for a hand to be settled."""
        balance = await self._across_tables(
            member.guild_id,
            interaction_id,
            lambda db, edits: transfers.adjust(db, moderator, member, kind, amount, reason, edits),
        )
        self._tables.recount(member)
        return balance

    async def apply_import(self, moderator: Member, import_id: int, interaction_id: InteractionId) -> tuple[int, int]:
        """Gives the number of balances set, and the number that wait for a hand to be settled."""

        def apply(db: Transaction, edits: TableEdits) -> tuple[int, int]:
            return imports.apply(db, moderator.guild_id, import_id, actors.identify(db, moderator), edits)

        return await self._across_tables(moderator.guild_id, interaction_id, apply)

    async def end_season(self, moderator: Member, season: int, interaction_id: InteractionId) -> int:
        """Gives the number of balances that wait for a hand to be settled."""
        guild_id = moderator.guild_id

        def end(db: Transaction, edits: TableEdits) -> int:
            actor_id, server = actors.identify(db, moderator), stored_servers.load(db, guild_id)
            if server.season != season:
                raise Refusal("Season {season} has ended already.", season=season)
            if resets.waiting(db, guild_id):
                raise Refusal("Some balances are still waiting for a hand to be settled. Try again in a minute.")
            stored_servers.save(db, guild_id, season=season + 1, season_began=int(edits.now))
            resets.plan_season(db, guild_id, season, server.settings.starting_chips, actor_id)
            return begin_resets(db, guild_id, edits)

        return await self._across_tables(guild_id, interaction_id, end)

    async def wait_for_last_hands(self, guild_id: ServerId) -> None:
        """Until a season's standings are final, but for ten minutes at most."""
        for _ in range(_SEASON_CHECKS):
            with contextlib.suppress(StorageError):
                if not await self._database.read(resets.waiting, guild_id):
                    return
            await self._clock.sleep(_SEASON_CHECK_SECONDS)

    async def tidy_up(self) -> None:
        """Finish the resets that were cut short, and forget stale imports and past weeks."""
        now = self._clock.now()
        for guild_id in filter(self._runtime.shards.owns, await self._database.read(resets.servers_with_work)):
            await finish_resets(self._runtime, guild_id)
        await self._database.write(imports.prune, now)
        if self._pruned_week != week_of(now):
            await self._database.write(tallies.prune, now, ())
            self._pruned_week = week_of(now)

    async def _across_tables(
        self, guild_id: ServerId, interaction_id: InteractionId, change: Callable[[Transaction, TableEdits], T]
    ) -> T:
        result = await self._tables.change_across(guild_id, interaction_id, change)
        await finish_resets(self._runtime, guild_id)
        return result
