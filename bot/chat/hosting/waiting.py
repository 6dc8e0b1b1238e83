"""Waiting at the start until Discord can be reached, and will allow another connection."""

import logging
from collections.abc import Awaitable, Callable

from bot.chat.hosting.application import Unreachable, logged_in

log = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 1, 60
_SPARE_IDENTIFIES = 50
"""Left for the reconnections of a running bot. Discord resets the token when the day's identifies are spent."""


async def wait_for_discord(token: str, own_shards: int | None, sleep: Callable[[float], Awaitable[None]]) -> None:
    """No attempt identifies, and a bot that is restarted in a loop is held here before it can lose its token."""
    retry = _FIRST_RETRY_SECONDS
    while True:
        try:
            async with logged_in(token) as client:
                advised_shards, _, limit = await client.http.get_bot_gateway()
        except Unreachable as error:
            log.warning("%s Trying again in %d s", error.fact, retry)
            await sleep(retry)
            retry = min(2 * retry, _LONGEST_RETRY_SECONDS)
            continue
        if limit["remaining"] >= (own_shards or advised_shards) + _SPARE_IDENTIFIES:
            return
        seconds = limit["reset_after"] / 1000 + _FIRST_RETRY_SECONDS
        log.warning(
            "The bot has connected so often today that only %d connections are left before Discord resets its token. "
            "Waiting %d minutes for more",
            *(limit["remaining"], round(seconds / 60)),
        )
        await sleep(seconds)
