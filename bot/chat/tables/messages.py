"""The tables as Discord sees them. It hears of every change, and gives each table a message to show it."""

import contextlib
from collections.abc import Awaitable, Iterable, Iterator, Sequence
from typing import Protocol, cast

from cachetools import LRUCache

from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, diagnose, reconnecting
from bot.chat.reply import Reply
from bot.chat.tables.layout.message import notice_message
from bot.chat.tables.message import TableMessage
from bot.chat.tokens import Content
from bot.ledger.members import BadgeChanged
from bot.tables.changes import MessageIds, Place
from bot.tables.registry import Changed, Lost, Restored, Retired, Stalling, TableUpdate
from bot.tables.session import Session
from domain.badges import Feat
from domain.ids import CasinoId, InteractionId, MemberId, is_chat
from domain.refusal import Refusal
from domain.table.events import Event, RoundSettled, Unseated
from domain.table.state import Phase

BUSY_PRESSES = 16
"""With this many presses waiting at once, the process is falling behind, and leaves out reveals and pictures."""


class TableMessages:
    def __init__(self, bot: BaseClient) -> None:
        self._bot, self._app, self._tasks = bot, bot.app, bot.app.runtime.tasks
        self._messages: dict[Session, TableMessage] = {}
        # The interactions whose own answer will be the table, and whether each has changed it yet.
        self._answering: dict[InteractionId, bool] = {}
        self._unannounced = LRUCache[tuple[CasinoId, MemberId], Feat](1000)
        self._app.tables.subscribe(self._hear)
        self._app.shop.subscribe(self._hear_of_badge)

    def of(self, session: Session, ids: MessageIds = MessageIds()) -> TableMessage:  # noqa: B008
        if (message := self._messages.get(session)) is None:
            message = TableMessage(self._bot, session, ids, self._is_busy)
            if session.is_open or self._app.tables.find(session.place.casino_id, session.place.table_id):
                self._messages[session] = message
        return message

    def _is_busy(self) -> bool:
        return len(self._answering) >= BUSY_PRESSES

    def _hear(self, update: TableUpdate) -> None:
        session = update.session
        match update:
            case Changed(_, events, request):
                self._stage(self.of(session), events, is_answered=request in self._answering)
                if request in self._answering:
                    self._answering[request] = True
                else:
                    self.of(session).redraw_all()
            case Stalling():
                self.of(session).follow()
                if self._app.casinos.settings(session.place.casino_id).nudges:
                    self._tasks.spawn(self.of(session).nudges.send())
            case Restored(_, ids):
                self.of(session, ids)
            case Lost():
                self.of(session).finish()
                self._tasks.spawn(self.announce_loss(session.place, self.of(session).message_id))
            case Retired() if gone := self._messages.pop(session, None):
                gone.finish()
                gone.redraw_all()

    def _stage(self, message: TableMessage, events: Sequence[Event], *, is_answered: bool) -> None:
        """Begin the reveal of a round that has been settled, and tell whoever has lost a seat once it is over."""
        if any(isinstance(event, RoundSettled) for event in events):
            self._announce_badge(message)
            would_queue = not (is_answered or message.has_token) and self._bot.pacer.is_backed_up
            if not (self._is_busy() or would_queue or self._app.stopping):
                message.reveal.begin()
        if unseated := [event for event in events if isinstance(event, Unseated)]:
            ping = self._app.casinos.settings(message.casino_id).nudges
            message.reveal.afterwards(lambda: self._tasks.spawn(message.nudges.tell(unseated, ping=ping)))

    def _hear_of_badge(self, change: BadgeChanged) -> None:
        """One that is earned in a round is heard of just before that round's result. Any other waits for the next."""
        if change.earned:
            self._unannounced[change.casino_id, change.member] = change.earned

    def _announce_badge(self, message: TableMessage) -> None:
        session = message.session
        for casino_id, member in self._unannounced:
            if casino_id == message.casino_id and session.name_with_a_stake(member):
                message.earned = session.view().round_number, member, self._unannounced.pop((casino_id, member))
                return

    def skip_reveals(self) -> None:
        """Before a stop, so that no table is left without its result."""
        for message in list(self._messages.values()):
            if message.reveal.frame is not None:
                message.reveal.skip()
                message.redraw_all()

    async def press(self, reply: Reply, session: Session, handling: Awaitable[None]) -> None:
        """Handle a press on a table. If it changes the table, its answer is the redraw, so it costs one request."""
        message = self.of(session)
        message.learn_from(reply)
        self._answering[reply.id] = False
        try:
            await handling
        except Refusal:
            if message.waits_for_a_press:  # the press may have been made on a message that had fallen behind
                await message.answer_press(reply)
            raise
        else:
            if self._answering.pop(reply.id) and not reply.is_answered:
                await message.answer_press(reply)
        finally:
            self._answering.pop(reply.id, None)
            message.redraw_all()

    @contextlib.contextmanager
    def answered_by_the_table(self, reply: Reply) -> Iterator[None]:
        """What the command changes meanwhile is not drawn, because its own answer will show it."""
        self._answering[reply.id] = False
        try:
            yield
        finally:
            del self._answering[reply.id]

    async def show_afresh(self, reply: Reply, session: Session) -> None:
        message = self.of(session)
        message.learn_from(reply)
        await message.answer_afresh(reply)

    async def announce_loss(self, place: Place, message_id: int | None) -> None:
        if message_id and not is_chat(place.casino_id):
            t = self._bot.language_of(place.casino_id, place.locale)
            notice = Content(
                notice_message(t("This table could not be restored, so it is closed. Every stake was handed back."))
            )
            message = self._bot.get_partial_messageable(place.channel_id).get_partial_message(message_id)
            await self._bot.pacer.wait()
            try:
                await reconnecting(lambda: message.edit(**notice.fields("attachments")), place)
            except FAILURES as error:
                diagnose(error, place)

    async def abandon(self, session: Session) -> None:
        """Settle and close a table that nobody can see any more, without trying to draw it."""
        self.of(session).vanish()
        await self._app.tables.abandon(session)

    async def redraw_after_downtime(self, sessions: Iterable[Session]) -> None:
        """Running clocks first, and slowly enough to leave room for other calls."""
        for session in sorted(sessions, key=is_idle):
            if message := self._messages.get(session):
                message.redraw_all()
                if message.by_channel:
                    await self._app.clock.sleep(1.5 * self._bot.pacer.interval)


def is_idle(session: Session) -> bool:
    """Whether the table shows no countdown."""
    return session.view().phase is Phase.IDLE


class _Client(Protocol):
    tables: TableMessages


def table_messages(bot: BaseClient) -> TableMessages:
    """`Holecard.tables`, for the handlers, which that class imports."""
    return cast(_Client, bot).tables
