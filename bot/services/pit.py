"""What every table's session shares."""

import secrets
from dataclasses import dataclass, field

from bot import metrics
from bot.services.clock import Clock
from bot.services.tasks import Tasks
from bot.store.database import Database
from bot.store.group_commit import GroupCommit
from domain.shoe import Shuffle, fair_shuffle
from domain.table import Context


@dataclass
class Pit:
    database: Database
    clock: Clock = field(default_factory=Clock)
    shuffle: Shuffle = fair_shuffle
    tasks: Tasks = field(default_factory=Tasks)

    def __post_init__(self) -> None:
        self.commits = GroupCommit(self.database, metrics.COMMIT_TIME.observe)

    def context(self) -> Context:
        return Context(self.clock.now(), secrets.token_hex(32), self.shuffle)
