"""The application: every feature's use cases, with their recovery, their scheduled jobs and their shutdown.

It knows nothing of Discord. The client, the command line and the demo are each handed one.
"""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from functools import partial

from bot.casinos.casinos import Casinos, Hello, SettingsDamaged
from bot.coach.challenge import DailyChallenge
from bot.coach.coach import Coach
from bot.coach.past_play import PastPlay
from bot.coach.practice import Practice
from bot.db.database import Database
from bot.db.lease import Lease, ServerAway
from bot.db.migrate import is_new, migrate
from bot.economy.chats import Chats
from bot.economy.economy import Economy
from bot.economy.honours import Honours
from bot.economy.imports import Imports
from bot.economy.leaderboards import Leaderboards
from bot.economy.seasons import Seasons
from bot.economy.shop import Shop
from bot.errors import SetupError
from bot.hosting.backups import CHECK_SECONDS, backups_of
from bot.hosting.leftovers import age_out
from bot.hosting.soundness import require_sound
from bot.invocation import command
from bot.outbox.outbox import Outbox
from bot.privacy.privacy import Privacy
from bot.retry import Backoff, retry
from bot.runtime.background import Job
from bot.runtime.installation import Installation
from bot.runtime.runtime import Runtime
from bot.runtime.shards import Shards
from bot.settings import Settings
from bot.tables.bettors import Bettors
from bot.tables.changes import MessageIds, Place
from bot.tables.registry import Tables
from bot.tournaments.tournaments import Tournaments
from domain.ids import CasinoId

log = logging.getLogger(__name__)

_MINUTE = 60
_GRACE_SECONDS = 5.0
_UNTIL_IT_IS_BACK = Backoff(first=1, longest=30)


class App:
    def __init__(self, runtime: Runtime, *, group_chats: bool = False) -> None:
        self.runtime, self.clock = runtime, runtime.clock
        self.installation = Installation(runtime)
        self.casinos = Casinos(runtime)
        self.chats = Chats(runtime, enabled=group_chats)
        self.outbox = Outbox(runtime)
        self.tables = Tables(runtime, self.casinos)
        self.bettors = Bettors(runtime, self.casinos, self.tables)
        self.tournaments = Tournaments(runtime, self.casinos, self.tables, self.outbox)
        self.economy = Economy(runtime, self.casinos, self.tables)
        self.leaderboards = Leaderboards(runtime)
        self.shop = Shop(runtime, self.casinos, self.outbox)
        self.imports = Imports(runtime, self.tables)
        self.seasons = Seasons(runtime, self.tables)
        self.honours = Honours(runtime, self.casinos, self.leaderboards, self.outbox)
        self.privacy = Privacy(runtime, self.tables, self.tournaments)
        self.coach = Coach(runtime.clock)
        self.past_play = PastPlay(runtime, self.coach)
        self.challenge = DailyChallenge(runtime, self.coach)
        self.practice = Practice(runtime, self.coach)
        self.outbox.posts(Hello, SettingsDamaged)
        self.privacy.on_purge += self.casinos.forget, self.chats.forget, partial(self.shop.forget, purged=True)
        self.jobs = [
            Job("Forgetting old interactions", _MINUTE, self.installation.forget_old_interactions),
            Job("Finishing resets", _MINUTE, self.economy.finish_interrupted_resets),
            Job("Mending dates", _MINUTE, self.economy.mend_dates),
            Job("Forgetting unconfirmed imports", _MINUTE, self.imports.forget_unconfirmed),
            Job("Tidying weeks", _MINUTE, self.honours.tidy_weeks),
            Job("Closing weeks", _MINUTE, self.honours.close_weeks),
            Job("Delivering the outbox", _MINUTE, self.outbox.wake_all),
            Job("Checking on tournaments", _MINUTE, self.tournaments.do_what_is_due),
            Job("Purging casinos", _MINUTE, self.privacy.purge_casinos),
        ]
        self.started_at = 0.0
        self.stopping = False
        self._jobs_started = False

    async def recover(self) -> list[tuple[Place, MessageIds]]:
        """Load what was saved, with every clock stopped. Gives the tables that could not be read, and were refunded."""
        self.started_at = self.clock.now()
        await self.casinos.recover()
        for casino_id, keys in self.casinos.damaged().items():
            await self.outbox.send(casino_id, SettingsDamaged(keys))
        await self.shop.recover()
        await self.tournaments.recover()
        return await self.tables.recover()

    async def note_presence(self, casino_id: CasinoId, *, present: bool) -> None:
        """The tables of a server that the bot has left are settled, and its data is purged in time."""
        for session in () if present else self.tables.sessions(casino_id):
            await self.tables.abandon(session)
        await self.casinos.note_presence(casino_id, present=present)

    def start_jobs(self) -> None:
        """Call it once it is known which servers the bot is in, because jobs post in some and purge the others."""
        if not self._jobs_started:
            self._jobs_started = True
            for job in self.jobs:
                self.runtime.background.spawn(job.repeat(self.clock))

    async def stop(self) -> None:
        """Take nothing new, stop the clocks, and let what has begun be saved and shown."""
        if self.stopping:
            return
        self.stopping = True
        await self.runtime.background.finish(0)
        self.tables.pause()
        await self.runtime.tasks.finish(_GRACE_SECONDS)
        self.tables.pause()  # a last press may have started a clock again
        self.coach.close()


@contextlib.asynccontextmanager
async def start_app(settings: Settings, *, has_run_before: bool = False) -> AsyncIterator[tuple[App, Lease]]:
    """The application on a database that is up to date, with the lease that keeps other processes off its shards."""
    async with contextlib.AsyncExitStack() as stack:
        database = Database(settings.database_url, players_wait=True)
        lease = Lease(database, settings.shard_count, settings.shard_ids)
        stack.push_async_callback(database.close)
        stack.push_async_callback(lease.release)
        await retry(lease.take, _UNTIL_IT_IS_BACK, asyncio.sleep, _is_away)
        await require_sound(database, thorough=False)
        if has_run_before and not settings.new_database and await is_new(database):
            raise SetupError(
                f"This bot has run before, but there is no database at {settings.database_place}. Check DATABASE_URL "
                f"and the working folder, or put a backup there with `{command('restore FILE')}`. To start afresh, "
                "with everyone's chips back at the beginning, set HOLECARD_NEW_DATABASE=on."
            )
        if await migrate(database):
            log.warning("Created a new database at %s", settings.database_place)
        app = App(
            Runtime(database, shards=Shards(settings.shard_count, settings.shard_ids)), group_chats=settings.group_chats
        )
        if app.runtime.shards.leads:
            app.jobs.append(Job("Deleting old copies", CHECK_SECONDS, lambda: age_out(database, app.clock.now())))
            if backups := backups_of(database, settings):
                app.jobs.append(Job("Backing up", CHECK_SECONDS, lambda: backups.make_if_due(app.clock.now())))
        yield app, lease


def _is_away(error: Exception) -> bool:
    if isinstance(error, ServerAway):
        log.warning("%s Waiting for it", error)
    return isinstance(error, ServerAway)
