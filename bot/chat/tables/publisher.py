"""Keeps one table's message up to date: one request at a time, and always the newest saved state."""

import contextlib
import secrets
from collections.abc import Awaitable, Callable

import discord

from bot.chat.failures import FAILURES, Trouble, diagnose, reconnecting, with_token_timeout
from bot.chat.reply import Reply
from bot.chat.tables.layout.message import Look, table_message
from bot.chat.tables.location import Location
from bot.chat.tables.nudges import Nudges
from bot.errors import StorageError
from bot.tables.session import Session
from domain.refusal import Refusal
from domain.table.commands import Abandon, Close, Command

TOKEN_SECONDS = 14 * 60
# Discord throttles edits to a message over an hour old. A table moves between rounds if it can.
MOVE_AFTER_SECONDS, MOVE_MID_ROUND_AFTER_SECONDS = 50 * 60, 57 * 60
ATTEMPTS = 5
_NO_MENTIONS = discord.AllowedMentions.none()


class Publisher:
    def __init__(self, location: Location, session: Session, retire: Callable[[Session], Awaitable[None]]) -> None:
        self.blocked = False
        """The bot has lost its permissions here, and can draw only in answer to a press."""
        self.location, self.nudges = location, Nudges(location, session)
        self._session, self._retire = session, retire
        self._bot, self._clock, self._tasks = location.bot, location.bot.app.clock, location.bot.app.runtime.tasks
        self._drawn: int | None = None
        self._forced = 0
        self._busy = False
        self._token: str | None = None  # of the latest interaction whose original response is the table
        self._token_dies = 0.0
        self._must_post = False
        self._nonce: str | None = None  # of a post that may have landed
        self._reposted = False
        self._names = True

    async def show_press(self, reply: Reply) -> None:
        """Answer an accepted press. Usually the answer itself is the redraw, and no other request is needed."""
        pressed, response = reply.interaction.message, reply.response
        if pressed:
            self._recognise(pressed.id)
        self._reposted = False
        self._must_post = not self.blocked and (self._must_post or self._is_getting_old())
        if self._is_on_the_table(reply) and not (self._busy or self._must_post) and reply.take_first_response():
            self._busy = True
            try:
                revision, message = self._revision, self._message()
                await with_token_timeout(
                    lambda: response.edit_message(view=message, allowed_mentions=_NO_MENTIONS), reply
                )
                self._drawn = revision
                self._keep_token(reply)
            except FAILURES as error:
                diagnose(error, self._session)
            finally:
                self._busy = False
        elif await reply.acknowledge() and self._is_on_the_table(reply):  # the table may have moved meanwhile
            self._keep_token(reply)
        self.redraw()

    async def show_afresh(self, reply: Reply) -> None:
        """Answer a slash command with the table, which leaves any message that it had."""
        if self._busy or not reply.take_first_response():
            self._must_post = True
            self.redraw()
            await reply.private(reply.t("Done."))
            return
        self._busy = True
        try:
            revision = self._revision
            message_id = await self._respond_with_table(reply)
            await self._move_to(message_id)
            self._drawn = revision
            self._keep_token(reply)
        except FAILURES as error:
            diagnose(error, self._session)
            self._must_post = True
        finally:
            self._busy = False
        self.redraw()

    async def _respond_with_table(self, reply: Reply) -> int:
        message = self._message()
        try:
            response = await with_token_timeout(
                lambda: reply.response.send_message(view=message, allowed_mentions=_NO_MENTIONS), self._session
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
    def _revision(self) -> int:
        """Forced redraws count too, so that one asked for during a request is not taken as done by it."""
        return self._session.revision + self._forced

    def _is_behind(self) -> bool:
        return self._must_post or self._drawn != self._revision

    async def _catch_up(self) -> None:
        failures = 0
        try:
            while self._is_behind() and failures < ATTEMPTS and not self._is_out_of_reach():
                by_token = self._has_token() and not self._must_post
                try:
                    await self._draw(by_token)
                    failures = 0
                except FAILURES as error:
                    failures += 1
                    if not await self._recover(diagnose(error, self._session), by_token, failures):
                        break
        finally:
            self._busy = False
        if not self._session.is_open:
            await self._retire(self._session)

    async def _draw(self, by_token: bool) -> None:
        session = self._session
        if not by_token:
            await self._bot.pacer.wait()
        revision, message = self._revision, self._message()
        if by_token and self._token and (message_id := self.location.message_id):
            bot = self._bot
            webhook = discord.Webhook.partial(bot.application_id or 0, self._token, client=bot)
            await with_token_timeout(
                lambda: webhook.edit_message(message_id, view=message, allowed_mentions=_NO_MENTIONS), session
            )
        elif self._must_post or self.location.message_id is None:
            if not await self._post(message):
                return
        else:
            old = self.location.channel.get_partial_message(self.location.message_id)
            await old.edit(view=message, allowed_mentions=_NO_MENTIONS)
        self._drawn = revision

    async def _post(self, message: discord.ui.LayoutView) -> bool:
        """Move the table to a new message. False if that may show an earlier state than `message`.

        Discord answers a nonce that it has seen with the message it made then, so a second try posts no second table.
        """
        is_first_try = self._nonce is None
        self._nonce = self._nonce or secrets.token_hex(8)
        channel = self.location.channel
        posted = await channel.send(view=message, allowed_mentions=_NO_MENTIONS, nonce=self._nonce)
        await self._move_to(posted.id)
        return is_first_try

    async def _recover(self, trouble: Trouble, by_token: bool, failures: int) -> bool:
        """Act on a failed redraw. True if another try makes sense."""
        match trouble:
            case Trouble.TOKEN_DEAD | Trouble.FORBIDDEN | Trouble.MESSAGE_GONE | Trouble.PASSING if by_token:
                self._token = None  # the bot's own token has the last word
            case Trouble.MESSAGE_GONE | Trouble.MESSAGE_TOO_OLD if self._session.is_open and not self._reposted:
                self._must_post = self._reposted = True
            case Trouble.MESSAGE_GONE | Trouble.CHANNEL_GONE:  # deleted twice with no play between is a hint
                await self._end(Abandon())
                return False
            case Trouble.FORBIDDEN:
                self.blocked, self._must_post = True, False
                await self._end(Close(None, moderator=True))
            case Trouble.TEXT_REJECTED if self._names:
                self._names = False
            case Trouble.PASSING if failures < ATTEMPTS:
                await self._clock.sleep(2 ** (failures - 1))
            case _:
                return False
        return True

    async def _end(self, command: Command) -> None:
        with contextlib.suppress(Refusal, StorageError):  # closed already, or left to its clock and the next redraw
            await self._session.play(command)

    def _message(self) -> discord.ui.LayoutView:
        session = self._session
        settings, t = self._bot.app.servers.settings(session.place.guild_id), self.location.language
        notice = t("I have lost my permission to post in this channel.") if self.blocked else None
        look = Look(t, self._bot.card_emojis.faces, settings.hints, self._names, notice)
        return table_message(session.place.table_id, session.view(), look)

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
        if self.location.message_id not in (None, message_id):
            self.location.delete(self.location.message_id)
        self.location.message_id, self._must_post = message_id, False
        self._drawn = self._token = self._nonce = None

    def _is_getting_old(self) -> bool:
        session = self._session
        if self.location.message_id is None or not session.is_open:
            return False
        age = self._clock.now() - discord.utils.snowflake_time(self.location.message_id).timestamp()
        return age > (MOVE_MID_ROUND_AFTER_SECONDS if session.table.live_round else MOVE_AFTER_SECONDS)

    def _keep_token(self, reply: Reply) -> None:
        """Edits by token do not count against the global rate limit. The interaction itself is too heavy to keep."""
        self._token, self._token_dies = reply.interaction.token, self._clock.monotonic() + TOKEN_SECONDS

    def _has_token(self) -> bool:
        return self._token is not None and self._clock.monotonic() < self._token_dies

    def _is_out_of_reach(self) -> bool:
        return self.blocked and (self._must_post or not self._has_token())
