"""Answering one interaction: once, and within Discord's three seconds."""

import asyncio
import gzip
import io
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, cast

import discord

from bot import locales
from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, diagnose, reconnecting, with_token_timeout
from bot.chat.layout.components import Component, Drawing, in_rows
from bot.ledger.members import Member
from domain.ids import CasinoId, ChannelId, InteractionId, MemberId
from domain.refusal import Refusal

ACKNOWLEDGE_SECONDS = 1.5
PREPARE_SECONDS = 2  # a first response must be ready by then, which leaves a second to send it
_QUICK_UPLOAD_BYTES = 128 * 1024  # a larger one, on a slow line, might miss Discord's three seconds


class Attachment(NamedTuple):
    name: str
    content: bytes
    description: str | None = None
    """A picture's alt text."""


def _server_locale(interaction: discord.Interaction) -> str:
    """A server that is not Community cannot choose its locale and reports en-US, so the member's stands in for it."""
    reported, own, guild = interaction.guild_locale or interaction.locale, interaction.locale, interaction.guild
    if reported is discord.Locale.american_english and not (guild and "COMMUNITY" in guild.features):
        return own.value
    return reported.value


class Reply:
    def __init__(self, interaction: discord.Interaction, *, public: bool) -> None:
        self.interaction = interaction
        # `interaction.response` is a reference cycle, and collecting one for each press stalled the tables.
        self.response = discord.InteractionResponse(interaction)
        self.bot = cast(BaseClient, interaction.client)
        self.app = self.bot.app
        self.id, self.user_id = InteractionId(interaction.id), MemberId(interaction.user.id)
        self.casino_id, self.channel_id = CasinoId(interaction.guild_id or 0), ChannelId(interaction.channel_id or 0)
        self.settings = self.app.casinos.settings(self.casino_id)
        self.server_locale = _server_locale(interaction)
        self.t = locales.choose(interaction.locale.value, self.settings.language, self.server_locale)
        """The member's language, for what they alone will see."""
        self.defers_with_placeholder = interaction.type is discord.InteractionType.application_command
        """Whether a late answer shows “thinking…” first. A press is acknowledged silently, unless this is set."""
        self._custom_id = interaction.custom_id
        self._defers_publicly = public
        self._first_taken = False
        self._thinking = False
        self._acknowledging: asyncio.Task[object] | None = None
        loop = asyncio.get_running_loop()
        self._alarm = loop.call_later(ACKNOWLEDGE_SECONDS, self._acknowledge_soon)
        self.ready_by = loop.time() + PREPARE_SECONDS
        """On the event loop's clock."""

    def __str__(self) -> str:
        """A button's ID names its table and round."""
        command = self.interaction.command
        request = f"/{command.qualified_name}" if command else self._custom_id
        return f"server={self.casino_id} channel={self.channel_id} request={request!r}"

    @property
    def server_language(self) -> locales.Language:
        return locales.choose(self.settings.language, self.server_locale)

    @property
    def member(self) -> Member:
        return self.member_for(self.interaction.user)

    def member_for(self, user: discord.User | discord.Member) -> Member:
        if user.bot:
            raise Refusal("Bots have no chips. Choose a member.")
        return Member(self.casino_id, MemberId(user.id), user.display_name)

    def take_first_response(self) -> bool:
        """An interaction has one first response. True for the one caller who may send it."""
        self._alarm.cancel()
        taken, self._first_taken = self._first_taken, True
        return not taken

    def _acknowledge_soon(self) -> None:
        if self.take_first_response():
            self._acknowledging = self.app.runtime.tasks.spawn(self._defer())

    async def acknowledge(self) -> bool:
        """Tell Discord that the interaction has arrived, unless it knows. False if it could not be told."""
        if self.take_first_response():
            await self._defer()
        elif self._acknowledging:
            await self._acknowledging
        return self.response.is_done()

    async def take_placeholder(self) -> bool:
        """As `acknowledge`, for a caller who will fill the placeholder in. What is said later follows it."""
        acknowledged = await self.acknowledge()
        self._thinking = False
        return acknowledged

    async def _defer(self) -> None:
        self._thinking, private = self.defers_with_placeholder, not self._defers_publicly
        try:
            await with_token_timeout(lambda: self.response.defer(ephemeral=private, thinking=self._thinking), self)
        except FAILURES as error:
            diagnose(error, self)

    async def private(self, text: str, file: Attachment | None = None, buttons: Sequence[Component] = ()) -> None:
        await self._say(text, file, buttons, public=False)

    async def public(self, text: str, buttons: Sequence[Component] = (), file: Attachment | None = None) -> None:
        await self._say(text, file, buttons, public=True)

    async def _say(self, text: str, file: Attachment | None, buttons: Sequence[Component], *, public: bool) -> None:
        interaction, text = self.interaction, self.bot.link_commands(text)
        if file and len(file.content) > _QUICK_UPLOAD_BYTES:
            await self.acknowledge()
        uploads = [await self._fitted(file)] if file else []
        view: dict[str, Any] = {"view": Drawing(*in_rows(buttons))} if buttons else {}

        def files() -> list[discord.File]:
            """Sending uses a File up, so each try needs its own."""
            return [discord.File(io.BytesIO(content), name, description=alt) for name, content, alt in uploads]

        if self.take_first_response():
            await self._try(lambda: self.response.send_message(text, files=files(), ephemeral=not public, **view))
            return
        await self.acknowledge()
        if self._thinking:
            self._thinking = False
            if public == self._defers_publicly:
                await self._try(lambda: interaction.edit_original_response(content=text, attachments=files(), **view))
                return
            # Who sees the placeholder cannot be changed, and a first follow-up would only replace it.
            await self._try(lambda: interaction.edit_original_response(content=self.t("Done.") if public else "…"))
        await self._try(lambda: interaction.followup.send(text, files=files(), ephemeral=not public, **view))

    async def replace(self, text: str, buttons: Sequence[Component] = ()) -> None:
        """Rewrite the message whose button was pressed."""
        text, view = self.bot.link_commands(text), Drawing(*in_rows(buttons)) if buttons else None
        if self.take_first_response():
            await self._try(lambda: self.response.edit_message(content=text, view=view))
        else:
            await self.acknowledge()
            await self._try(lambda: self.interaction.edit_original_response(content=text, view=view))

    async def form(self, form: discord.ui.Modal) -> None:
        """A form can only be a first response, so nothing slow may be awaited before this."""
        if self.take_first_response():
            await self._try(lambda: self.response.send_modal(form))

    async def _fitted(self, file: Attachment) -> Attachment:
        name, content, description = file
        if len(content) > self.interaction.filesize_limit:
            name, content = f"{name}.gz", await asyncio.to_thread(gzip.compress, content)
        if len(content) > self.interaction.filesize_limit:
            raise Refusal("That file is too large for Discord. Ask whoever hosts the bot for it.")
        return Attachment(name, content, description)

    async def _try(self, call: Callable[[], Awaitable[object]]) -> None:
        """What was done stays done, whether or not Discord takes the answer."""
        try:
            await reconnecting(call, self)
        except FAILURES as error:
            diagnose(error, self)
