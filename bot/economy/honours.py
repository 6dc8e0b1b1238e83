"""The end of a week or a season: the champion, the prize, the role and the posts."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from bot.casinos import store as stored_casinos
from bot.casinos.casinos import Casinos
from bot.db.database import Transaction
from bot.economy.boards import Board, Champion, Measure, Period, Rank
from bot.economy.leaderboards import Leaderboards
from bot.economy.store import honours
from bot.ledger.store import ledger, possessions, resets, tallies
from bot.outbox import store as queue
from bot.outbox.outbox import NotYet, Outbox
from bot.outbox.store import Pending
from bot.runtime.background import deferred
from bot.runtime.days import DAY_SECONDS, Calendar
from bot.runtime.port import Announcement, Message, Role, Trouble, Undeliverable
from bot.runtime.runtime import Runtime
from domain.badges import Feat
from domain.casino_settings import CasinoSettings
from domain.ids import CasinoId, ChannelId, MemberId, RoleId

PODIUM = 3
OTHER_HONOURS = Measure.NET, Measure.BIGGEST_WIN, Measure.NATURALS, Measure.NIGHTS, Measure.CHALLENGE


class WeekOver(Message, frozen=True, tag="week"):
    number: int


class SeasonOver(Message, frozen=True, tag="season"):
    number: int
    chips: int
    """What everyone starts the next season with."""
    channel_id: ChannelId | None = None
    """None is the server's channel for announcements, whichever that is by then."""


class MoveRole(Message, frozen=True, tag="role"):
    """The champion's role goes to the latest champions, and from all earlier ones."""


class TakeRole(Message, frozen=True, tag="take role"):
    """From a champion of whom a restored backup knows nothing."""

    member: MemberId
    role_id: RoleId


class WeekResults(Announcement, frozen=True, tag="week results"):
    began: datetime
    champions: Sequence[Champion]
    boards: Mapping[Measure, Sequence[Rank]]


class SeasonResults(Announcement, frozen=True, tag="season results"):
    season: SeasonOver
    ranks: Sequence[Rank]


class Honours:
    def __init__(self, runtime: Runtime, casinos: Casinos, boards: Leaderboards, outbox: Outbox) -> None:
        self._runtime, self._casinos, self._boards, self._outbox = runtime, casinos, boards, outbox
        self._database, self._clock = runtime.database, runtime.clock
        self._pruned_week: int | None = None
        outbox.handles(WeekOver, self._announce_week)
        outbox.handles(SeasonOver, self._announce_season)
        outbox.handles(MoveRole, self._move_role)
        outbox.handles(TakeRole, self._take_role)

    async def configure(
        self, casino_id: CasinoId, change: Callable[[CasinoSettings], CasinoSettings]
    ) -> CasinoSettings:
        """Change the settings, and try again whatever was held up. The first honours are those of the present week."""
        now = self._clock.now()

        def follow_up(db: Transaction, before: CasinoSettings, after: CasinoSettings) -> None:
            if after.announcements is None:
                honours.stop(db, casino_id)
            elif before.announcements is None:
                honours.begin_with(db, casino_id, stored_casinos.calendar(db, casino_id).week(now))
            if after.champion_role != before.champion_role:
                queue.replace(db, casino_id, MoveRole(), now)
            queue.make_due(db, casino_id, now)

        return await self._casinos.change(casino_id, change, follow_up)

    async def next_due(self, casino_id: CasinoId) -> datetime:
        calendar = await self._casinos.calendar(casino_id)
        return calendar.start_of_week(calendar.week(self._clock.now()) + 1)

    async def close_weeks(self) -> None:
        """Those that are over, in each casino's own time zone."""
        now = self._clock.now()
        latest_anywhere = Calendar().week(now + DAY_SECONDS)
        for casino_id in filter(self._runtime.shards.owns, await self._database.read(honours.behind, latest_anywhere)):
            with deferred(f"server={casino_id} The week's end"):
                await self._close_weeks(casino_id, (await self._casinos.calendar(casino_id)).week(now))

    async def _close_weeks(self, casino_id: CasinoId, this_week: int) -> None:
        if self._runtime.chat.is_reachable(casino_id) and self._casinos.settings(casino_id).announcements:
            first = await self._database.read(honours.next_week, casino_id)
            for week in range(first or this_week, this_week):
                board = Board(Measure.NET_BETS, Period.LAST_WEEK, number=week)
                await self.close_week(casino_id, week, (await self._boards.final_page(casino_id, board)).ranks)

    async def close_week(self, casino_id: CasinoId, week: int, leaders: Sequence[Rank]) -> None:
        """Name the champions among the leaders, pay them and queue the post, all in one transaction."""
        settings, now = self._casinos.settings(casino_id), self._clock.now()
        champions = [rank for rank in leaders if rank.place == 1]

        def close(db: Transaction) -> None:
            if not (honours.close_week(db, casino_id, week) and honours.had_play(db, casino_id, week)):
                return
            for champion in champions:
                share = settings.prize // len(champions)
                honours.add_champion(db, casino_id, week, champion, share)
                ledger.award(db, casino_id, champion.account_id, share, None, now)
                possessions.earn(db, casino_id, champion.account_id, Feat.CHAMPION, now)
            queue.add(db, casino_id, WeekOver(week), now)
            if champions and settings.champion_role:
                queue.replace(db, casino_id, MoveRole(), now)

        await self._database.write(close)

    async def champions(self, casino_id: CasinoId) -> list[Champion]:
        """Of every week, oldest first."""
        return await self._database.read(honours.all_champions, casino_id)

    async def role(self, role_id: RoleId) -> Role:
        return await self._database.read(honours.role, role_id)

    async def note_made_role(self, casino_id: CasinoId, role_id: RoleId) -> None:
        await self._database.write(honours.note_made_role, casino_id, role_id)

    async def tidy_weeks(self) -> None:
        """Forget those that are never shown, and come back from any that a wrong clock reached."""
        now = self._clock.now()
        week = Calendar().week(now - 2 * DAY_SECONDS)  # which has begun in every time zone

        def tidy(db: Transaction) -> None:
            honours.mend(db, Calendar().week(now))
            tallies.prune(db, now, spared=honours.behind(db, week - 1) | queue.casinos_waiting(db, WeekOver))

        if self._pruned_week != week:
            await self._database.write(tidy)
            self._pruned_week = week

    async def _announce_week(self, pending: Pending, week: WeekOver) -> None:
        casino_id, boards = pending.casino_id, {}
        if channel_id := self._casinos.settings(casino_id).announcements:  # unless they have been turned off since
            for measure in Measure.NET_BETS, *OTHER_HONOURS:
                board = Board(measure, Period.LAST_WEEK, size=PODIUM, number=week.number)
                boards[measure] = (await self._boards.final_page(casino_id, board)).ranks
            champions = [champion for champion in await self.champions(casino_id) if champion.week == week.number]
            began = (await self._casinos.calendar(casino_id)).start_of_week(week.number)
            await self._outbox.post(pending, WeekResults(began, champions, boards, channel_id=channel_id))

    async def _announce_season(self, pending: Pending, season: SeasonOver) -> None:
        casino_id = pending.casino_id
        if await self._database.read(resets.season_is_open, casino_id, season.number):
            raise NotYet
        if channel_id := season.channel_id or self._casinos.settings(casino_id).announcements:
            board = Board(Measure.BALANCE, Period.LAST_SEASON, number=season.number)
            final = await self._boards.final_page(casino_id, board)
            await self._outbox.post(pending, SeasonResults(season, final.ranks, channel_id=channel_id))

    async def _move_role(self, pending: Pending, _: MoveRole) -> None:
        """Doing it twice does no harm. A role that has become unsafe is taken from its holders too."""
        casino_id, chat = pending.casino_id, self._runtime.chat
        role_id, champions = self._casinos.settings(casino_id).champion_role, await self.champions(casino_id)
        reigning = [champion for champion in champions if champion.week == champions[-1].week]
        keepers = {(champion.user_id, role_id) for champion in reigning}
        await self._uncrown(casino_id, [one for one in champions if (one.user_id, one.role_id) not in keepers])
        if role_id is None:
            return
        try:
            for champion in reigning:
                await self._database.write(honours.note_role, casino_id, champion, role_id)  # before a crash can come
                await chat.give_role(casino_id, champion.user_id, await self.role(role_id), strict=True)
        except Undeliverable as refused:
            if refused.trouble in (Trouble.ROLE_HAS_PERMISSIONS, Trouble.ROLE_UNSEEN):
                await self._uncrown(casino_id, await self.champions(casino_id))
            raise

    async def _uncrown(self, casino_id: CasinoId, champions: Sequence[Champion]) -> None:
        for champion in champions:
            if champion.role_id:
                await self._runtime.chat.take_role(casino_id, champion.user_id, champion.role_id)
                await self._database.write(honours.note_role, casino_id, champion, None)

    async def _take_role(self, pending: Pending, taking: TakeRole) -> None:
        await self._runtime.chat.take_role(pending.casino_id, taking.member, taking.role_id)
