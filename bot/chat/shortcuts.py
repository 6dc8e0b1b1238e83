"""Two ways round work that discord.py does on every press, for results that the bot never reads.

Both lean on its internals, which is why its version is pinned below 2.8.
"""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.chat.layout.components import NO_MENTIONS

_KEPT = ("id", "type", "flags", "content", "interaction_metadata")


def trim_pressed_messages(client: discord.Client) -> None:
    """A press brings its whole message along. `interaction.message` gets only the fields in `_KEPT`."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_less(data: dict[str, Any]) -> None:
        if message := data.get("message"):
            data = {**data, "message": {field: message[field] for field in _KEPT if field in message}}
        parse(data)

    parsers["INTERACTION_CREATE"] = parse_less


async def edit_pressed_message(
    response: discord.InteractionResponse, view: discord.ui.LayoutView, attachments: list[discord.File]
) -> None:
    """As `response.edit_message`, but Discord is not asked to send the message back. It mentions nobody."""
    interaction, kind = response._parent, discord.InteractionResponseType.message_update
    body = interaction_message_response_params(
        type=kind.value, view=view, attachments=attachments, allowed_mentions=NO_MENTIONS
    )
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(
        route, interaction._session, payload=body.payload, files=body.files, multipart=body.multipart
    )
    response._response_type = kind
