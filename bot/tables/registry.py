"""Every table that this process runs: opening them, finding them, publishing their changes, and recovery."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot.casinos.casinos import Casinos
from bot.db.database import Transaction
from bot.db.group_commit import GroupCommit
from bot.errors import StorageError
from bot.ledger.postings import BalanceChanged
from bot.runtime import metrics
from bot.runtime.background import Debounce, deferred
from bot.runtime.limits import LockEach
from bot.runtime.runtime import Runtime
from bot.tables.changes import MessageIds, Place, TableChange
from bot.tables.session import EVERY_FEW_SECONDS, RETRY_SECONDS, Session
from bot.tables.store import history, saving, tables
from bot.tables.store.edits import TableEdits
from bot.tables.store.tables import StoredTable
from domain.fairness.records import ShoeRecord
from domain.ids import AccountId, CasinoId, ChannelId, InteractionId, MemberId, TableId
from domain.refusal import Refusal
from domain.table import Context, open_heat, open_table, restart_clock
from domain.table.commands import Abandon, Bet, Close, Sit
from domain.table.events import Event
from domain.table.flow import table_closed
from domain.table.state import Heat, Player, Terms
from domain.table.transition import Balances


class Changed(NamedTuple):
    """A change is on the disk, or what the table should show is different for another reason."""

    session: Session
    events: Sequence[Event]
    request: InteractionId | None
    """The interaction that caused it, if one did."""


class Stalling(NamedTuple):
    """Half of a turn has gone by."""

    session: Session


class Restored(NamedTuple):
    """The table has been read back from the disk, with the messages that showed it."""

    session: Session
    messages: MessageIds


class Lost(NamedTuple):
    """The table cannot be read or played on. Its stakes have been handed back, and it is no more."""

    session: Session


class Retired(NamedTuple):
    """The table is closed, and has been forgotten. Nothing more is published about it."""

    session: Session


TableUpdate = Changed | Stalling | Restored | Lost | Retired


log = logging.getLogger(__name__)

T = TypeVar("T")

TABLES_A_SERVER, TABLES_A_MEMBER = 100, 5


class ChannelTaken(Exception):
    """The channel has an open table."""


def _every(_: CasinoId) -> bool:
    return True


class Tables:
    def __init__(self, runtime: Runtime, casinos: Casinos) -> None:
        self.runtime = runtime
        # A table has one change in the queue at most, so the queue is bounded by the number of tables.
        self.commits = GroupCommit[TableChange, Balances](runtime.database, saving.save, metrics.COMMIT_TIME.observe)
        self._casinos = casinos
        self._subscribers: list[Callable[[TableUpdate], None]] = []
        self._sessions: dict[CasinoId, dict[TableId, Session]] = {}
        self._locks = LockEach[CasinoId](runtime.database.breaker)
        runtime.database.subscribe(BalanceChanged, self._show_balances)
        metrics.OPEN_TABLES.set_function(lambda: sum(session.is_open for session in self.sessions()))

    def subscribe(self, subscriber: Callable[[TableUpdate], None]) -> None:
        """A subscriber must not block."""
        self._subscribers.append(subscriber)

    def changed(self, session: Session, events: Sequence[Event] = (), request: InteractionId | None = None) -> None:
        self._publish(Changed(session, events, request))

    def stalling(self, session: Session) -> None:
        self._publish(Stalling(session))

    def lost(self, session: Session) -> None:
        self._publish(Lost(session))
        self.runtime.tasks.spawn(self.retire(session))

    def _publish(self, update: TableUpdate) -> None:
        for subscriber in self._subscribers:
            try:
                subscriber(update)
            except Exception:  # the change is saved, and must not be reported to its player as failed
                log.exception("%s A subscriber failed", update.session)

    def sessions(self, casino_id: CasinoId | None = None) -> Iterator[Session]:
        for server in list(self._sessions.values()) if casino_id is None else [self._sessions.get(casino_id, {})]:
            yield from list(server.values())

    def in_channel(self, casino_id: CasinoId, channel_id: ChannelId) -> Session | None:
        """The table that holds the channel, which a solo table does not."""
        return next((session for session in self.public(casino_id) if session.place.channel_id == channel_id), None)

    def public(self, casino_id: CasinoId) -> list[Session]:
        return [session for session in self.sessions(casino_id) if session.is_open and not session.is_private]

    def find(self, casino_id: CasinoId, table_id: TableId | None) -> Session | None:
        return self._sessions.get(casino_id, {}).get(table_id) if table_id else None

    def solo_of(self, casino_id: CasinoId, member: MemberId) -> Session | None:
        return next((one for one in self.sessions(casino_id) if one.terms.solo_member == member and one.is_open), None)

    def by_id(self, casino_id: CasinoId, channel_id: ChannelId, table_id: TableId) -> Session:
        """The table that a button names. It must be in the channel of the press, unless it follows its one player."""
        session = self.find(casino_id, table_id)
        if session is None or not (session.place.channel_id == channel_id or session.is_private):
            raise table_closed()
        return session

    def context(self, place: Place, balances: Balances) -> Context:
        return replace(self.runtime.context(), balances=balances, reveal=self._casinos.settings(place.casino_id).reveal)

    async def open(self, place: Place, terms: Terms, opener: MemberId, first_bet: Bet | Sit | None = None) -> Session:
        """With `first_bet`, the table opens only if the bet is taken. Raises ChannelTaken."""
        session = self.draft(place, terms, opener)
        async with self._locks[place.casino_id]:
            await self._require_free_channel(place)
            if refusal := self.objection_to_another(place.casino_id, opener):
                raise refusal
            return await self.add(session, first_bet, InteractionId(place.table_id))

    def objection_to_another(self, casino_id: CasinoId, opener: MemberId) -> Refusal | None:
        open_tables = self.public(casino_id)
        if sum(session.opener == opener for session in open_tables) >= TABLES_A_MEMBER:
            return Refusal("You have {most} tables open, which is the limit. Close one first.", most=TABLES_A_MEMBER)
        if len(open_tables) >= TABLES_A_SERVER:
            return Refusal(
                "This server has {most} tables open, which is the limit. Moderators: /casino tables lists them.",
                most=TABLES_A_SERVER,
            )
        return None

    async def open_heat(self, place: Place, terms: Terms, heat: Heat, players: Sequence[Player]) -> Session:
        """A tournament's table, which the server's limit on tables does not hold up. Raises ChannelTaken."""
        async with self._locks[place.casino_id]:
            await self._require_free_channel(place)
            session = Session(self, place, open_heat(terms, heat, players, self.runtime.context()))
            await self.add(session, None, None)
        session.resume()
        return session

    async def _require_free_channel(self, place: Place) -> None:
        if self.in_channel(place.casino_id, place.channel_id) is None:
            await self.adopt(await self.runtime.database.read(tables.in_channel, place.channel_id))
        if self.in_channel(place.casino_id, place.channel_id):
            raise ChannelTaken

    def draft(self, place: Place, terms: Terms, opener: MemberId) -> Session:
        """A table that is not open yet, on which a first bet can be rehearsed."""
        return Session(self, place, open_table(terms, opener, self.runtime.context()))

    async def add(self, session: Session, first_bet: Bet | Sit | None, request: InteractionId | None) -> Session:
        """Save a new table and run it. The caller has made sure that it may open."""
        place = session.place
        try:
            await session.play(first_bet, request)
        except StorageError:
            self._look_again_later(place)
            raise
        self._sessions.setdefault(place.casino_id, {})[place.table_id] = session
        log.info("%s opened", session)
        return session

    async def change_across(
        self, casino_id: CasinoId, interaction_id: InteractionId, change: Callable[[Transaction, TableEdits], T]
    ) -> T:
        """One transaction that may change any of a server's tables, as a reset, a break or an erasure does."""

        def attempt(db: Transaction) -> tuple[T, TableEdits]:
            edits = TableEdits(self.runtime.context)  # afresh, or an attempt that was undone would leave its events
            return change(db, edits), edits

        try:
            result, edits = await self.runtime.write_once(interaction_id, attempt)
        except StorageError as error:
            if error.uncertain:
                await self._catch_up(casino_id, {})
            raise
        for changed in {casino_id, *edits.casinos}:  # a break reaches the member's chats too
            await self._catch_up(changed, edits.events)
        return result

    async def _catch_up(self, casino_id: CasinoId, events: Mapping[TableId, Sequence[Event]]) -> None:
        with deferred(f"server={casino_id} Catching up"):  # their next command would find out anyway
            stored = await self.runtime.database.read(tables.versions, list(self._sessions.get(casino_id, ())))
            for session in self.sessions(casino_id):
                table_id = session.place.table_id
                if table_id in events or stored.get(table_id, 0) > session.version:
                    await session.reload(events.get(table_id, ()))

    def _show_balances(self, changes: set[BalanceChanged]) -> None:
        """A table knows what its own commits did to balances, so it is told only of the rest."""
        changed_at = defaultdict[AccountId, set[TableId | None]](set)
        for change in changes:
            changed_at[change.account_id].add(change.table_id)
        for casino_id in {change.casino_id for change in changes}:
            for session in self.sessions(casino_id):
                for account in session.accounts_shown & changed_at.keys():
                    if changed_at[account] != {session.place.table_id}:
                        session.reread_balances()

    def reveal_elsewhere(self, session: Session, accounts: Collection[AccountId]) -> float:
        """The seconds until every other table has shown what it paid these accounts."""
        others = (other for other in self.sessions(session.place.casino_id) if other is not session)
        revealing = (other for other in others if other.reveal_left())
        paying = (other for other in revealing if not other.accounts_at_stake.isdisjoint(accounts))
        return max((other.reveal_left() for other in paying), default=0)

    def reveal_watched(self, casino_id: CasinoId, channel_id: ChannelId, member: MemberId) -> float:
        """The seconds until the dealer has finished at the channel's table, and wherever the member has a stake."""
        revealing = (session for session in self.sessions(casino_id) if session.reveal_left())
        return max((one.reveal_left() for one in revealing if _is_watched(one, channel_id, member)), default=0)

    async def save_message_ids(self, table_id: TableId, messages: MessageIds) -> None:
        with deferred(f"table={table_id} Noting its messages"):  # the next press names the table's message again
            await self.runtime.database.write(tables.note_messages, table_id, messages)

    async def retired_shoe(
        self, casino_id: CasinoId, channel_id: ChannelId, prefix: str | None, asker: MemberId | None = None
    ) -> ShoeRecord | None:
        return await self.runtime.database.read(history.retired_shoe, casino_id, channel_id, prefix, asker)

    def pause(self, which: Callable[[CasinoId], bool] = _every) -> None:
        """Stop the clocks of the casinos whose presses cannot reach us."""
        for session in self.sessions():
            if which(session.place.casino_id):
                session.pause()

    def resume(self, which: Callable[[CasinoId], bool] = _every) -> list[Session]:
        """Start their clocks afresh. Gives the tables that had been paused, whose countdowns have now moved."""
        return [session for session in self.sessions() if which(session.place.casino_id) and session.resume()]

    async def abandon(self, session: Session) -> None:
        """Settle, close and retire a table that nobody can see any more."""
        if session.is_open:
            with deferred(f"{session} Abandoning it"):  # its clock would end it in time
                await session.play(Abandon())
        if not session.is_open:
            await self.retire(session)

    async def wind_up(self, session: Session) -> None:
        """Close, after its round, a table that can be shown only in answer to presses."""
        if session.is_open:
            with deferred(f"{session} Closing it"):
                await session.play(Close(None, moderator=True))

    async def retire(self, session: Session) -> None:
        """Forget a closed table, whose message has said so or never can."""
        casino = self._sessions.get(session.place.casino_id, {})
        if casino.pop(session.place.table_id, None) is None:
            return
        if not casino:
            del self._sessions[session.place.casino_id]
        session.pause()
        log.info("%s closed", session)
        self._publish(Retired(session))
        with deferred(f"{session} Removing it"):  # the next start would find it closed, and try again
            await self.runtime.database.write(tables.remove, session.place, self.runtime.clock.now())
        if not session.is_private:
            await self.runtime.chat.archive_thread(session.place.channel_id)

    async def recover(self) -> list[tuple[Place, MessageIds]]:
        """Load the tables of the casinos that are ours, with their clocks paused. Gives those that cannot be read."""
        found = await self.runtime.database.read(tables.recover, self.runtime.shards.owns)
        unreadable = [(stored.place, stored.messages) for stored in found if await self._restore(stored) is None]
        log.info("Recovered %d tables", len(found) - len(unreadable))
        return unreadable

    async def adopt(self, stored: StoredTable | None) -> None:
        """A table whose opening seemed to fail, but was saved, holds its place and perhaps a stake."""
        if stored and (session := await self._restore(stored)) and session.resume():
            self.changed(session)

    def _look_again_later(self, place: Place) -> None:
        async def look() -> None:
            await self.adopt(await self.runtime.database.write(tables.load, place.table_id))

        looking = Debounce(self.runtime, f"table={place.table_id} Looking for it", look, EVERY_FEW_SECONDS)
        self.runtime.clock.call_later(RETRY_SECONDS, looking.ask)

    async def _restore(self, stored: StoredTable) -> Session | None:
        place, now = stored.place, self.runtime.clock.now()
        if stored.table is None:
            log.error(
                "server=%d table=%d cannot be read, so it is refunded and closed", place.casino_id, place.table_id
            )
            await self.runtime.database.write(tables.set_aside, place, now)
            return None
        if known := self.find(place.casino_id, place.table_id):
            return known
        session = Session(self, place, restart_clock(stored.table, now), stored.version, stored.balances)
        self._sessions.setdefault(place.casino_id, {})[place.table_id] = session
        self._publish(Restored(session, stored.messages))
        return session


def _is_watched(session: Session, channel_id: ChannelId, member: MemberId) -> bool:
    if session.place.channel_id == channel_id and not session.is_private:
        return True
    return session.name_with_a_stake(member) is not None
