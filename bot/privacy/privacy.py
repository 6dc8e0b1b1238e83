"""Stepping away from the game: a break, an export, an erasure, and purging a server that the bot has left."""

import logging
from datetime import datetime
from typing import Any

from bot.economy import overwriting
from bot.ledger.members import Member
from bot.privacy import store
from bot.runtime.days import DAY_SECONDS
from bot.runtime.runtime import Runtime
from bot.servers import store as stored_servers
from bot.servers.servers import Servers
from bot.tables.registry import Tables
from domain.ids import InteractionId
from domain.refusal import Refusal

log = logging.getLogger(__name__)

LONGEST_BREAK_DAYS = 365
PURGE_AFTER_DAYS = 30


class Privacy:
    def __init__(self, runtime: Runtime, servers: Servers, tables: Tables) -> None:
        self._runtime, self._servers, self._tables = runtime, servers, tables
        self._database = runtime.database

    async def take_break(self, member: Member, days: int, interaction_id: InteractionId) -> datetime:
        if not 1 <= days <= LONGEST_BREAK_DAYS:
            raise Refusal("A break lasts from 1 to {most} days.", most=LONGEST_BREAK_DAYS)
        return await self._tables.change_across(
            member.guild_id, interaction_id, lambda db, edits: store.take_break(db, member, days, edits)
        )

    async def export(self, member: Member) -> dict[str, Any]:
        return await self._database.read(store.export, member)

    async def erase(self, member: Member, interaction_id: InteractionId) -> None:
        await self._tables.change_across(
            member.guild_id, interaction_id, lambda db, edits: store.erase(db, member, edits)
        )
        await overwriting.finish(self._runtime, member.guild_id)

    async def purge_servers(self) -> None:
        now, owns = self._runtime.clock.now(), self._runtime.shards.owns
        cutoff = now - PURGE_AFTER_DAYS * DAY_SECONDS
        # Asked again before each part, because the bot may be invited back at any moment.
        while guild_id := next(filter(owns, await self._database.read(stored_servers.removed_before, cutoff)), None):
            if await self._database.write(store.purge_some, guild_id, now):
                self._servers.forget(guild_id)
                log.info("server=%d purged, %d days after the bot was removed", guild_id, PURGE_AFTER_DAYS)
