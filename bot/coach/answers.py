"""Answers that come at once share a commit, so that a crowd of learners keeps neither itself nor the tables waiting."""

from collections.abc import Callable
from typing import TypeVar

from bot.db.database import Database, Transaction
from bot.db.group_commit import GroupCommit
from bot.runtime import metrics

T = TypeVar("T")


class Answers(GroupCommit[Callable[[Transaction], T], T]):
    def __init__(self, database: Database) -> None:
        super().__init__(database, lambda db, changes: [change(db) for change in changes], metrics.COMMIT_TIME.observe)
