"""Keeps one message up to date: one request at a time, always the newest saved state, and in view while people talk.

In a server's channel the bot can fall back on its own token. A private message, or one in a DM or a group chat, can be
reached only by interactions' tokens, so without a live one it waits for a press.
"""

import contextlib
import secrets
from collections.abc import Awaitable, Callable, Hashable, Iterator
from dataclasses import replace
from typing import Any

import discord

from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, Failure, diagnose, reconnecting, will_pass, with_token_timeout
from bot.chat.layout.markup import link_to
from bot.chat.reply import Reply
from bot.chat.tokens import Content, Token, edit_pressed_message
from bot.errors import Transient
from bot.retry import Backoff, retry
from bot.runtime.background import Debounce
from domain.ids import CasinoId, ChannelId, is_chat

SECONDS_BETWEEN_MOVES = 5
# Discord throttles edits to a message over an hour old. It moves at a fitting moment if it can.
MOVE_AFTER_SECONDS, MOVE_AT_ONCE_AFTER_SECONDS = 50 * 60, 57 * 60
_RETRIES = Backoff(first=1, longest=60)
_DELETES = Backoff(first=1, longest=60, tries=8)
_ON_THE_PRESSED_MESSAGE = (
    discord.InteractionResponseType.message_update,
    discord.InteractionResponseType.deferred_message_update,
)


class LiveMessage:
    """Subclass it, give it `version` and `draw`, and call `redraw` whenever the version may have changed."""

    rest_seconds: float = 0
    """Between edits that no press asked for, within one moment."""

    def __init__(
        self, bot: BaseClient, casino_id: CasinoId, channel_id: ChannelId, message_id: int | None, *, private: bool
    ) -> None:
        self.bot, self.casino_id, self.channel_id, self.message_id = bot, casino_id, channel_id, message_id
        self.private, self.by_channel = private, not (private or is_chat(casino_id))
        self.blocked = False
        """The bot has lost its permissions here, and can draw only in answer to a press."""
        self.names = self.pictures = True
        """Each goes off if Discord refuses a message, most likely over it."""
        self._clock, self._channel = bot.app.clock, bot.channels.watch(channel_id)
        self._channel.messages.add(self)
        self._catching_up = Debounce(bot.app.runtime, self, self._catch_up, _RETRIES)
        self._drawn: Hashable = None
        self._moment: Hashable = None
        self._token: Token | None = None
        self._nonce: str | None = None  # of a post that may have landed
        self._left_behind: int | None = None
        self._next_move = 0.0
        self._busy = self._must_post = self._would_follow = self._was_deleted = self._is_finished = False
        self._may_move = True

    # What a subclass says.

    def version(self) -> Hashable:
        """It differs whenever the message should. Never None."""
        raise NotImplementedError

    async def draw(self, ready_by: float | None) -> Content:
        """Of the present version. `ready_by`, on the event loop's clock, is for a first response."""
        raise NotImplementedError

    def moment(self) -> Hashable:
        """When it changes, a message that talk has buried moves to the foot of the channel. It never moves at None."""
        return None

    def is_buried(self, message_id: int) -> bool:
        return self.bot.app.casinos.settings(self.casino_id).follow and self._channel.has_buried(message_id)

    def is_wanted(self, *, was_deleted_before: bool) -> bool:
        """Whether to post it again once somebody has deleted it."""
        return True

    async def moved(self) -> None:
        """It is in another message now."""

    def shown(self, version: Hashable) -> None:
        """This version can now be seen."""

    async def lost(self) -> None:
        """Its channel is gone, or it is not wanted there."""

    async def forbidden(self) -> None:
        """It has just become `blocked`."""

    # What its owner calls.

    @property
    def channel(self) -> discord.PartialMessageable:
        return self.bot.get_partial_messageable(self.channel_id, guild_id=self.casino_id)

    @property
    def link(self) -> str:
        return link_to(self.casino_id, self.channel_id, self.message_id)

    @property
    def is_behind(self) -> bool:
        return self._must_post or self._drawn != self.version()

    @property
    def has_token(self) -> bool:
        return self._live(self._token) is not None

    @property
    def waits_for_a_press(self) -> bool:
        """Whether even a refused press should be used to bring it up to date."""
        return self.blocked or (not self.by_channel and self.is_behind)

    def redraw(self, *, even_if_current: bool = False) -> None:
        if even_if_current:
            self._drawn = None
        is_new_moment = self._consider_moving()
        if self.is_behind and not (self._busy or self._is_finished):
            self._catching_up.ask(hurry=is_new_moment)

    def follow(self) -> None:
        """Treat this as a new moment."""
        self._moment = None
        self.redraw()

    def finish(self) -> None:
        """Nothing more is drawn."""
        self._is_finished = True
        self._catching_up.cancel()

    async def answer_press(self, reply: Reply) -> None:
        """Answer a press on this message. Usually the answer itself is the redraw, and no other request is needed."""
        pressed = reply.interaction.message.id if reply.interaction.message else None
        if pressed:
            self._recognise(pressed)
        self._was_deleted, self._may_move = False, True
        self._consider_moving()
        if self.blocked or (is_chat(self.casino_id) and pressed == self.message_id):  # this press can reach it
            self._must_post = self._would_follow = False
        if pressed == self.message_id and not (self._busy or self._must_post) and reply.take_first_response():
            with self._drawing():
                version, content = self.version(), await self.draw(reply.ready_by)
                await self._answer_in_place(reply, content)
                self._note_drawn(version)
            return
        await reply.acknowledge()
        if pressed == self.message_id and reply.response.type in _ON_THE_PRESSED_MESSAGE:  # it may have moved meanwhile
            self._token = Token.of(reply.interaction, self._clock)
        self.redraw()

    async def answer_afresh(self, reply: Reply) -> None:
        """Answer with a new message, which takes the place of any that it had."""
        self._moment, self._would_follow = self.moment(), False
        if not (self._busy and self.by_channel) and reply.take_first_response():
            with self._drawing():
                self._must_post = self.by_channel  # unless the answer goes through
                version, content = self.version(), await self.draw(reply.ready_by)
                await self._move_to(await self._respond(reply, content), Token.of(reply.interaction, self._clock))
                self._note_drawn(version)
        elif self.by_channel:
            self._must_post = True
            self.redraw()
            await reply.private(reply.t("Done."))
        else:
            with self._drawing():
                version, content = self.version(), await self.draw(None)
                token = await self._answer_late(reply, content)
                await self._move_to(int(token.message), token)
                self._note_drawn(version)

    # Drawing.

    @contextlib.contextmanager
    def _drawing(self) -> Iterator[None]:
        """An answer to an interaction. If it fails, or is overtaken, the message catches up by itself."""
        self._busy = True
        try:
            yield
        except FAILURES as error:
            diagnose(error, self)
        finally:
            self._busy = False
        self.redraw()

    def _note_drawn(self, version: Hashable) -> None:
        self._drawn = version
        self.shown(version)

    async def _answer_in_place(self, reply: Reply, content: Content) -> None:
        token = Token.of(reply.interaction, self._clock)
        try:
            await with_token_timeout(lambda: edit_pressed_message(reply.response, content), reply)
        except discord.NotFound as error:
            if self.by_channel or diagnose(error, self) is not Failure.MESSAGE_GONE:
                raise
            self.message_id = None  # a form can outlast the message that it was opened from
            await self._move_to(await self._respond(reply, content), token)
        self._token = token

    async def _respond(self, reply: Reply, content: Content) -> int:
        def send() -> Awaitable[discord.InteractionCallbackResponse[Any]]:
            is_silent = self.message_id is not None
            return reply.response.send_message(**content.fields("files"), ephemeral=self.private, silent=is_silent)

        try:
            if message_id := (await with_token_timeout(send, self)).message_id:
                return message_id
        except FAILURES as error:
            diagnose(error, self)  # it may have landed all the same
        return (await reconnecting(reply.interaction.original_response, self)).id

    async def _answer_late(self, reply: Reply, content: Content) -> Token:
        """In the placeholder of an answer that has been deferred, if that is as private as it should be."""
        token = Token.of(reply.interaction, self._clock)
        if not await reply.take_placeholder(public=not self.private):
            return await with_token_timeout(lambda: token.follow_up(content, private=self.private), self)
        await with_token_timeout(lambda: token.edit(content), self)
        return replace(token, message=(await reconnecting(reply.interaction.original_response, self)).id)

    async def _catch_up(self) -> float:
        """One request. Gives the seconds to rest after it."""
        token = self._token_to_use()
        if (
            self._busy
            or self._is_finished
            or not self.is_behind
            or not (token or (self.by_channel and not self.blocked))
        ):
            return 0
        self._busy = True
        try:
            if token is None:
                await self.bot.pacer.wait()
            version, content = self.version(), await self.draw(None)
            token = self._token_to_use()  # a press may have turned a post into an edit, which needs another token
            if not (token or self.by_channel):
                return 0
            try:
                if await self._send(content, token):
                    self._note_drawn(version)
            except FAILURES as error:
                await self._recover(diagnose(error, self), content, token)
                self._catching_up.ask()
                return 0
        finally:
            self._busy = False
        moment = self._moment
        self.redraw()
        return self.rest_seconds if self._drawn == version and moment == self._moment else 0

    def _token_to_use(self) -> Token | None:
        if not (self._must_post or self.message_id is None):
            return self._live(self._token)
        return None if self.by_channel else self._token_for_a_post()

    def _token_for_a_post(self) -> Token | None:
        tokens = map(self._live, (self._token, None if self.private else self._channel.spare_token))
        return next((token for token in tokens if token and token.may_follow_up), None)

    def _live(self, token: Token | None) -> Token | None:
        return token if token and self._clock.monotonic() < token.dies else None

    async def _send(self, content: Content, token: Token | None) -> bool:
        """False if the message may still show an earlier state."""
        if self.message_id is not None and not self._must_post:
            if token:
                await with_token_timeout(lambda: token.edit(content), self)
            else:
                await self.channel.get_partial_message(self.message_id).edit(**content.fields("attachments"))
            return True
        if token:
            posted = await with_token_timeout(lambda: token.follow_up(content, private=self.private), self)
            await self._move_to(int(posted.message), posted)
            return True
        # Discord answers a nonce that it has seen with the message that it made then, so a second try posts nothing.
        is_first_try, self._nonce = self._nonce is None, self._nonce or secrets.token_hex(8)
        content = content._replace(pinged=()) if self.message_id else content
        message = await self.channel.send(**content.fields("files"), nonce=self._nonce, silent=not content.pinged)
        await self._move_to(message.id, None)
        return is_first_try

    async def _recover(self, failure: Failure, content: Content, token: Token | None) -> None:
        """Act on a failed request, so that the next one differs. Raises Transient if it should only wait."""
        match failure:
            case Failure.FORBIDDEN | Failure.TEXT_REJECTED if content.picture:
                self.pictures = False
            case Failure.TEXT_REJECTED if self.names:
                self.names = False
            case _ if token and (self.by_channel or failure is not Failure.PASSING):
                token.dies = 0
            case Failure.MESSAGE_GONE if self._nonce:  # the post had landed, and was deleted
                self._nonce = None
                raise Transient("its post was deleted")
            case Failure.MESSAGE_TOO_OLD:
                self._must_post = True
            case Failure.MESSAGE_GONE | Failure.THREAD_ARCHIVED if self.is_wanted(was_deleted_before=self._was_deleted):
                self._must_post = self._was_deleted = True  # a post also reopens a thread
            case Failure.MESSAGE_GONE | Failure.THREAD_ARCHIVED | Failure.CHANNEL_GONE:
                self.finish()
                await self.lost()
            case Failure.FORBIDDEN if self._must_post and self.message_id and not self._was_deleted:
                self._must_post = self._may_move = False  # an edit may still be allowed
            case Failure.FORBIDDEN:
                self.blocked, self._must_post = True, False
                await self.forbidden()
            case _:
                raise Transient("Discord did not take it")

    # Moving.

    def _consider_moving(self) -> bool:
        """True if the moment is a new one."""
        moment, message_id = self.moment(), self.message_id
        is_new, self._moment = moment != self._moment, moment
        if moment is None or message_id is None or self.blocked or not self._may_move:
            return is_new
        if is_new:
            is_out_of_reach = not (self.by_channel or self.private or self.has_token)
            self._would_follow = is_out_of_reach or self.is_buried(message_id)
            if self._would_follow and (wait := self._next_move - self._clock.monotonic()) > 0:
                self._clock.call_later(wait, self.redraw)
        if self._would_follow and self._clock.monotonic() >= self._next_move:
            self._must_post |= self._may_post_at_once()
        if self.by_channel and self._drawn != self.version():
            age = self.bot.channels.age_of(message_id)
            self._must_post |= age > (MOVE_AFTER_SECONDS if is_new else MOVE_AT_ONCE_AFTER_SECONDS)
        return is_new

    def _may_post_at_once(self) -> bool:
        """A message that queued to move would show nothing new meanwhile, so it stays while there is a queue."""
        return not self.bot.pacer.is_backed_up if self.by_channel else self._token_for_a_post() is not None

    def _recognise(self, pressed: int) -> None:
        """A press on another copy shows that there are two, as after a crash. Only one stays."""
        if pressed == self.message_id:
            return
        if pressed == self._left_behind:  # it was being deleted; a second press would show that it was not
            self._left_behind = None
        elif self.by_channel and pressed < (self.message_id or 0):
            self._remove(pressed, None)
        elif not self._busy:
            self._switch_to(pressed, None)
            self.bot.app.runtime.tasks.spawn(self.moved())

    async def _move_to(self, message_id: int, token: Token | None) -> None:
        if self.message_id:
            self._next_move = self._clock.monotonic() + SECONDS_BETWEEN_MOVES
        self._switch_to(message_id, token)
        await self.moved()

    def _switch_to(self, message_id: int, token: Token | None) -> None:
        if self.message_id and self.message_id != message_id:
            self._remove(self.message_id, self._live(self._token))
            self._left_behind = self.message_id if self.by_channel or self.has_token else None
        self.message_id, self._token = message_id, token
        self._must_post = self._would_follow = False
        self._drawn = self._nonce = None

    def _remove(self, message_id: int, token: Token | None) -> None:
        if self.by_channel:
            self.delete_soon(message_id)
        elif token:
            self._in_the_background(lambda: with_token_timeout(token.delete, self))

    def delete_soon(self, message_id: int) -> None:
        """Any message of the bot's in this channel."""

        async def delete() -> None:
            await self.bot.pacer.wait()
            await reconnecting(self.channel.get_partial_message(message_id).delete, self)

        self._in_the_background(delete)

    def _in_the_background(self, call: Callable[[], Awaitable[None]]) -> None:
        async def attempt() -> None:
            with contextlib.suppress(*FAILURES):  # a leftover copy does no harm
                await retry(
                    call, _DELETES, self._clock.sleep, lambda error: isinstance(error, FAILURES) and will_pass(error)
                )

        self.bot.app.runtime.tasks.spawn(attempt())
