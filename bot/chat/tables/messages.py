"""The tables as Discord sees them. It gives each session a publisher, and hears of changes that no press made."""

import contextlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

import discord

from bot import locales
from bot.chat.failures import FAILURES, diagnose, reconnecting
from bot.chat.reply import Reply
from bot.chat.tables.layout.message import notice_message
from bot.chat.tables.nudges import Nudges
from bot.chat.tables.publisher import Publisher
from bot.chat.throttle import Pacer
from bot.db.database import StorageError
from bot.runtime.runtime import Runtime
from bot.tables.changes import Place
from bot.tables.session import Session
from domain.refusal import Refusal
from domain.table.commands import Abandon, Command
from domain.table.state import Wait

if TYPE_CHECKING:
    from bot.chat.client import Holecard


class TableMessages:
    def __init__(self, bot: "Holecard", runtime: Runtime, share: float) -> None:
        self.bot = bot
        self.clock, self.tasks = runtime.clock, runtime.tasks
        self.pacer = Pacer(runtime.clock, share)
        self._publishers: dict[Session, Publisher] = {}
        self._nudges = Nudges(self)

    def publisher(self, session: Session) -> Publisher:
        if session not in self._publishers:
            self._publishers[session] = Publisher(self, session)
        return self._publishers[session]

    async def press(self, reply: Reply, session: Session, command: Command) -> None:
        """The path of a press: commit, and only then show."""
        try:
            await session.play(command, reply.interaction.id)
        except Refusal:
            # The press may have been made on a message that had fallen behind.
            if (publisher := self.publisher(session)).blocked:
                await publisher.show_press(reply)
            publisher.redraw()
            raise
        self._nudges.tidy(session)
        await self.publisher(session).show_press(reply)

    def changed(self, session: Session) -> None:
        self._nudges.tidy(session)
        self.publisher(session).redraw()

    def stalling(self, session: Session) -> None:
        if self.bot.casino.house(session.place.guild_id).nudges and not self.publisher(session).blocked:
            self.tasks.spawn(self._nudges.send(session))

    def lost(self, session: Session) -> None:
        self._nudges.tidy(session)
        self.tasks.spawn(self.announce_loss(session.place, session.message_id))
        self.tasks.spawn(self.retire(session))

    async def announce_loss(self, place: Place, message_id: int | None) -> None:
        if message_id:
            t = self.language(place)
            text = t("This table could not be restored, so it is closed. Every stake was handed back.")
            message, notice = self.channel(place).get_partial_message(message_id), notice_message(text)
            await self.pacer.wait()
            try:
                await reconnecting(
                    lambda: message.edit(view=notice, allowed_mentions=discord.AllowedMentions.none()), _about(place)
                )
            except FAILURES as error:
                diagnose(error, _about(place))

    async def retire(self, session: Session) -> None:
        self._nudges.tidy(session)
        self._publishers.pop(session, None)
        await self.bot.casino.retire(session)

    async def abandon(self, session: Session) -> None:
        """Settle and close a table that nobody can see any more."""
        with contextlib.suppress(Refusal, StorageError):  # closed already, or left to its clock
            await session.play(Abandon())
        if not session.is_open:
            await self.retire(session)

    async def redraw_all(self, sessions: Iterable[Session]) -> None:
        """After downtime: running clocks first, and slowly enough to leave room for other calls."""
        for session in sorted(sessions, key=is_idle):
            if session.is_open or session in self.bot.casino.sessions(session.place.guild_id):
                self.changed(session)
                await self.clock.sleep(1.5 * self.pacer.interval)

    def channel(self, place: Place) -> discord.PartialMessageable:
        return self.bot.get_partial_messageable(place.channel_id, guild_id=place.guild_id)

    def language(self, place: Place) -> locales.Language:
        return locales.choose(self.bot.casino.house(place.guild_id).language, place.locale)

    def delete(self, place: Place, message_id: int) -> None:
        async def delete() -> None:
            await self.pacer.wait()
            with contextlib.suppress(*FAILURES):  # a leftover message does no harm
                await reconnecting(self.channel(place).get_partial_message(message_id).delete, _about(place))

        self.tasks.spawn(delete())


def _about(place: Place) -> str:
    return f"server={place.guild_id} channel={place.channel_id} table={place.table_id}"


def is_idle(session: Session) -> bool:
    """Whether the table shows no countdown."""
    return session.table.clock is not None and session.table.clock.waits_for is Wait.IDLE
