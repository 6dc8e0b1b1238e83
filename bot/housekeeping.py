"""Finishing what was cut short, and forgetting what is no longer needed."""

import logging
from collections.abc import Callable

from bot.db import interactions
from bot.db.database import StorageError
from bot.economy import overwriting
from bot.economy.store import imports
from bot.ledger.store import overwrites, tallies
from bot.privacy import store as privacy
from bot.servers import store as servers
from bot.tables.registry import Tables

log = logging.getLogger(__name__)

SWEEP_SECONDS = 60
PURGE_AFTER_DAYS = 30


async def keep_house(casino: Tables, owns: Callable[[int], bool]) -> None:
    """Runs until it is cancelled."""
    database, clock = casino.runtime.database, casino.runtime.clock
    pruned_week = None
    while True:
        now = clock.now()
        try:
            for guild_id in filter(owns, await database.read(overwrites.servers_with_work)):
                await overwriting.finish(casino.runtime, guild_id)
            await database.write(interactions.prune, now)
            await database.write(imports.prune, now)
            if pruned_week != tallies.week(now):
                await database.write(tallies.prune, now)
                pruned_week = tallies.week(now)
            await _purge(casino, owns, now)
        except StorageError as error:
            log.warning("Housekeeping is put off: %s", error)
        await clock.sleep(SWEEP_SECONDS)


async def _purge(casino: Tables, owns: Callable[[int], bool], now: float) -> None:
    database, cutoff = casino.runtime.database, now - PURGE_AFTER_DAYS * tallies.DAY_SECONDS
    # Asked again before each part, because the bot may be invited back at any moment.
    while guild_id := next(filter(owns, await database.read(servers.removed_before, cutoff)), None):
        if await database.write(privacy.purge_some, guild_id, now):
            casino.forget_house(guild_id)
            log.info("server=%d purged, %d days after the bot was removed", guild_id, PURGE_AFTER_DAYS)
