"""Ending a season, and carrying out the resets that it plans, as `set`, an import and an erasure also do.

`bot.ledger.store.resets` says how a reset waits for a hand.
"""

from typing import NamedTuple

from bot.casinos import store as stored_casinos
from bot.db.database import Transaction
from bot.economy.honours import SeasonOver
from bot.economy.store import imports
from bot.ledger.members import Member
from bot.ledger.store import accounts, resets
from bot.outbox import store as outbox
from bot.runtime.background import deferred
from bot.runtime.runtime import Runtime
from bot.tables.registry import Tables
from bot.tables.store import tables
from bot.tables.store.edits import TableEdits
from domain.ids import CasinoId, ChannelId, InteractionId
from domain.refusal import Refusal
from domain.table.commands import Withdraw


class SeasonEnd(NamedTuple):
    """What a moderator is asked to confirm."""

    season: int
    starting_chips: int


class Outdated(Exception):
    """The settings have changed since the moderator was asked."""


class Seasons:
    def __init__(self, runtime: Runtime, tables: Tables) -> None:
        self._runtime, self._tables = runtime, tables

    async def propose_end(self, casino_id: CasinoId) -> SeasonEnd:
        server = await self._runtime.database.read(stored_casinos.load, casino_id)
        return SeasonEnd(server.season, server.settings.starting_chips)

    async def end(
        self, moderator: Member, shown: SeasonEnd, channel_id: ChannelId, interaction_id: InteractionId
    ) -> int:
        """The winners will be announced in the channel. Gives the number of balances that wait for a hand."""
        casino_id, season = moderator.casino_id, shown.season

        def end(db: Transaction, edits: TableEdits) -> int:
            actor_id, server = accounts.open_actor(db, moderator), stored_casinos.load(db, casino_id)
            chips = server.settings.starting_chips
            if server.season != season:
                raise Refusal("Season {season} has ended already.", season=season)
            if chips != shown.starting_chips:
                raise Outdated
            if resets.waiting(db, casino_id):
                raise Refusal("Some balances are still waiting for a hand to be settled. Try again in a minute.")
            stored_casinos.save(db, casino_id, season=season + 1, season_began=int(edits.now))
            resets.plan_season(db, casino_id, season, chips, actor_id)
            imports.discard(db, casino_id)  # one that waits to be confirmed was previewed against the old balances
            outbox.add(db, casino_id, SeasonOver(season, chips, channel_id), edits.now)
            if server.settings.announcements not in (None, channel_id):
                outbox.add(db, casino_id, SeasonOver(season, chips), edits.now)
            return begin_resets(db, casino_id, edits)

        waiting = await self._tables.change_across(casino_id, interaction_id, end)
        await finish_resets(self._runtime, casino_id)
        return waiting


def begin_resets(db: Transaction, casino_id: CasinoId, edits: TableEdits) -> int:
    """Hand back the undealt bets that are in the way, and apply the first part. Gives how many wait for a hand."""
    if accounts := resets.staked(db, casino_id):
        edits.apply(db, tables.holding_up_resets(db, casino_id), lambda _: Withdraw(accounts))
    resets.apply_some(db, casino_id, edits.now)
    return len(resets.staked(db, casino_id))


async def finish_resets(runtime: Runtime, casino_id: CasinoId) -> None:
    """Apply the other parts between presses. If the database fails, a scheduled job takes up what is left."""
    with deferred(f"server={casino_id} Resetting balances"):
        while not await runtime.database.write(resets.apply_some, casino_id, runtime.clock.now()):
            pass
