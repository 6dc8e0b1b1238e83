"""What every table's session shares."""

import secrets
from dataclasses import dataclass, field

from bot.db.database import Database
from bot.runtime import metrics
from bot.runtime.clock import Clock
from bot.runtime.tasks import Tasks
from bot.tables.group_commit import GroupCommit
from domain.game.shoe import Shuffle, fair_shuffle
from domain.table import Context


@dataclass
class Runtime:
    database: Database
    clock: Clock = field(default_factory=Clock)
    shuffle: Shuffle = fair_shuffle
    tasks: Tasks = field(default_factory=Tasks)

    def __post_init__(self) -> None:
        self.commits = GroupCommit(self.database, metrics.COMMIT_TIME.observe)

    def context(self) -> Context:
        return Context(self.clock.now(), secrets.token_hex(32), self.shuffle)
