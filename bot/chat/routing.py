"""Hands each press of a button, choice from a menu and filled form to the handler of its ID."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import msgspec

from bot.chat import buttons
from bot.chat.buttons import Button, Cancel
from bot.chat.reply import Reply
from domain.refusal import Refusal

B = TypeVar("B", bound=Button)
Handler = Callable[[Reply, B], Awaitable[None]]

ROUTES: dict[str, tuple[type[Button], Handler[Any]]] = {}


def handles(kind: type[B]) -> Callable[[Handler[B]], Handler[B]]:
    def register(handler: Handler[B]) -> Handler[B]:
        if (tag := str(kind.__struct_config__.tag)) in ROUTES:
            raise ValueError(f"Two buttons have the tag {tag}.")
        ROUTES[tag] = kind, handler
        return handler

    return register


async def route(reply: Reply) -> None:
    custom_id = reply.interaction.custom_id or ""
    try:
        kind, handler = ROUTES[buttons.tag_of(custom_id) or ""]
        button = buttons.read(custom_id, kind)
    except (KeyError, msgspec.ValidationError):
        raise Refusal("That button no longer works. Use the command again.") from None
    await handler(reply, button)


@handles(Cancel)
async def _cancel(reply: Reply, _: Cancel) -> None:
    await reply.replace(reply.t("Cancelled. Nothing was changed."))
