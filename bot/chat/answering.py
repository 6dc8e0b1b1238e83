"""The path of every press and command: who is let in, which handler it goes to, and how a failure is put into words."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

import discord
import msgspec

from bot.chat.base_client import BaseClient
from bot.chat.buttons import Button, Cancel, read_button, tag_of
from bot.chat.layout.components import Component
from bot.chat.layout.markup import lines, refusal_text
from bot.chat.permissions import require_bot_in_server
from bot.chat.reply import Reply
from bot.errors import Duplicate, StorageError, Transient
from bot.runtime import metrics
from domain.refusal import Refusal

log = logging.getLogger(__name__)

R = TypeVar("R", bound=Refusal)
Advice = tuple[str, list[Component]]
"""What a member who was refused can do about it, in words and in buttons."""
Adviser = Callable[[Reply, R], Awaitable[Advice]]

_ADVISERS: dict[type[Refusal], Adviser[Any]] = {}


def advises(kind: type[R]) -> Callable[[Adviser[R]], Adviser[R]]:
    def register(adviser: Adviser[R]) -> Adviser[R]:
        _ADVISERS[kind] = adviser
        return adviser

    return register


async def answer(
    interaction: discord.Interaction, handler: Callable[[Reply], Awaitable[None]], *, public: bool = False
) -> None:
    bot = cast(BaseClient, interaction.client)
    if interaction.id in bot.seen:
        return  # a second delivery must not even be refused: the refusal could take the first one's response
    bot.seen[interaction.id] = None
    bot.channels.set_time_by(interaction.id)
    began = time.perf_counter()
    metrics.PRESSES.inc()
    reply = Reply(interaction, public=public)
    t = reply.t
    try:
        await _admit(reply)
        await handler(reply)
    except Refusal as refusal:
        metrics.REFUSALS.inc()
        log.debug("%s Refused", reply, extra={"refused": reply.id})
        adviser = _ADVISERS.get(type(refusal))
        advice, buttons = await adviser(reply, refusal) if adviser else ("", [])
        text = lines(refusal_text(t, refusal), advice)
        await (reply.refuse(text, buttons) if reply.refuse else reply.private(text, buttons=buttons))
    except Duplicate:
        await reply.private(t("That has been done already."))
    except StorageError as error:
        log.warning("%s The database failed: %s", reply, error)
        await reply.private(
            t("The database stopped answering, so I cannot tell whether that was saved. Check before you try again.")
            if error.uncertain
            else t("The database is not available, so nothing was changed. Try again in a moment.")
        )
    except Transient as error:
        log.warning("%s Discord failed: %s", reply, error)
        await reply.private(t("Discord did not answer me just now. Try again in a moment."))
    except Exception:
        log.exception("%s A request failed", reply)
        await reply.private(t("Something went wrong on my side. No chips were lost; please try again."))
    finally:
        reply.take_first_response()
        reply.refuse = None  # it is a reference cycle
        if reply.in_a_chat and reply.response.type not in (None, discord.InteractionResponseType.modal):
            bot.channels.offer_token(interaction)
        metrics.LATENCY.observe(time.perf_counter() - began)


async def _admit(reply: Reply) -> None:
    """Raise Refusal unless the interaction may be handled; if it may, a clean stop will wait for it."""
    app, bot = reply.app, reply.bot
    if app.stopping:
        raise Refusal("The bot is restarting, so nothing was done. Try again in a moment.")
    bot.throttle.check(reply.user_id)
    if task := asyncio.current_task():
        app.runtime.tasks.include(task)
    if reply.in_a_chat:
        await app.chats.enter(reply.member, owns_the_bot=reply.user_id in _owners(bot))
    elif not reply.interaction.is_guild_integration() and reply.interaction.is_user_integration():
        require_bot_in_server(reply)  # or a member's own install would begin a casino in any server
    app.leaderboards.saw(reply.casino_id, reply.user_id)
    if bot.get_guild(reply.casino_id) is None:
        app.casinos.note_use_without_bot(reply.casino_id)


def _owners(bot: BaseClient) -> set[int]:
    if (application := bot.application) is None:
        return set()
    return {member.id for member in application.team.members} if application.team else {application.owner.id}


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
    is_a_tap = cast(Any, reply.interaction.data).get("component_type") == discord.ComponentType.button.value
    if is_a_tap and reply.bot.throttle.is_double_tap(reply.user_id, reply.id):
        await reply.acknowledge()
        return
    try:
        kind, handler = ROUTES[tag_of(custom_id) or ""]
        button = read_button(custom_id, kind)
    except (KeyError, msgspec.ValidationError):
        raise Refusal(
            "That button no longer works. Use a newer message, or start again from /blackjack help."
        ) from None
    await handler(reply, button)


@handles(Cancel)
async def _cancel(reply: Reply, _: Cancel) -> None:
    await reply.replace(reply.t("Cancelled. Nothing was changed."))
