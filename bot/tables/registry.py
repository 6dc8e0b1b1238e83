"""Every table that this process runs: opening them, finding them, and bringing them back after a restart."""

import contextlib
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.db.database import Transaction
from bot.db.group_commit import GroupCommit
from bot.errors import StorageError
from bot.ledger.members import Member
from bot.ledger.store import accounts, ledger
from bot.runtime import metrics
from bot.runtime.locks import LockEach
from bot.runtime.runtime import Runtime
from bot.servers.servers import Servers
from bot.tables.changes import Change, MessageIds, Place
from bot.tables.news import Changed, Lost, News, Restored, Stalling
from bot.tables.session import RETRY_SECONDS, Session
from bot.tables.store import history, saving, tables
from bot.tables.store.edits import TableEdits
from bot.tables.store.tables import StoredTable
from domain.amounts import MAX_BET, Share
from domain.fairness.records import ShoeRecord
from domain.game.wagers import Kind
from domain.ids import AccountId, ChannelId, InteractionId, MemberId, ServerId, TableId
from domain.refusal import Refusal
from domain.table import Context, open_heat, open_table, restart_clock
from domain.table.betting import back, place_bet
from domain.table.chips import Balances
from domain.table.commands import Back, Bet, Join, Leave, Repeat, Sit
from domain.table.events import Event
from domain.table.flow import table_closed
from domain.table.lobby import open_lobby
from domain.table.opening import solo_terms
from domain.table.seating import NoSeat
from domain.table.state import Heat, Player, Table, Terms
from domain.table.transition import Transition

log = logging.getLogger(__name__)

T = TypeVar("T")

TABLES_A_SERVER = 100


class ChannelTaken(Exception):
    """The channel has an open table."""


class Tables:
    def __init__(self, runtime: Runtime, servers: Servers) -> None:
        self.runtime = runtime
        # A table has one change in the queue at most, so the queue is bounded by the number of tables.
        self.commits = GroupCommit[Change, Balances](runtime.database, saving.save, metrics.COMMIT_TIME.observe)
        self._servers = servers
        self._subscribers: list[Callable[[News], None]] = []
        self._sessions: dict[int, dict[int, Session]] = {}  # by server, then by table
        self._locks = LockEach[ServerId]()
        self._solo_locks = LockEach[tuple[ServerId, MemberId]]()
        metrics.OPEN_TABLES.set_function(lambda: sum(session.is_open for session in self.sessions()))

    def subscribe(self, subscriber: Callable[[News], None]) -> None:
        self._subscribers.append(subscriber)

    def changed(self, session: Session, events: Sequence[Event] = (), request: InteractionId | None = None) -> None:
        self._publish(Changed(session, events, request))

    def stalling(self, session: Session) -> None:
        self._publish(Stalling(session))

    def lost(self, session: Session) -> None:
        self._publish(Lost(session))

    def _publish(self, news: News) -> None:
        for subscriber in self._subscribers:
            try:
                subscriber(news)
            except Exception:  # the change is saved, and must not be reported to its player as failed
                log.exception("%s A subscriber failed", news.session)

    def sessions(self, guild_id: ServerId | None = None) -> Iterator[Session]:
        for server in list(self._sessions.values()) if guild_id is None else [self._sessions.get(guild_id, {})]:
            yield from list(server.values())

    def in_channel(self, guild_id: ServerId, channel_id: ChannelId) -> Session | None:
        """The table that holds the channel, which a solo table does not."""
        return next((session for session in self.public(guild_id) if session.place.channel_id == channel_id), None)

    def public(self, guild_id: ServerId) -> list[Session]:
        return [session for session in self.sessions(guild_id) if session.is_open and not session.table.terms.solo]

    def solo_of(self, guild_id: ServerId, member: MemberId) -> Session | None:
        return next((s for s in self.sessions(guild_id) if s.table.terms.solo_member == member and s.is_open), None)

    def by_id(self, guild_id: ServerId, channel_id: ChannelId, table_id: TableId) -> Session:
        """The table that a button names. It must be in the channel of the press, unless it follows its one player."""
        session = self._sessions.get(guild_id, {}).get(table_id)
        if session is None or not (session.place.channel_id == channel_id or session.table.terms.solo):
            raise table_closed()
        return session

    def context(self, place: Place, balances: Balances) -> Context:
        return replace(self.runtime.context(), balances=balances, reveal=self._servers.settings(place.guild_id).reveal)

    async def open(
        self,
        place: Place,
        terms: Terms,
        opener: MemberId,
        lobby: Heat | None = None,
        first_bet: Bet | Sit | None = None,
    ) -> Session:
        """With `first_bet`, the table opens only if the bet is taken. Raises ChannelTaken."""
        context = self.runtime.context()
        table = open_lobby(terms, opener, lobby, context) if lobby else open_table(terms, opener, context)
        async with self._locks[place.guild_id]:
            await self._require_free_channel(place)
            if refusal := self.objection_to_another(place.guild_id):
                raise refusal
            return await self._add(place, table, first_bet, InteractionId(place.table_id))

    def objection_to_another(self, guild_id: ServerId) -> Refusal | None:
        if len(self.public(guild_id)) < TABLES_A_SERVER:
            return None
        return Refusal("This server has {most} tables open, which is the limit.", most=TABLES_A_SERVER)

    async def play_solo(self, place: Place, member: Member, rules: str | None, amount: int | Share | None) -> Session:
        """The member's solo table, opened if need be, with `amount` dealt. A hand in play is left as it is."""
        terms = solo_terms(self._servers.settings(place.guild_id).table_terms(rules), member.user_id)
        request = InteractionId(place.table_id)
        async with self._solo_locks[place.guild_id, member.user_id]:
            if self.solo_of(place.guild_id, member.user_id) is None:
                await self._adopt(await self.runtime.database.read(tables.solo_of, place.guild_id, member.user_id))
            session = self.solo_of(place.guild_id, member.user_id)
            if session and session.table.live_round:
                return session
            if session and (rules is None or terms.rules == session.table.terms.rules):
                if amount is not None:
                    await session.play(await self.make_bet(session.table, member, amount), request)
                return session
            table = open_table(terms, member.user_id, self.runtime.context())
            first = await (self.make_sit(member) if amount is None else self.make_bet(table, member, amount))
            if session:
                await session.play(Leave(member.user_id))
            return await self._add(place, table, first, request)

    async def open_heat(self, place: Place, terms: Terms, heat: Heat, players: Sequence[Player]) -> Session:
        """A tournament's table, which the server's limit on tables does not hold up. Raises ChannelTaken."""
        async with self._locks[place.guild_id]:
            await self._require_free_channel(place)
            session = await self._add(place, open_heat(terms, heat, players, self.runtime.context()), None, None)
        session.resume()
        return session

    async def _require_free_channel(self, place: Place) -> None:
        if self.in_channel(place.guild_id, place.channel_id) is None:
            await self._adopt(await self.runtime.database.read(tables.in_channel, place.channel_id))
        if self.in_channel(place.guild_id, place.channel_id):
            raise ChannelTaken

    async def _add(
        self, place: Place, table: Table, first_bet: Bet | Sit | None, request: InteractionId | None
    ) -> Session:
        session = Session(self, place, table)
        try:
            await session.play(first_bet, request)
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
        amount: int | Share | Repeat,
        typed_name: str | None = None,
        for_round: int | None = None,
        side: Mapping[Kind, int] | None = None,
    ) -> Bet:
        """The command for a bet, with the member's account looked up unless their seat already names it."""
        settings = self._servers.settings(member.guild_id)
        seat = table.seat_of(member.user_id) if table else None
        name = typed_name if settings.typed_names else None
        bet = Bet(seat.player if seat else _newcomer(member), amount, 0, dict(side or {}), name, for_round)
        if seat and not isinstance(amount, Share):
            return bet
        if seat is None:  # tried out first, so that a newcomer whose bet is refused is not given an account
            context = self.runtime.context()
            trial = Transition(table or open_table(settings.table_terms(), member.user_id, context), context)
            try:
                place_bet(trial, replace(bet, free=MAX_BET))
            except NoSeat as turned_away:
                turned_away.amount = amount if isinstance(amount, int) else None
                raise
        player, free = await self._player(member)
        return replace(bet, player=player, free=free)

    async def make_back(
        self, table: Table, member: Member, backed: MemberId, amount: int | Share, *, follows: bool
    ) -> Back:
        """As `make_bet`, for a bet behind a player."""
        command = Back(_newcomer(member), backed, amount, follows)
        back(Transition(table, self.runtime.context()), command)
        backer, free = await self._player(member)
        return replace(command, backer=backer, free=free)

    async def make_sit(self, member: Member) -> Sit:
        player, _ = await self._player(member)
        return Sit(player)

    async def make_join(self, member: Member) -> Join:
        player, _ = await self._player(member)
        return Join(player)

    async def _player(self, member: Member) -> tuple[Player, int]:
        now = self.runtime.clock.now()
        account = await self.runtime.database.write(accounts.open_account, member, now)
        if account.break_until > now:
            raise ledger.on_a_break(account.break_until)
        return Player(member.user_id, account.id, member.name), account.balance

    async def change_across(
        self, guild_id: ServerId, interaction_id: InteractionId, change: Callable[[Transaction, TableEdits], T]
    ) -> T:
        """One transaction that may change any of a server's tables, as a reset, a break or an erasure does."""
        edits = TableEdits(self.runtime.context)
        try:
            result = await self.runtime.write_once(interaction_id, lambda db: change(db, edits))
        except StorageError as error:
            if error.uncertain:
                await self._catch_up(guild_id, {})
            raise
        await self._catch_up(guild_id, edits.events)
        return result

    async def _catch_up(self, guild_id: ServerId, events: Mapping[TableId, Sequence[Event]]) -> None:
        with contextlib.suppress(StorageError):  # their next command would find out anyway
            stored = await self.runtime.database.read(tables.versions, list(self._sessions.get(guild_id, ())))
            for session in self.sessions(guild_id):
                table_id = session.place.table_id
                if table_id in events or stored.get(table_id, 0) > session.version:
                    await session.reload(events.get(table_id, ()))

    def recount(self, *members: Member) -> None:
        """Show the new balances of seated players. Double and Split light up, or go out, with them."""
        users = {member.user_id for member in members}
        for session in self.sessions(members[0].guild_id):
            if not session.table.heat and any(seat.player.member in users for seat in session.table.seats):
                self.runtime.tasks.spawn(session.recount())

    async def save_message_ids(self, table_id: TableId, messages: MessageIds) -> None:
        with contextlib.suppress(StorageError):  # the next press names the table's message again
            await self.runtime.database.write(tables.note_messages, table_id, messages)

    async def retired_shoe(
        self, guild_id: ServerId, channel_id: ChannelId, prefix: str | None, asker: MemberId | None = None
    ) -> ShoeRecord | None:
        return await self.runtime.database.read(history.retired_shoe, guild_id, channel_id, prefix, asker)

    def pause(self) -> None:
        for session in self.sessions():
            session.pause()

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

    async def recover(self) -> list[tuple[Place, MessageIds]]:
        """Load the tables of the servers that are ours, with their clocks stopped. Gives those that cannot be read."""
        found = await self.runtime.database.read(tables.recover, self.runtime.shards.owns)
        unreadable = [(stored.place, stored.messages) for stored in found if await self._restore(stored) is None]
        log.info("Recovered %d tables", len(found) - len(unreadable))
        return unreadable

    async def _adopt(self, stored: StoredTable | None) -> None:
        """A table whose opening seemed to fail, but was saved, holds its place and perhaps a stake."""
        if stored and (session := await self._restore(stored)) and session.resume():
            self.changed(session)

    def _look_again_later(self, place: Place) -> None:
        async def look() -> None:
            try:
                await self._adopt(await self.runtime.database.write(tables.load, place.table_id))
            except StorageError:
                self._look_again_later(place)

        self.runtime.clock.call_later(RETRY_SECONDS, lambda: self.runtime.tasks.spawn(look()))

    async def _restore(self, stored: StoredTable) -> Session | None:
        place, now = stored.place, self.runtime.clock.now()
        if stored.table is None:
            log.error("server=%d table=%d cannot be read, so it is refunded and closed", place.guild_id, place.table_id)
            await self.runtime.database.write(tables.set_aside, place, now)
            return None
        if known := self._sessions.get(place.guild_id, {}).get(place.table_id):
            return known
        session = Session(self, place, restart_clock(stored.table, now), stored.version, stored.balances)
        self._sessions.setdefault(place.guild_id, {})[place.table_id] = session
        self._publish(Restored(session, stored.messages))
        return session


def _newcomer(member: Member) -> Player:
    """The member before their account has been looked up. No account has this ID."""
    return Player(member.user_id, AccountId(-1), member.name)
