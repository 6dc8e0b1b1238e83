"""Every table that this process runs: opening them, finding them, and bringing them back after a restart."""

import contextlib
import logging
from collections.abc import Callable, Iterator
from weakref import WeakValueDictionary

from bot.db.database import StorageError
from bot.ledger.store import accounts, ledger
from bot.ledger.store.accounts import Member
from bot.runtime import metrics
from bot.runtime.locks import BoundedLock
from bot.runtime.runtime import Runtime
from bot.servers import store as servers
from bot.tables.changes import Place
from bot.tables.session import RETRY_SECONDS, Audience, Session
from bot.tables.store import tables
from bot.tables.store.tables import StoredTable
from domain.amounts import Share
from domain.refusal import Refusal
from domain.server_settings import ServerSettings
from domain.table import open_table, restart_clock
from domain.table.betting import place_bet
from domain.table.commands import Bet, Join
from domain.table.flow import table_closed
from domain.table.state import Night, Player, Table, Terms
from domain.table.transition import Transition

log = logging.getLogger(__name__)

TABLES_A_SERVER = 100
_DEFAULT_HOUSE = ServerSettings()


class ChannelTaken(Exception):
    """The channel has an open table."""


class Tables:
    def __init__(self, runtime: Runtime, audience: Audience) -> None:
        self.runtime = runtime
        self._audience = audience
        self._sessions: dict[int, dict[int, Session]] = {}  # by server, then by table
        self._houses: dict[int, ServerSettings] = {}
        self._locks = WeakValueDictionary[int, BoundedLock]()
        metrics.OPEN_TABLES.set_function(lambda: sum(session.is_open for session in self.sessions()))

    def sessions(self, guild_id: int | None = None) -> Iterator[Session]:
        for server in list(self._sessions.values()) if guild_id is None else [self._sessions.get(guild_id, {})]:
            yield from list(server.values())

    def in_channel(self, guild_id: int, channel_id: int) -> Session | None:
        return next((s for s in self.sessions(guild_id) if s.place.channel_id == channel_id and s.is_open), None)

    def by_id(self, guild_id: int, channel_id: int, table_id: int) -> Session:
        """The table that a button names, which must be in the channel that the press came from."""
        session = self._sessions.get(guild_id, {}).get(table_id)
        if session is None or session.place.channel_id != channel_id:
            raise table_closed()
        return session

    def house(self, guild_id: int) -> ServerSettings:
        return self._houses.get(guild_id, _DEFAULT_HOUSE)

    async def change_house(self, guild_id: int, change: Callable[[ServerSettings], ServerSettings]) -> ServerSettings:
        async with self._lock(guild_id):
            house = change(self.house(guild_id))
            try:
                await self.runtime.database.write(servers.save_house, guild_id, house)
            except StorageError as error:
                if error.uncertain:
                    with contextlib.suppress(StorageError):
                        self._houses[guild_id] = (await self.runtime.database.read(servers.load, guild_id)).house
                raise
            self._houses[guild_id] = house
        return house

    def forget_house(self, guild_id: int) -> None:
        self._houses.pop(guild_id, None)

    def _lock(self, guild_id: int) -> BoundedLock:
        return self._locks.setdefault(guild_id, BoundedLock())

    async def open(
        self, place: Place, terms: Terms, opener: int, night: Night | None = None, first_bet: Bet | None = None
    ) -> Session:
        """With `first_bet`, the table opens only if the bet is taken."""
        async with self._lock(place.guild_id):
            await self._adopt_unseen(place)
            if self.in_channel(place.guild_id, place.channel_id):
                raise ChannelTaken
            if sum(session.is_open for session in self.sessions(place.guild_id)) >= TABLES_A_SERVER:
                raise Refusal("This server has {most} tables open, which is the limit.", most=TABLES_A_SERVER)
            session = Session(
                self.runtime, self._audience, place, open_table(terms, opener, self.runtime.context(), night)
            )
            try:
                await session.play(first_bet, place.table_id)
            except StorageError:
                self._look_again_later(place)
                raise
            self._sessions.setdefault(place.guild_id, {})[place.table_id] = session
        log.info("%s opened", session)
        return session

    async def make_bet(
        self,
        table: Table | None,
        member: Member,
        interaction_id: int,
        amount: int | Share | None,
        typed_name: str | None = None,
        for_round: int | None = None,
    ) -> Bet:
        """The command for a bet, with the member's account looked up unless their seat already names it."""
        context = self.runtime.context()
        table = table or open_table(self.house(member.guild_id).table_terms(), member.user_id, context)
        seat = table.seat_of(member.user_id)
        if seat and not isinstance(amount, Share):
            return Bet(seat.player, interaction_id, amount, 0, typed_name, for_round)
        if seat is None:  # tried out first, so that a newcomer whose bet is refused is not given an account
            newcomer = Player(member.user_id, 0, member.name)
            place_bet(Transition(table, context), Bet(newcomer, interaction_id, amount, 0, typed_name, for_round))
        player, free = await self._player(member)
        return Bet(player, interaction_id, amount, free, typed_name, for_round)

    async def make_join(self, member: Member, interaction_id: int) -> Join:
        player, _ = await self._player(member)
        return Join(player, interaction_id)

    async def _player(self, member: Member) -> tuple[Player, int]:
        now = self.runtime.clock.now()
        account = await self.runtime.database.write(accounts.open_account, member, now)
        if account.break_until > now:
            raise ledger.on_a_break(account.break_until)
        return Player(member.user_id, account.id, member.name), account.balance

    async def catch_up(self, guild_id: int) -> None:
        """Reload the tables that a change to the whole server has touched."""
        with contextlib.suppress(StorageError):  # their next command would find out anyway
            stored = await self.runtime.database.read(tables.versions, list(self._sessions.get(guild_id, ())))
            for session in self.sessions(guild_id):
                if stored.get(session.place.table_id, 0) > session.version:
                    await session.reload()

    async def retire(self, session: Session) -> None:
        """Forget a closed table, whose message has said so or never can."""
        server = self._sessions.get(session.place.guild_id, {})
        if server.pop(session.place.table_id, None) is None:
            return
        if not server:
            del self._sessions[session.place.guild_id]
        log.info("%s closed", session)
        with contextlib.suppress(StorageError):  # the next start would find it closed, and try again
            await self.runtime.database.write(tables.remove, session.place, self.runtime.clock.now())

    async def recover(self, owns: Callable[[int], bool]) -> list[StoredTable]:
        """Load the tables of the servers that are ours, with their clocks stopped. Gives those that cannot be read."""
        self._houses = await self.runtime.database.read(servers.houses)
        found = await self.runtime.database.read(tables.load_all, owns)
        unreadable = [stored for stored in found if await self._restore(stored) is None]
        log.info("Recovered %d tables", len(found) - len(unreadable))
        return unreadable

    async def _adopt_unseen(self, place: Place) -> None:
        """A table whose opening seemed to fail, but was saved, holds its channel and perhaps a stake."""
        if self.in_channel(place.guild_id, place.channel_id):
            return
        stored = await self.runtime.database.read(tables.in_channel, place.channel_id)
        if stored and (session := await self._restore(stored)):
            session.resume()
            self._audience.changed(session)

    def _look_again_later(self, place: Place) -> None:
        async def look() -> None:
            try:
                async with self._lock(place.guild_id):
                    await self._adopt_unseen(place)
            except (StorageError, Refusal):
                self._look_again_later(place)

        self.runtime.clock.call_later(RETRY_SECONDS, lambda: self.runtime.tasks.spawn(look()))

    async def _restore(self, stored: StoredTable) -> Session | None:
        place, now = stored.place, self.runtime.clock.now()
        if stored.table is None:
            log.error("server=%d table=%d cannot be read, so it is refunded and closed", place.guild_id, place.table_id)
            await self.runtime.database.write(tables.remove, place, now)
            return None
        session = Session(self.runtime, self._audience, place, restart_clock(stored.table, now), stored.version)
        session.message_id, session.nudge_id = stored.message_id, stored.nudge_id
        self._sessions.setdefault(place.guild_id, {})[place.table_id] = session
        return session
