"""Answering one interaction: once, and within Discord's three seconds."""

import asyncio
import contextlib
import gzip
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, cast

import discord

from bot import locales
from bot.chat.base_client import BaseClient
from bot.chat.buttons import Button, Home, OwnersPanel, read_button, tag_of
from bot.chat.failures import FAILURES, diagnose, reconnecting, with_token_timeout
from bot.chat.layout.components import Attachment, Component, Drawing, button, in_rows, row
from bot.ledger.members import Member, Party
from domain.ids import CasinoId, ChannelId, InteractionId, MemberId, casino_of_chat, is_chat
from domain.refusal import Refusal

ACKNOWLEDGE_SECONDS = 1.5
PREPARE_SECONDS = 2  # a first response must be ready by then, which leaves a second to send it
_BACK = "🔙"
_SCREENS: dict[str | None, type[Button]] = {"home": Home, "panel": OwnersPanel}
_QUICK_UPLOAD_BYTES = 128 * 1024  # a larger one, on a slow line, might miss Discord's three seconds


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
        self.channel_id = ChannelId(interaction.channel_id or 0)
        self.casino_id = CasinoId(interaction.guild_id) if interaction.guild_id else casino_of_chat(self.channel_id)
        self.settings = self.app.casinos.settings(self.casino_id)
        self.server_locale = _server_locale(interaction)
        self.t = locales.choose(interaction.locale.value, self.settings.language, self.server_locale)
        """The member's language, for what they alone will see."""
        self.defers_with_placeholder = interaction.type is discord.InteractionType.application_command
        """Whether a late answer shows “thinking…” first. A press is acknowledged silently, unless this is set."""
        self.refuse: Callable[[str, Sequence[Component]], Awaitable[None]] | None = None
        """Where a refusal goes, if not in an answer of its own. One about a table goes in the member's panel."""
        self._way_back: Button | None = None
        self._knows_way_back = False
        self._custom_id = interaction.custom_id
        self._defers_publicly = public
        self._first_taken = self._is_only_acknowledged = False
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
        return Member(
            self.casino_id, MemberId(user.id), self.app.shop.without_badges(self.casino_id, user.display_name)
        )

    def party_for(self, user: discord.User | discord.Member) -> Party:
        """Discord hands over a plain user for someone who is not in the server, and no date for a guest."""
        joined = user.joined_at if isinstance(user, discord.Member) else None
        return Party(self.member_for(user), joined.timestamp() if joined else None)

    @property
    def in_a_chat(self) -> bool:
        """A DM or a group chat, of which the bot is no member."""
        return is_chat(self.casino_id)

    @property
    def chosen(self) -> list[str]:
        """What was picked from a menu."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def is_on_a_private_screen(self) -> bool:
        """Whether the press was made on an ordinary private message, which its answer could replace."""
        pressed = self.interaction.message
        return pressed is not None and pressed.flags.ephemeral and not pressed.flags.components_v2

    @property
    def is_answered(self) -> bool:
        return self._first_taken and not self._is_only_acknowledged

    def leads_back_to(self, screen: Button | None) -> None:
        """The answer is a page of this screen: it replaces the last, and ends with a button that leads back.

        With None, it is a screen's own first page.
        """
        self._way_back, self._knows_way_back = screen, True

    def _find_way_back(self) -> Button | None:
        """A page that has such a button hands it on to the next."""
        pressed = self.interaction.message
        if not self._knows_way_back and pressed and self.is_on_a_private_screen and pressed.components:
            last = getattr(pressed.components[-1], "children", [None])[-1]
            if isinstance(last, discord.Button) and last.custom_id and str(last.emoji) == _BACK:
                self._way_back = read_button(last.custom_id, _SCREENS[tag_of(last.custom_id)])
        return self._way_back

    def _rows(self, parts: Sequence[Component]) -> list[Component]:
        if (screen := self._find_way_back()) is None:
            return in_rows(parts)
        return [*in_rows(parts), row([button(self.t("Back"), screen, icon=_BACK)])]

    def counted_as_a_post(self) -> contextlib.AbstractContextManager[None]:
        """Around whatever has the bot speak in public on a member's word. Raises Refusal if there has been too much."""
        return self.bot.throttle.posts.counting((self.casino_id, self.user_id))

    async def after_the_reveal(self) -> None:
        """Wait while a table that the member watches turns its cards, so that no answer knows more than it shows."""
        if seconds := self.app.tables.reveal_watched(self.casino_id, self.channel_id, self.user_id):
            await self.acknowledge()
            await self.app.clock.sleep(seconds)

    def take_first_response(self) -> bool:
        """An interaction has one first response. True for the one caller who may send it."""
        self._alarm.cancel()
        taken, self._first_taken, self._is_only_acknowledged = self._first_taken, True, False
        return not taken

    def _acknowledge_soon(self) -> None:
        if not self._first_taken:
            self._first_taken = self._is_only_acknowledged = True
            self._acknowledging = self.app.runtime.tasks.spawn(self._defer())

    async def acknowledge(self) -> bool:
        """Tell Discord that the interaction has arrived, unless it knows. False if it could not be told."""
        self._alarm.cancel()
        self._acknowledge_soon()
        if self._acknowledging:
            await self._acknowledging
        return self.response.is_done()

    async def take_placeholder(self, *, public: bool) -> bool:
        """For a late answer. True if there is a “thinking…” to fill in, which is as public as the answer should be."""
        await self.acknowledge()
        was_thinking, self._thinking = self._thinking, False
        if was_thinking and public != self._defers_publicly:
            # Who sees the placeholder cannot be changed, and a first follow-up would only replace it.
            await self._try(lambda: self.interaction.edit_original_response(content=self.t("Done.") if public else "…"))
        return was_thinking and public == self._defers_publicly

    async def _defer(self) -> None:
        self._thinking, private = self.defers_with_placeholder, not self._defers_publicly
        try:
            await with_token_timeout(lambda: self.response.defer(ephemeral=private, thinking=self._thinking), self)
        except FAILURES as error:
            diagnose(error, self)

    async def private(self, text: str, file: Attachment | None = None, buttons: Sequence[Component] = ()) -> None:
        if self.is_on_a_private_screen and not self.is_answered and self._find_way_back():
            await self.replace(text, buttons, file)
        else:
            await self._say(text, file, self._rows(buttons), public=False)

    async def public(self, text: str, buttons: Sequence[Component] = (), file: Attachment | None = None) -> None:
        await self._say(text, file, in_rows(buttons), public=True)

    async def screen(self, text: str, buttons: Sequence[Component]) -> None:
        """A private page, in place of the one that was pressed if there is one."""
        if self.is_on_a_private_screen:
            await self.replace(text, buttons)
        else:
            await self.private(text, buttons=buttons)

    async def _say(self, text: str, file: Attachment | None, rows: Sequence[Component], *, public: bool) -> None:
        interaction, text, uploads = self.interaction, self.bot.link_commands(text), await self._uploads(file)
        view: dict[str, Any] = {"view": Drawing(*rows)} if rows else {}
        if self.take_first_response():
            await self._try(lambda: self.response.send_message(text, files=uploads(), ephemeral=not public, **view))
        elif await self.take_placeholder(public=public):
            await self._try(lambda: interaction.edit_original_response(content=text, attachments=uploads(), **view))
        else:
            await self._try(lambda: interaction.followup.send(text, files=uploads(), ephemeral=not public, **view))

    async def replace(self, text: str, buttons: Sequence[Component] = (), file: Attachment | None = None) -> None:
        """Rewrite the message whose button was pressed."""
        rows, uploads = self._rows(buttons), await self._uploads(file)
        fields: dict[str, Any] = {"content": self.bot.link_commands(text), "view": Drawing(*rows) if rows else None}
        if self.take_first_response():
            await self._try(lambda: self.response.edit_message(**fields, attachments=uploads()))
        else:
            await self.acknowledge()
            await self._try(lambda: self.interaction.edit_original_response(**fields, attachments=uploads()))

    async def _uploads(self, file: Attachment | None) -> Callable[[], list[discord.File]]:
        if file is None:
            return list
        if len(file.content) > _QUICK_UPLOAD_BYTES:
            await self.acknowledge()
        fitted = await self._fitted(file)
        return lambda: [fitted.file()]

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
