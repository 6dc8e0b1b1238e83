"""Keeps one tournament's message up to date: one request at a time, and always the newest saved state."""

import asyncio
import io
from typing import Any

import discord

from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, Trouble, diagnose, with_token_timeout
from bot.chat.layout.components import NO_MENTIONS, Component, Drawing
from bot.chat.leftovers import delete_soon
from bot.chat.reply import Reply
from bot.chat.tournaments.layout import PODIUM_FILE, night_message
from bot.chat.tournaments.podium import podium_picture
from bot.chat.tournaments.words import language_of
from bot.runtime.background import Debounce
from bot.runtime.workers import Worker
from bot.tournaments.night import Night
from domain.tournament.state import Phase

EDIT_SECONDS = 7
"""Between edits within a stage. Discord is reported to allow an old message as few as three in twenty seconds."""
RETRY_SECONDS, FORBIDDEN_SECONDS = 10, 300
MOVE_AFTER_SECONDS = 50 * 60
_ARCHIVED, _LOCKED = 50083, 160005


class NightPublisher:
    def __init__(self, bot: BaseClient, night: Night, painter: Worker) -> None:
        self._bot, self._tournaments, self._painter = bot, bot.app.tournaments, painter
        self._last_known, self._message_id = night, night.message_id
        self._channel = bot.get_partial_messageable(night.channel_id, guild_id=night.casino_id)
        self._debounce = Debounce(bot.app.runtime, night, self._catch_up)
        self._turn = asyncio.Lock()
        self._drawn: Component | None = None
        self._drawn_stage = _stage(night)
        self._must_post = False
        self._names = self._pictures = True

    @property
    def _night(self) -> Night:
        self._last_known = self._tournaments.registry.get(self._last_known.id) or self._last_known
        return self._last_known

    def _message(self, *, picture: bool = False) -> Component:
        night, t = self._night, language_of(self._bot, self._night)
        scores, link = self._tournaments.scores(night), self._bot.link_commands
        return night_message(t, night, scores, link, names=self._names, picture=picture)

    def refresh(self) -> None:
        self._debounce.ask(hurry=self._is_urgent())

    def check(self) -> None:
        """Draw it even if nothing has changed."""
        self._drawn = None
        self._debounce.ask()

    def _is_urgent(self) -> bool:
        return self._night.tournament.is_over or _stage(self._night) != self._drawn_stage

    async def show_afresh(self, reply: Reply) -> None:
        """Answer a slash command with the tournament, which leaves any message that it had."""
        if self._turn.locked() or not reply.take_first_response():
            self._must_post = self._message_id is not None
            self._debounce.ask(hurry=True)
            await reply.private(reply.t("Done."))
            return
        async with self._turn:
            message = self._message()
            try:
                sent = await with_token_timeout(
                    lambda: reply.response.send_message(view=Drawing(message), allowed_mentions=NO_MENTIONS), reply
                )
                self._moved_to(sent.message_id or (await reply.interaction.original_response()).id, message)
            except FAILURES as error:
                diagnose(error, reply)
                self._must_post = True
        self.refresh()

    async def show_press(self, reply: Reply) -> None:
        """Answer an accepted press with the redraw. Of a crowd of presses, most find it done by an earlier one."""
        pressed = reply.interaction.message
        is_first_response = not self._turn.locked() and reply.take_first_response()
        if not (is_first_response or await reply.acknowledge()):
            return
        async with self._turn:
            message = self._message()
            edit: Any = reply.response.edit_message if is_first_response else reply.interaction.edit_original_response
            try:
                if is_first_response or message != self._drawn:
                    await with_token_timeout(lambda: edit(view=Drawing(message), allowed_mentions=NO_MENTIONS), reply)
                if pressed and pressed.id >= (self._message_id or 0):
                    is_won = self._night.tournament.phase is Phase.FINISHED  # so its picture is still to come
                    self._moved_to(pressed.id, None if is_won else message)
                elif pressed:  # a crash just after a post has left two messages
                    self._delete(pressed.id)
            except FAILURES as error:
                diagnose(error, reply)
        self.refresh()

    async def _catch_up(self) -> float:
        """Gives the seconds to rest."""
        if self._bot.app.stopping or self._tournaments.registry.get(self._last_known.id) is None:
            return 0
        async with self._turn:
            is_behind = self._must_post or self._message() != self._drawn
            try:
                if is_behind:
                    await self._draw()
            except FAILURES as error:
                return await self._recover(error)
            night = self._night
            is_shown = self._message() == self._drawn
        if self._message_id and night.message_id != self._message_id:
            await self._tournaments.registry.note_message(night.id, self._message_id)
        if is_shown:
            await self._tournaments.retire(night)
        return EDIT_SECONDS if is_behind and not self._is_urgent() else 0

    async def _draw(self) -> None:
        night = self._night
        picture = None
        if night.tournament.phase is Phase.FINISHED and self._names and self._pictures:
            picture = await podium_picture(self._painter, language_of(self._bot, night), night)
        await self._bot.pacer.wait()
        night, message = self._night, self._message()
        view = Drawing(self._message(picture=True) if picture else message)
        files = [discord.File(io.BytesIO(picture), PODIUM_FILE)] if picture else []
        is_due_to_move = _stage(night) != self._drawn_stage and self._is_far_up(night)
        if self._message_id is None or self._must_post or is_due_to_move:
            # Discord answers a nonce that it has just seen with the earlier message, so a retry posts no second one.
            nonce = f"{night.id ^ (self._message_id or 0):x}"
            posted = await self._channel.send(view=view, files=files, allowed_mentions=NO_MENTIONS, nonce=nonce)
            self._moved_to(posted.id, message)
        else:
            old = self._channel.get_partial_message(self._message_id)
            await old.edit(view=view, attachments=files, allowed_mentions=NO_MENTIONS)
            self._drawn = message
        self._drawn_stage = _stage(night)

    async def _recover(self, error: Exception) -> float:
        night, code = self._night, getattr(error, "code", None)
        trouble = Trouble.FORBIDDEN if code == _LOCKED else diagnose(error, night)
        self._debounce.ask()
        has_picture = night.tournament.phase is Phase.FINISHED and self._pictures
        if trouble in (Trouble.FORBIDDEN, Trouble.TEXT_REJECTED) and has_picture:
            self._pictures = False
        elif trouble is Trouble.TEXT_REJECTED and self._names:
            self._names = False
        elif trouble in (Trouble.MESSAGE_GONE, Trouble.MESSAGE_TOO_OLD) or code == _ARCHIVED:
            self._must_post = True  # which also reopens a thread
        elif trouble is Trouble.CHANNEL_GONE:
            await self._tournaments.lose_channel(night)
            self._drawn, self._must_post = self._message(), False
        elif trouble is Trouble.FORBIDDEN and _stage(night) != self._drawn_stage:
            self._drawn_stage = _stage(night)  # an edit may still be allowed, where a move is not
        else:
            return RETRY_SECONDS if trouble is Trouble.PASSING else FORBIDDEN_SECONDS
        return 0

    def _moved_to(self, message_id: int, message: Component | None) -> None:
        if self._message_id and self._message_id != message_id:
            self._delete(self._message_id)
        self._message_id, self._drawn, self._must_post = message_id, message, False

    def _delete(self, message_id: int) -> None:
        delete_soon(self._bot, self._channel.get_partial_message(message_id), self._night)

    def _is_far_up(self, night: Night) -> bool:
        """Each of a stage's threads writes a line in the channel. And Discord throttles edits to an old message."""
        message_id, heats = self._message_id or 0, night.tournament.heats
        is_under_threads = len(heats) > 1 and all((heat.channel or 0) > message_id for heat in heats)
        return is_under_threads or self._bot.discord_time.age_of(message_id) > MOVE_AFTER_SECONDS


def _stage(night: Night) -> tuple[Phase, int, bool]:
    """A change in this is shown at once."""
    tournament = night.tournament
    return tournament.phase, len(tournament.stages), any(heat.is_waiting for heat in tournament.heats)
