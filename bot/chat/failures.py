"""What a failed call to Discord means, and the limits on waiting for one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from enum import Enum, auto
from types import SimpleNamespace
from typing import TypeVar

import aiohttp
import discord

from bot.retry import Backoff, retry
from bot.runtime import metrics

log = logging.getLogger(__name__)

T = TypeVar("T")

# discord.py tries again after a 429 or a 5xx, but lets a dropped connection through as it is.
_DROPPED = (aiohttp.ClientError, OSError)
FAILURES = (discord.HTTPException, discord.RateLimited, *_DROPPED)
_MESSAGE_TOO_OLD = 30046
_RECONNECTS = Backoff(first=0, longest=0, tries=3)
_BUCKET_SECONDS = 10
_patience = ContextVar[asyncio.Timeout | None]("patience", default=None)
_TOKEN_PATIENCE_SECONDS = 4  # Discord takes no first response after three


class Failure(Enum):
    PASSING = auto()
    TOKEN_DEAD = auto()
    MESSAGE_GONE = auto()
    MESSAGE_TOO_OLD = auto()
    THREAD_ARCHIVED = auto()
    CHANNEL_GONE = auto()
    FORBIDDEN = auto()
    TEXT_REJECTED = auto()


_BY_CODE = {
    **dict.fromkeys((10015, 10062, 40060, 40094, 50027), Failure.TOKEN_DEAD),
    10008: Failure.MESSAGE_GONE,
    _MESSAGE_TOO_OLD: Failure.MESSAGE_TOO_OLD,
    50083: Failure.THREAD_ARCHIVED,
    160005: Failure.FORBIDDEN,  # a locked thread
    **dict.fromkeys((10003, 10004), Failure.CHANNEL_GONE),
    **dict.fromkeys((50035, 200000), Failure.TEXT_REJECTED),
}
_BY_STATUS = {401: Failure.TOKEN_DEAD, 403: Failure.FORBIDDEN}


def diagnose(error: Exception, about: object) -> Failure:
    """Count and log a failure, and say what kind it is."""
    if isinstance(error, discord.HTTPException):
        label, trouble = str(error.code or error.status), _BY_CODE.get(error.code) or _BY_STATUS.get(error.status)
    else:
        label, trouble = "connection", None
    metrics.DISCORD_ERRORS.labels(label).inc()
    # A connection error's text may hold the address, and so an interaction's token.
    log.warning("%s Discord failed: %s", about, error if label != "connection" else type(error).__name__)
    return trouble or Failure.PASSING


async def reconnecting(call: Callable[[], Awaitable[T]], about: object) -> T:
    """Make a call again at once if its connection drops. It may have landed, so a repeat must do no harm."""

    def has_dropped(error: Exception) -> bool:
        return isinstance(error, _DROPPED) and bool(diagnose(error, about))

    return await retry(call, _RECONNECTS, asyncio.sleep, has_dropped)


async def with_token_timeout(call: Callable[[], Awaitable[T]], about: object) -> T:
    """Give up a call that hangs, or is told to wait, before it holds its table back.

    Only a call by an interaction's token may be cancelled. One by the bot's token can leave all later ones hanging.
    """
    async with asyncio.timeout(_TOKEN_PATIENCE_SECONDS) as patience:
        earlier = _patience.set(patience)
        try:
            return await reconnecting(call, about)
        finally:
            _patience.reset(earlier)


def watching_answers() -> aiohttp.TraceConfig:
    """Acts on two answers of Discord's that discord.py would only wait out."""

    async def check(_: aiohttp.ClientSession, __: SimpleNamespace, ended: aiohttp.TraceRequestEndParams) -> None:
        response = ended.response
        if response.ok and (patience := _patience.get()) and response.headers.get("X-RateLimit-Remaining") == "0":
            # The call has succeeded, and discord.py now sleeps until its bucket is full again.
            patience.reschedule(asyncio.get_running_loop().time() + _BUCKET_SECONDS)
        if response.status == 429 and response.content_type == "application/json":
            body = await response.json()
            if body.get("code") == _MESSAGE_TOO_OLD:
                raise discord.HTTPException(response, body)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(check)
    return trace


def will_pass(error: Exception) -> bool:
    """Whether the same call could succeed later, with nothing mended."""
    return not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500
