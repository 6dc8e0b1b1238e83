"""Keeps one table's message up to date: one request at a time, and always the newest saved state."""

import contextlib
import secrets
from collections.abc import Awaitable, Callable

import discord

from bot.chat.failures import FAILURES, Trouble, diagnose, reconnecting, with_token_timeout
from bot.chat.layout.components import NO_MENTIONS
from bot.chat.reply import Reply
from bot.chat.shortcuts import edit_pressed_message
from bot.chat.tables.composer import Composer, Painter, TableMessage
from bot.chat.tables.location import Location
from bot.chat.tables.nudges import Nudges
from bot.chat.tables.reveal import Reveal
from bot.chat.tables.tokens import Token
from bot.errors import StorageError
from bot.tables.session import Session
from domain.refusal import Refusal
from domain.table.commands import Abandon, Close, Command

ATTEMPTS = 5
_ON_THE_PRESSED_MESSAGE = (
    discord.InteractionResponseType.message_update,
    discord.InteractionResponseType.deferred_message_update,
)


class Publisher:
    """For a table in a channel, which the bot can also edit and post with its own token."""

    def __init__(
        self, location: Location, session: Session, painter: Painter, retire: Callable[[Session], Awaitable[None]]
    ) -> None:
        self.blocked = False
        """The bot has lost its permissions here, and can draw only in answer to a press."""
        self._bot, self._clock, self._tasks = location.bot, location.bot.app.clock, location.bot.app.runtime.tasks
        self.location, self.nudges = location, Nudges(location, session)
        self.reveal = Reveal(session, self._clock, self.redraw)
        self._session, self._retire, self._composer = session, retire, Composer(location, painter)
        self._drawn: tuple[int, int | None] | None = None
        self._forced = 0
        self._busy = False
        self._token: Token | None = None
        self._must_post = False
        self._nonce: str | None = None  # of a post that may have landed
        self._reposted = False

    @property
    def waits_for_a_press(self) -> bool:
        """Whether even a refused press should be used to bring the message up to date."""
        return self.blocked

    @property
    def may_post(self) -> bool:
        """Whether the bot can mention the table's players in its channel."""
        return not self.blocked

    def learn_from(self, reply: Reply) -> None:
        """What only an interaction tells the bot about the channel."""
        self._composer.may_attach = reply.interaction.app_permissions.attach_files
        self.location.note_last_message(getattr(reply.interaction.channel, "last_message_id", None))

    async def show_press(self, reply: Reply) -> None:
        """Answer an accepted press. Usually the answer itself is the redraw, and no other request is needed."""
        pressed = reply.interaction.message
        if pressed and pressed.flags.components_v2:  # the table, and not a private menu
            self._recognise(pressed.id)
        self.learn_from(reply)
        self._reposted = False
        self._must_post = not self.blocked and (self._must_post or self._should_move(on_a_press=True))
        if self._is_on_the_table(reply) and not (self._busy or self._must_post) and reply.take_first_response():
            self._busy = True
            try:
                revision, message = self._revision, await self._compose(reply.ready_by)
                await with_token_timeout(
                    lambda: edit_pressed_message(reply.response, message.view, message.files()), reply
                )
                self._drawn, self._token = revision, Token(reply)
            except FAILURES as error:
                diagnose(error, self._session)
            finally:
                self._busy = False
        else:
            await reply.acknowledge()
            # The table may have moved meanwhile.
            if reply.response.type in _ON_THE_PRESSED_MESSAGE and self._is_on_the_table(reply):
                self._token = Token(reply)
        self.redraw()

    async def show_afresh(self, reply: Reply) -> None:
        """Answer a slash command with the table, which leaves any message that it had."""
        self.learn_from(reply)
        if self._busy or not reply.take_first_response():
            self._must_post = True
            self.redraw()
            await reply.private(reply.t("Done."))
            return
        self._busy = True
        try:
            revision = self._revision
            await self._move_to(await self._respond_with_table(reply))
            self._drawn, self._token = revision, Token(reply)
        except FAILURES as error:
            diagnose(error, self._session)
            self._must_post = True
        finally:
            self._busy = False
        self.redraw()

    async def _respond_with_table(self, reply: Reply, *, private: bool = False) -> int:
        message = await self._compose(reply.ready_by)
        try:
            response = await with_token_timeout(
                lambda: reply.response.send_message(
                    view=message.view, files=message.files(), allowed_mentions=NO_MENTIONS, ephemeral=private
                ),
                self._session,
            )
            if response.message_id:
                return response.message_id
        except FAILURES as error:
            diagnose(error, self._session)  # it may have landed all the same
        return (await reconnecting(reply.interaction.original_response, self._session)).id

    def redraw(self, *, even_if_current: bool = False) -> None:
        if even_if_current:
            self._forced += 1
        if not self._busy and (self._is_behind() or not self._session.is_open):
            self._busy = True
            self._tasks.spawn(self._catch_up())

    @property
    def _revision(self) -> tuple[int, int | None]:
        """Forced redraws count too, so that one asked for during a request is not taken as done by it.

        During the reveal only its steps count, which keeps it to four edits.
        """
        session, frame = self._session, self.reveal.frame
        return (session.revision + self._forced, None) if frame is None else (session.view().round_number, frame)

    def _is_behind(self) -> bool:
        return self._must_post or self._drawn != self._revision

    async def _catch_up(self) -> None:
        failures = 0
        try:
            while self._is_behind() and failures < ATTEMPTS and not self._is_out_of_reach():
                self._must_post = self._must_post or self._should_move(on_a_press=False)
                token = None if self._must_post else self._live_token
                if token is None:
                    self.reveal.skip()
                    await self._bot.pacer.wait()
                revision, message = self._revision, await self._compose()
                try:
                    if await self._send(message, token):
                        self._drawn = revision
                    failures = 0
                except FAILURES as error:
                    failures += 1
                    if not await self._recover(diagnose(error, self._session), message, token, failures):
                        break
        finally:
            self._busy = False
        if not self._session.is_open and self.reveal.frame is None:
            await self._retire(self._session)

    async def _compose(self, ready_by: float | None = None) -> TableMessage:
        return await self._composer.compose(self.reveal.view(), ready_by, blocked=self.blocked)

    async def _send(self, message: TableMessage, token: Token | None) -> bool:
        """False if the table may still show an earlier state than `message`."""
        if token:
            await with_token_timeout(lambda: token.edit(message), self._session)
            return True
        if self._must_post or self.location.message_id is None:
            return await self._post(message)
        old = self.location.channel.get_partial_message(self.location.message_id)
        await old.edit(view=message.view, attachments=message.files(), allowed_mentions=NO_MENTIONS)
        return True

    async def _post(self, message: TableMessage) -> bool:
        """Discord answers a nonce that it has seen with the message it made then, so a second try posts nothing."""
        is_first_try = self._nonce is None
        self._nonce = self._nonce or secrets.token_hex(8)
        posted = await self.location.channel.send(
            view=message.view, files=message.files(), allowed_mentions=NO_MENTIONS, nonce=self._nonce
        )
        await self._move_to(posted.id)
        return is_first_try

    async def _recover(self, trouble: Trouble, message: TableMessage, token: Token | None, failures: int) -> bool:
        """Act on a failed redraw. True if another try makes sense."""
        match trouble:
            case Trouble.FORBIDDEN | Trouble.TEXT_REJECTED if message.picture:
                self._composer.keep_to_text(self._session.view().round_number)
            case Trouble.TEXT_REJECTED if self._composer.names:
                self._composer.names = False
            case Trouble.TOKEN_DEAD | Trouble.FORBIDDEN | Trouble.MESSAGE_GONE | Trouble.PASSING if token:
                self._token = None  # try again with the bot's own token
            case Trouble.MESSAGE_GONE if self._session.is_open and not self._reposted:
                self._must_post = self._reposted = True
            case Trouble.MESSAGE_TOO_OLD:
                self._must_post = True
            case Trouble.MESSAGE_GONE | Trouble.CHANNEL_GONE:  # deleted twice with no play between, it is not wanted
                await self._end(Abandon())
                return False
            case Trouble.FORBIDDEN:
                self.blocked, self._must_post = True, False
                await self._end(Close(None, moderator=True))
            case Trouble.PASSING if failures < ATTEMPTS:
                await self._clock.sleep(2 ** (failures - 1))
            case _:
                return False
        return True

    async def _end(self, command: Command) -> None:
        with contextlib.suppress(Refusal, StorageError):  # closed already, or left to its clock and the next redraw
            await self._session.play(command)
        self.reveal.skip()

    def _recognise(self, message_id: int) -> None:
        """A crash just after a post leaves a table two messages. Once a press reveals that, only the newer stays."""
        if message_id < (self.location.message_id or 0):
            self.location.delete(message_id)
        elif message_id != self.location.message_id and not self._busy:
            self._switch_to(message_id)
            self._tasks.spawn(self.location.save())

    def _is_on_the_table(self, reply: Reply) -> bool:
        pressed = reply.interaction.message
        return pressed is not None and pressed.id == self.location.message_id

    async def _move_to(self, message_id: int) -> None:
        self._switch_to(message_id)
        await self.location.save()

    def _switch_to(self, message_id: int) -> None:
        self.location.move_to(message_id)
        self._must_post = False
        self._drawn = self._token = self._nonce = None

    def _should_move(self, *, on_a_press: bool) -> bool:
        if self.blocked or not self._session.is_open or self.reveal.frame is not None:
            return False
        mid_round = self._session.is_mid_round
        return (on_a_press and self.location.is_old(mid_round=mid_round)) or (not mid_round and self.location.is_buried)

    @property
    def _live_token(self) -> Token | None:
        return self._token if self._token and self._token.alive else None

    def _is_out_of_reach(self) -> bool:
        return self.blocked and (self._must_post or self._live_token is None)


class PrivatePublisher(Publisher):
    """For a table that only its player sees. Nothing but a token can edit that, so without one it waits for a press."""

    @property
    def waits_for_a_press(self) -> bool:
        return self._is_behind()

    @property
    def may_post(self) -> bool:
        return False

    async def show_afresh(self, reply: Reply) -> None:
        self.learn_from(reply)
        if old := self._live_token:
            self._tasks.spawn(self._remove(old))
        self._token = self.location.message_id = None
        if reply.take_first_response():
            try:
                revision = self._revision
                self.location.message_id = await self._respond_with_table(reply, private=True)
                self._drawn, self._token = revision, Token(reply)
            except FAILURES as error:
                diagnose(error, self._session)
        elif await reply.take_placeholder():
            self._drawn, self._token = None, Token(reply)
            if not self._busy:  # awaited, because a follow-up that came first would take the placeholder
                self._busy = True
                await self._catch_up()
                return
        self.redraw()

    async def _remove(self, token: Token) -> None:
        with contextlib.suppress(*FAILURES):  # it may have been dismissed, and a leftover does no harm
            await with_token_timeout(token.delete, self._session)

    def _recognise(self, message_id: int) -> None:
        if message_id != self.location.message_id:
            self.location.message_id, self._drawn, self._token = message_id, None, None

    async def _recover(self, trouble: Trouble, message: TableMessage, token: Token | None, failures: int) -> bool:
        if trouble is Trouble.TEXT_REJECTED:
            return await super()._recover(trouble, message, token, failures)
        if trouble is Trouble.PASSING and failures < ATTEMPTS:
            await self._clock.sleep(2 ** (failures - 1))
        elif token is self._token:
            self._token = None
        return True

    def _should_move(self, *, on_a_press: bool) -> bool:
        return False

    def _is_out_of_reach(self) -> bool:
        return self._live_token is None
