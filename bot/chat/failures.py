"""What a failed call to Discord means for a table."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import TypeVar

import aiohttp
import discord

from bot.runtime import metrics

log = logging.getLogger(__name__)

T = TypeVar("T")

# discord.py tries again after a 429 or a 5xx, but lets a dropped connection through as it is.
_DROPPED = (aiohttp.ClientError, OSError)
FAILURES = (discord.HTTPException, discord.RateLimited, *_DROPPED)
_RECONNECTS = 2
_TOKEN_PATIENCE_SECONDS = 4  # Discord takes no first response after three


class Trouble(Enum):
    PASSING = auto()
    TOKEN_DEAD = auto()
    MESSAGE_GONE = auto()
    MESSAGE_TOO_OLD = auto()
    CHANNEL_GONE = auto()
    FORBIDDEN = auto()
    TEXT_REJECTED = auto()


_BY_CODE = {
    **dict.fromkeys((10015, 10062, 40060, 50027), Trouble.TOKEN_DEAD),
    10008: Trouble.MESSAGE_GONE,
    30046: Trouble.MESSAGE_TOO_OLD,
    **dict.fromkeys((10003, 10004, 50083, 160005), Trouble.CHANNEL_GONE),  # or a thread archived or locked
    **dict.fromkeys((50035, 200000), Trouble.TEXT_REJECTED),
}
_BY_STATUS = {401: Trouble.TOKEN_DEAD, 403: Trouble.FORBIDDEN}


def diagnose(error: Exception, about: object) -> Trouble:
    """Count and log a failure, and say what kind it is."""
    if isinstance(error, discord.HTTPException):
        label, trouble = str(error.code or error.status), _BY_CODE.get(error.code) or _BY_STATUS.get(error.status)
    else:
        label, trouble = "connection", None
    metrics.DISCORD_ERRORS.labels(label).inc()
    # A connection error's text may hold the address, and so an interaction's token.
    log.warning("%s Discord failed: %s", about, error if label != "connection" else type(error).__name__)
    return trouble or Trouble.PASSING


async def reconnecting(call: Callable[[], Awaitable[T]], about: object) -> T:
    """Make a call again at once if its connection drops. It may have landed, so a repeat must do no harm."""
    for _ in range(_RECONNECTS):
        try:
            return await call()
        except _DROPPED as error:
            diagnose(error, about)
    return await call()


async def with_token_timeout(call: Callable[[], Awaitable[T]], about: object) -> T:
    """Give up a call that hangs, or is told to wait, before it holds its table back.

    Only a call by an interaction's token may be cancelled. One by the bot's token can leave all later ones hanging.
    """
    async with asyncio.timeout(_TOKEN_PATIENCE_SECONDS):
        return await reconnecting(call, about)
