"""What a failed call to Discord means for a table."""

import logging
from enum import Enum, auto

import aiohttp
import discord

from bot import metrics

log = logging.getLogger(__name__)

# discord.py lets a reset connection through as it is.
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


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
