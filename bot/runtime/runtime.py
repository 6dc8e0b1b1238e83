"""What every feature shares. Tests bring their own clock and shuffle through it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from bot.db import interactions
from bot.db.database import Database, Transaction
from bot.runtime.clock import Clock
from bot.runtime.port import ChatPort
from bot.runtime.shards import Shards
from bot.runtime.tasks import Tasks
from domain.game.shoe import Shuffle, fair_shuffle
from domain.ids import InteractionId
from domain.table import Context

T = TypeVar("T")


@dataclass
class Runtime:
    database: Database
    clock: Clock = field(default_factory=Clock)
    shuffle: Shuffle = fair_shuffle
    shards: Shards = field(default_factory=Shards)
    chat: ChatPort = field(default_factory=ChatPort)
    tasks: Tasks = field(default_factory=Tasks)
    """Work that a clean stop waits for."""
    background: Tasks = field(default_factory=Tasks)
    """Work that a stop cancels, because the next start takes it up again."""

    def context(self) -> Context:
        return Context(self.clock.now(), secrets.token_hex(32), self.shuffle)

    async def write_once(self, interaction_id: InteractionId, change: Callable[[Transaction], T]) -> T:
        """One transaction for an interaction. Raises Duplicate if Discord has delivered that one before."""
        return await self.database.write(interactions.once, interaction_id, self.clock.now(), change)
