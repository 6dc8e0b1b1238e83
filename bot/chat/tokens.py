"""Editing and posting through an interaction's token. That needs no permission, and is outside the global rate limit.

This leans on discord.py's internals, which is why its version is pinned: its public webhooks cannot name `@original`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

import aiohttp
import discord
from cachetools import LRUCache
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.chat.layout.components import Attachment, Component, Drawing, only
from bot.runtime.clock import Clock
from domain.ids import MemberId

TOKEN_SECONDS = 14 * 60
_MOST_FOLLOW_UPS = 3  # outside servers Discord allows five, and the answer itself may have taken two
_follow_ups = LRUCache[str, int](2000)  # by token, since several messages can share one interaction


class Content(NamedTuple):
    """All that a message shows."""

    components: Sequence[Component]
    text: str | None = None
    """None where the components hold the words."""
    picture: Attachment | None = None
    pinged: Sequence[MemberId] = ()
    """When it is first posted."""

    def fields(self, files: Literal["files", "attachments"]) -> dict[str, Any]:
        """As discord.py takes them: with `files` for a new message, and `attachments` for an edit."""
        fields = {"view": Drawing(*self.components), files: [self.picture.file()] if self.picture else []}
        fields["allowed_mentions"] = only(self.pinged if files == "files" else ())
        return fields if self.text is None else {**fields, "content": self.text}


@dataclass(slots=True)
class Token:
    """What is needed of an interaction to reach one message. The interaction itself is too heavy to keep."""

    application_id: int
    secret: str = field(repr=False)
    session: aiohttp.ClientSession
    dies: float
    """By the monotonic clock."""
    message: int | Literal["@original"] = "@original"

    @classmethod
    def of(cls, interaction: discord.Interaction, clock: Clock) -> Self:
        dies = clock.monotonic() + TOKEN_SECONDS
        return cls(interaction.application_id, interaction.token, interaction._session, dies)

    @property
    def may_follow_up(self) -> bool:
        return _follow_ups.get(self.secret, 0) < _MOST_FOLLOW_UPS

    async def edit(self, content: Content) -> None:
        await self._send("PATCH", f"/messages/{self.message}", content.fields("attachments"))

    async def follow_up(self, content: Content, *, private: bool) -> "Token":
        """Post another message, which notifies nobody. Gives the token that reaches it."""
        _follow_ups[self.secret] = _follow_ups.get(self.secret, 0) + 1
        flags = discord.MessageFlags(ephemeral=private, suppress_notifications=True)
        posted = await self._send("POST", "", {**content.fields("files"), "flags": flags})
        return replace(self, message=int(posted["id"]))

    async def delete(self) -> None:
        await async_context.get().request(self._route("DELETE", f"/messages/{self.message}"), self.session)

    async def _send(self, method: str, path: str, fields: dict[str, Any]) -> Any:
        with handle_message_parameters(**fields) as body:
            return await async_context.get().request(
                self._route(method, path),
                self.session,
                payload=body.payload,
                multipart=body.multipart,
                files=body.files,
            )

    def _route(self, method: str, path: str) -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + path
        return Route(method, path, webhook_id=self.application_id, webhook_token=self.secret)


async def edit_pressed_message(response: discord.InteractionResponse, content: Content) -> None:
    """As `response.edit_message`, but Discord is not asked to send the message back. See docs/performance.md."""
    interaction, kind = response._parent, discord.InteractionResponseType.message_update
    body = interaction_message_response_params(type=kind.value, **content.fields("attachments"))
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(
        route, interaction._session, payload=body.payload, files=body.files, multipart=body.multipart
    )
    response._response_type = kind
