"""A server's chips away from the tables. Each act is one transaction, done once however often Discord delivers it."""

import contextlib
from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVar

from bot.db import interactions
from bot.db.database import StorageError
from bot.economy import overwriting
from bot.economy.store import imports, resets, transfers
from bot.ledger.store import actors, overwrites
from bot.ledger.store.accounts import Member
from bot.ledger.store.ledger import Kind
from bot.privacy import store as privacy
from bot.tables.registry import Tables
from domain.refusal import Refusal

T = TypeVar("T")

LONGEST_BREAK_DAYS = 365
_SEASON_CHECKS, _SEASON_CHECK_SECONDS = 300, 2.0


class Economy:
    def __init__(self, casino: Tables) -> None:
        self._casino = casino
        self._database, self._clock, self._context = (
            casino.runtime.database,
            casino.runtime.clock,
            casino.runtime.context,
        )

    async def claim_daily(self, member: Member, interaction_id: int) -> tuple[int, int]:
        """Gives the amount and the new balance."""
        if not (amount := self._casino.house(member.guild_id).daily):
            raise Refusal("This server gives no daily chips.")
        balance = await self._once(
            interaction_id, lambda db: transfers.claim_daily(db, member, amount, self._clock.now())
        )
        self._recount(member)
        return amount, balance

    async def give(self, giver: Member, receiver: Member, amount: int, interaction_id: int) -> None:
        house = self._casino.house(giver.guild_id)
        if not house.transfers:
            raise Refusal("Gifts are off in this server. A moderator can turn them on with /casino settings.")
        if giver.user_id == receiver.user_id:
            raise Refusal("You cannot give chips to yourself.")
        now = self._clock.now()
        await self._once(
            interaction_id, lambda db: transfers.give(db, giver, receiver, amount, house.transfer_cap, now)
        )
        self._recount(giver, receiver)

    async def tip(self, member: Member, amount: int, interaction_id: int) -> None:
        await self._once(interaction_id, lambda db: transfers.tip(db, member, amount, self._clock.now()))
        self._recount(member)

    async def adjust(
        self, moderator: Member, member: Member, kind: Kind, amount: int, reason: str, interaction_id: int
    ) -> int | None:
        """Gives the new balance, or None if it waits for a hand to be settled."""
        balance = await self._across_tables(
            member.guild_id,
            interaction_id,
            lambda db: transfers.adjust(db, moderator, member, kind, amount, reason, self._context),
        )
        self._recount(member)
        return balance

    async def take_break(self, member: Member, days: int, interaction_id: int) -> datetime:
        if not 1 <= days <= LONGEST_BREAK_DAYS:
            raise Refusal("A break lasts from 1 to {most} days.", most=LONGEST_BREAK_DAYS)
        return await self._across_tables(
            member.guild_id, interaction_id, lambda db: transfers.take_break(db, member, days, self._context)
        )

    async def erase(self, member: Member, interaction_id: int) -> None:
        await self._across_tables(member.guild_id, interaction_id, lambda db: privacy.erase(db, member, self._context))

    async def apply_import(self, moderator: Member, import_id: int, interaction_id: int) -> tuple[int, int]:
        """Gives the number of balances set, and the number that wait for a hand to be settled."""

        def apply(db: Any) -> tuple[int, int]:
            return imports.apply(db, moderator.guild_id, import_id, actors.identify(db, moderator), self._context)

        return await self._across_tables(moderator.guild_id, interaction_id, apply)

    async def end_season(self, moderator: Member, season: int, interaction_id: int) -> int:
        """Gives the number of balances that wait for a hand to be settled."""
        return await self._across_tables(
            moderator.guild_id, interaction_id, lambda db: resets.end_season(db, moderator, season, self._context)
        )

    async def wait_for_last_hands(self, guild_id: int) -> None:
        """Until a season's standings are final, but for ten minutes at most."""
        for _ in range(_SEASON_CHECKS):
            with contextlib.suppress(StorageError):
                if not await self._database.read(overwrites.waiting, guild_id):
                    return
            await self._clock.sleep(_SEASON_CHECK_SECONDS)

    async def _once(self, interaction_id: int, change: Callable[[Any], T]) -> T:
        return await self._database.write(interactions.once, interaction_id, self._clock.now(), change)

    async def _across_tables(self, guild_id: int, interaction_id: int, change: Callable[[Any], T]) -> T:
        try:
            result = await self._once(interaction_id, change)
        except StorageError as error:
            if error.uncertain:
                await self._casino.catch_up(guild_id)
            raise
        await self._casino.catch_up(guild_id)
        await overwriting.finish(self._casino.runtime, guild_id)
        return result

    def _recount(self, *members: Member) -> None:
        """Double and Split light up, or go out, for a player whose balance changes mid-turn."""
        users = {member.user_id for member in members}
        for session in self._casino.sessions(members[0].guild_id):
            if any(player.member in users for player in session.table.to_act):
                self._casino.runtime.tasks.spawn(session.recount())
