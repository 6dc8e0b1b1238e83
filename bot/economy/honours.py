"""The week's honours, and the announcements that wait to be made. `bot.chat.economy.announcer` makes them."""

from collections.abc import Callable, Sequence

from bot.casinos.casinos import Casinos
from bot.db.database import Transaction
from bot.economy.announcements import Announcement, Champion, Topic, Trouble
from bot.economy.boards import Rank
from bot.economy.store import announcements, honours
from bot.ledger.members import Member
from bot.ledger.store import ledger, resets, tallies
from bot.ledger.tally import week_of
from bot.runtime.days import DAY_SECONDS
from bot.runtime.runtime import Runtime
from bot.tables.registry import Tables
from domain.casino_settings import CasinoSettings
from domain.ids import CasinoId, RoleId

RETRY_AFTER_TROUBLE_SECONDS = 3600
GIVE_UP_AFTER_DAYS = 7


class Honours:
    def __init__(self, runtime: Runtime, casinos: Casinos, tables: Tables) -> None:
        self._runtime, self._casinos, self._tables = runtime, casinos, tables
        self._database, self._clock = runtime.database, runtime.clock
        self._pruned_week: int | None = None

    async def configure(
        self, casino_id: CasinoId, change: Callable[[CasinoSettings], CasinoSettings]
    ) -> CasinoSettings:
        """Change the settings, and try again whatever was held up. The first honours are those of the present week."""
        now = self._clock.now()

        def follow_up(db: Transaction, before: CasinoSettings, after: CasinoSettings) -> None:
            if after.announcements is None:
                honours.stop(db, casino_id)
            elif before.announcements is None:
                honours.begin_with(db, casino_id, week_of(now))
            if after.champion_role != before.champion_role:
                announcements.add(db, casino_id, Topic.ROLE, week_of(now), now)
            announcements.make_due(db, casino_id, now)

        return await self._casinos.change(casino_id, change, follow_up)

    async def servers_with_work(self) -> list[CasinoId]:
        behind = await self._database.read(honours.behind, week_of(self._clock.now()))
        waiting = await self._database.read(announcements.servers_waiting)
        return sorted(filter(self._runtime.shards.owns, waiting | behind))

    async def weeks_due(self, casino_id: CasinoId) -> range:
        this_week, announces = week_of(self._clock.now()), self._casinos.settings(casino_id).announcements
        first = await self._database.read(honours.next_week, casino_id) if announces else None
        return range(first or this_week, this_week)

    async def close_week(self, casino_id: CasinoId, week: int, leaders: Sequence[Rank]) -> None:
        """Name the champions among the leaders, pay them and store the announcement, all in one transaction."""
        settings, now = self._casinos.settings(casino_id), self._clock.now()
        champions = [rank for rank in leaders if rank.place == 1]

        def close(db: Transaction) -> None:
            if not (honours.close_week(db, casino_id, week) and honours.had_play(db, casino_id, week)):
                return
            for champion in champions:
                share = settings.prize // len(champions)
                honours.add_champion(db, casino_id, week, champion, share)
                ledger.award(db, casino_id, champion.account_id, share, None, now)
            announcements.add(db, casino_id, Topic.WEEK, week, now)
            if champions and settings.champion_role:
                announcements.add(db, casino_id, Topic.ROLE, week, now)

        await self._database.write(close)

    async def champions(self, casino_id: CasinoId) -> list[Champion]:
        """Of every week, oldest first."""
        return await self._database.read(honours.all_champions, casino_id)

    async def titles_of(self, member: Member) -> list[Champion]:
        return [champion for champion in await self.champions(member.casino_id) if champion.user_id == member.user_id]

    async def note_role(self, casino_id: CasinoId, champion: Champion, role_id: RoleId | None) -> None:
        await self._database.write(honours.note_role, casino_id, champion, role_id)

    async def announcements(self, casino_id: CasinoId) -> list[Announcement]:
        return await self._database.read(announcements.waiting, casino_id)

    async def due_announcements(self, casino_id: CasinoId) -> list[Announcement]:
        """Without those that have been put off, or whose season still has a hand in play."""
        now = self._clock.now()

        def due(db: Transaction) -> list[Announcement]:
            return [
                each
                for each in announcements.waiting(db, casino_id)
                if each.due_at <= now
                and not (each.topic is Topic.SEASON and resets.season_is_open(db, casino_id, each.number))
            ]

        return await self._database.read(due)

    async def note_try(self, announcement: Announcement) -> None:
        if announcement.tried_at is None:
            await self._database.write(announcements.change, announcement.id, tried_at=int(self._clock.now()))

    async def note_made(self, announcement: Announcement) -> None:
        await self._database.write(announcements.remove, announcement.id)

    async def put_off(self, announcement: Announcement, trouble: Trouble) -> None:
        """For an hour, or for good once it is stale. A refusal is no post, so the next try need not look for one."""
        now = int(self._clock.now())
        if now - announcement.made_at >= GIVE_UP_AFTER_DAYS * DAY_SECONDS:
            await self._database.write(announcements.remove, announcement.id)
        else:
            later = {"due_at": now + RETRY_AFTER_TROUBLE_SECONDS, "tried_at": announcement.tried_at}
            await self._database.write(announcements.change, announcement.id, trouble=trouble.value, **later)

    async def forget_old_weeks(self) -> None:
        now = self._clock.now()

        def prune(db: Transaction) -> None:
            tallies.prune(db, now, spared=honours.behind(db, week_of(now) - 1) | announcements.servers_waiting(db))

        if self._pruned_week != week_of(now):
            await self._database.write(prune)
            self._pruned_week = week_of(now)
