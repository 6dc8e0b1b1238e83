"""The tables as Discord sees them. It hears of every change, and gives each table a publisher to show it."""

import contextlib
from collections.abc import Awaitable, Iterable, Iterator, Sequence
from typing import Protocol, cast

from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, diagnose, reconnecting
from bot.chat.layout.components import NO_MENTIONS
from bot.chat.reply import Reply
from bot.chat.tables.composer import Painter
from bot.chat.tables.double_taps import DoubleTaps
from bot.chat.tables.layout.message import notice_message
from bot.chat.tables.location import Location
from bot.chat.tables.publisher import PrivatePublisher, Publisher
from bot.runtime.workers import Worker
from bot.tables.changes import MessageIds, Place
from bot.tables.session import Session
from bot.tables.updates import Changed, Lost, Restored, Retired, Stalling, TableUpdate
from domain.ids import InteractionId
from domain.refusal import Refusal
from domain.table.events import Event, RoundSettled, Unseated
from domain.table.state import Phase

BUSY_PRESSES = 16
"""With this many presses waiting at once, the process is falling behind, and leaves out reveals and pictures."""


class TableMessages:
    def __init__(self, bot: BaseClient) -> None:
        self._bot, self._app, self._tasks = bot, bot.app, bot.app.runtime.tasks
        self.double_taps = DoubleTaps(self._app.clock)
        self._painter = Painter(Worker(), self._is_busy)
        self._publishers: dict[Session, Publisher] = {}
        # The interactions whose own answer will be the table, and whether each has changed it yet.
        self._answering: dict[InteractionId, bool] = {}
        self._abandoning: set[Session] = set()
        self._app.tables.subscribe(self._hear)

    def of(self, session: Session) -> Publisher:
        return self._publishers.get(session) or self._add_publisher(session, MessageIds())

    def _add_publisher(self, session: Session, messages: MessageIds) -> Publisher:
        kind = PrivatePublisher if session.is_private else Publisher
        location = Location(self._bot, session.place, messages)
        self._publishers[session] = kind(location, session, self._painter, self._app.tables.retire)
        return self._publishers[session]

    def _is_busy(self) -> bool:
        return len(self._answering) >= BUSY_PRESSES

    def _hear(self, update: TableUpdate) -> None:
        match update:
            case Changed(session, events, request):
                if session not in self._abandoning:
                    self._stage(session, events)
                if request in self._answering:
                    self._answering[request] = True
                elif session not in self._abandoning:
                    self._redraw(session)
            case Stalling(session):
                publisher = self.of(session)
                if self._app.casinos.settings(session.place.casino_id).nudges and publisher.may_post:
                    self._tasks.spawn(publisher.nudges.send())
            case Restored(session, messages):
                self._add_publisher(session, messages)
            case Lost(session):
                self._tasks.spawn(self.announce_loss(session.place, self.of(session).location.message_id))
            case Retired(session):
                if gone := self._publishers.pop(session, None):
                    gone.nudges.tidy()

    def _stage(self, session: Session, events: Sequence[Event]) -> None:
        """Begin the reveal of a round that has been settled, and tell whoever has lost a seat once it is over."""
        publisher = self.of(session)
        if any(isinstance(event, RoundSettled) for event in events) and not (self._is_busy() or self._app.stopping):
            publisher.reveal.begin()
        if (unseated := [event for event in events if isinstance(event, Unseated)]) and publisher.may_post:
            ping = self._app.casinos.settings(session.place.casino_id).nudges
            publisher.reveal.afterwards(lambda: self._tasks.spawn(publisher.nudges.tell(unseated, ping=ping)))

    def skip_reveals(self) -> None:
        """Before a stop, so that no table is left without its result."""
        for publisher in list(self._publishers.values()):
            if publisher.reveal.frame is not None:
                publisher.reveal.skip()
                publisher.redraw()

    def _redraw(self, session: Session) -> None:
        publisher = self.of(session)
        publisher.nudges.tidy()
        publisher.redraw()

    async def press(self, reply: Reply, session: Session, handling: Awaitable[None]) -> None:
        """Handle a press on a table. If it changes the table, its answer is the redraw, so it costs one request."""
        self._answering[reply.id] = False
        try:
            await handling
        except Refusal:
            # The press may have been made on a message that had fallen behind.
            if (publisher := self.of(session)).waits_for_a_press:
                await publisher.show_press(reply)
            publisher.redraw()
            raise
        finally:
            changed = self._answering.pop(reply.id)
        if changed:
            publisher = self.of(session)
            publisher.nudges.tidy()
            await publisher.show_press(reply)

    async def open(self, reply: Reply, opening: Awaitable[Session]) -> None:
        """Answer a command with the table that it opens."""
        with self.answered_by_the_table(reply):
            session = await opening
        await self.of(session).show_afresh(reply)

    @contextlib.contextmanager
    def answered_by_the_table(self, reply: Reply) -> Iterator[None]:
        """What the command changes meanwhile is not drawn, because its own answer will show it."""
        self._answering[reply.id] = False
        try:
            yield
        finally:
            del self._answering[reply.id]

    async def announce_loss(self, place: Place, message_id: int | None) -> None:
        if message_id:
            location = Location(self._bot, place, MessageIds(message_id))
            t = location.language
            text = t("This table could not be restored, so it is closed. Every stake was handed back.")
            message, notice = location.channel.get_partial_message(message_id), notice_message(text)
            await self._bot.pacer.wait()
            try:
                await reconnecting(lambda: message.edit(view=notice, allowed_mentions=NO_MENTIONS), location)
            except FAILURES as error:
                diagnose(error, location)

    async def abandon(self, session: Session) -> None:
        """Settle and close a table that nobody can see any more, without trying to draw it."""
        self._abandoning.add(session)
        try:
            await self._app.tables.abandon(session)
        finally:
            self._abandoning.discard(session)

    async def redraw_all(self, sessions: Iterable[Session]) -> None:
        """After downtime: running clocks first, and slowly enough to leave room for other calls."""
        for session in sorted(sessions, key=is_idle):
            if session.is_open or session in self._app.tables.sessions(session.place.casino_id):
                self._redraw(session)
                if not session.is_private:  # those make no call with the bot's token
                    await self._app.clock.sleep(1.5 * self._bot.pacer.interval)


def is_idle(session: Session) -> bool:
    """Whether the table shows no countdown."""
    return session.view().phase is Phase.IDLE


class _Client(Protocol):
    tables: TableMessages


def table_messages(bot: BaseClient) -> TableMessages:
    """`Holecard.tables`, for the handlers, which that class imports."""
    return cast(_Client, bot).tables
