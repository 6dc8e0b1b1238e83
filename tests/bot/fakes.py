"""Stand-ins for time, for Discord and for a failing disk."""

import asyncio
from dataclasses import dataclass
from enum import Enum

from bot.db.database import Database
from bot.db.urls import database_url
from bot.runtime.clock import Clock
from bot.runtime.port import ChatPort, no_threads_here
from bot.runtime.shards import Shards
from bot.tables.registry import Changed, Lost, Stalling

NOON_ON_A_MONDAY = 1_767_614_400.0
DAY = 86_400


@dataclass(eq=False)
class _Timer:
    due: float
    callback: object
    pending: list

    def cancel(self):
        if self in self.pending:
            self.pending.remove(self)


class FakeClock(Clock):
    """Stands still until it is told to move."""

    def __init__(self):
        self.time = NOON_ON_A_MONDAY
        self.timers = []

    def now(self):
        return self.time

    def monotonic(self):
        return self.time

    def call_later(self, seconds, callback):
        self.timers.append(timer := _Timer(self.time + seconds, callback, self.timers))
        return timer

    async def sleep(self, seconds):
        woken = asyncio.Event()
        self.call_later(seconds, woken.set)
        await woken.wait()

    def fire_next(self, until):
        """Move to the earliest timer and fire it. If none is due by `until`, move there instead, and give False."""
        timer = min(self.timers, key=lambda timer: timer.due, default=None)
        if timer is None or timer.due > until:
            self.time = max(self.time, until)
            return False
        timer.cancel()
        self.time = max(self.time, timer.due)
        timer.callback()
        return True


class SomeShards(Shards):
    def __init__(self, owns):
        super().__init__()
        self.__dict__["owns"] = owns


class FakeChat(ChatPort):
    """The application's port, with no Discord behind it."""

    def __init__(self, new_id):
        self.connected = self.has_threads = True
        self.threads, self.archived, self.left = [], [], set()
        self.posts, self.roles = [], set()
        self._new_id = new_id

    def is_reachable(self, casino_id):
        return self.connected

    async def members(self, casino_id, asked):
        return {user_id: None for user_id in asked if user_id not in self.left}

    async def post(self, casino_id, announcement, members, attempt):
        self.posts.append(announcement)

    async def give_role(self, casino_id, member, role, *, strict=False):
        self.roles.add((member, role.id))
        return member not in self.left

    async def take_role(self, casino_id, member, role_id):
        self.roles.discard((member, role_id))

    async def start_thread(self, channel_id, name):
        if not self.has_threads:
            raise no_threads_here()
        self.threads.append(self._new_id())
        return self.threads[-1]

    async def archive_thread(self, channel_id):
        self.archived.append(channel_id)


class Onlookers:
    """A subscriber that notes the tables it is told about. `redrawn` holds the changes that no press will show."""

    def __init__(self):
        self.heard, self.redrawn, self.nudged, self.gone = [], [], [], []

    def __call__(self, update):
        self.heard.append(update)
        match update:
            case Changed(session, _, None):
                self.redrawn.append(session)
            case Stalling(session):
                self.nudged.append(session)
            case Lost(session):
                self.gone.append(session)


class Fault(Enum):
    BEFORE_COMMIT = "the last statement fails"
    COMMIT_LOST = "the commit fails, and nothing is saved"
    COMMIT_LANDED = "the commit is saved, but reported to have failed"


class FlakyDatabase(Database):
    """A real database whose driver fails on cue. Each write takes the next of `faults`, where None is no fault."""

    def __init__(self, url, patience=10.0):
        super().__init__(database_url(url), patience)
        self.faults = []
        self.commits = 0
        self._fault = None
        self._really_commit = self.transactions.dialect.do_commit
        self.transactions.dialect.do_commit = self._commit

    async def _write(self, change, *, brief):
        def doomed(connection):
            result = change(connection)
            fault = self.faults.pop(0) if self.faults else None
            if fault is Fault.BEFORE_COMMIT:
                raise OSError("the disk is away")
            self._fault = fault
            return result

        return await super()._write(doomed, brief=brief)

    def _commit(self, connection):
        fault, self._fault = self._fault, None
        if fault in (None, Fault.COMMIT_LANDED):
            self._really_commit(connection)
            self.commits += 1
        if fault:
            raise OSError("the disk is away")
