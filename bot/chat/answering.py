"""The path of every press and command: who is let in, and how each failure is put into words."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

import discord

from bot.chat.base_client import BaseClient
from bot.chat.layout.allowances import how_to_get_chips
from bot.chat.layout.components import Component
from bot.chat.layout.markup import lines, refusal_text
from bot.chat.reply import Reply
from bot.errors import Duplicate, StorageError
from bot.ledger.postings import ShortBalance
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
    bot.discord_time.set_by(interaction.id)
    began = time.perf_counter()
    metrics.PRESSES.inc()
    reply = Reply(interaction, public=public)
    t = reply.t
    try:
        _admit(reply)
        await handler(reply)
    except Refusal as refusal:
        metrics.REFUSALS.inc()
        log.debug("%s Refused", reply, extra={"refused": reply.id})
        adviser = _ADVISERS.get(type(refusal))
        advice, buttons = await adviser(reply, refusal) if adviser else ("", [])
        await reply.private(lines(refusal_text(t, refusal), advice), buttons=buttons)
    except Duplicate:
        await reply.private(t("That has been done already."))
    except StorageError as error:
        log.warning("%s The database failed: %s", reply, error)
        await reply.private(
            t("The database stopped answering, so I cannot tell whether that was saved. Check before you try again.")
            if error.uncertain
            else t("The database is not available, so nothing was changed. Try again in a moment.")
        )
    except Exception:
        log.exception("%s A request failed", reply)
        await reply.private(t("Something went wrong on my side. No chips were lost; please try again."))
    finally:
        reply.take_first_response()
        metrics.LATENCY.observe(time.perf_counter() - began)


@advises(ShortBalance)
async def _how_to_get_chips(reply: Reply, _: ShortBalance) -> Advice:
    try:
        return how_to_get_chips(reply.t, await reply.app.economy.allowances(reply.member))
    except StorageError:
        return "", []


def _admit(reply: Reply) -> None:
    """Raise Refusal unless the interaction may be handled; if it may, a clean stop will wait for it."""
    if reply.interaction.guild_id is None:
        raise Refusal("Blackjack is played in a server, not in a direct message.")
    if reply.app.stopping:
        raise Refusal("The bot is restarting, so nothing was done. Try again in a moment.")
    reply.bot.throttle.check(reply.user_id)
    reply.bot.roster.saw(reply.casino_id, reply.user_id)
    if reply.bot.get_guild(reply.casino_id) is None:
        reply.app.casinos.note_use_without_bot(reply.casino_id)
    if task := asyncio.current_task():
        reply.app.runtime.tasks.include(task)
