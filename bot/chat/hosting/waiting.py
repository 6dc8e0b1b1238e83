"""Waiting at the start until Discord can be reached, and will allow another connection."""

import logging
from collections.abc import Awaitable, Callable

from bot.chat.hosting.application import Unreachable, application_of, install_faults, logged_in
from bot.retry import Backoff, retry
from bot.settings import Settings

log = logging.getLogger(__name__)

_UNTIL_IT_ANSWERS = Backoff(first=1, longest=60)
_OUR_COMMANDS = {"blackjack", "fairness"}
_SPARE_IDENTIFIES = 50
"""Left for the reconnections of a running bot. Discord resets the token when the day's identifies are spent."""


async def wait_for_discord(token: str, settings: Settings, sleep: Callable[[float], Awaitable[None]]) -> bool:
    """Gives whether Holecard has run with this token before, and logs what the host should correct.

    No attempt identifies, and a bot that is restarted in a loop is held here before it can lose its token.
    """

    async def ask() -> tuple[float, bool]:
        async with logged_in(token) as client:
            advised_shards, _, limit = await client.http.get_bot_gateway()
            commands = await client.http.get_global_commands(client.application_id or 0)
            for fact, remedy in install_faults(application_of(client), group_chats=settings.group_chats):
                log.warning("%s %s", fact, remedy)
        needed = len(settings.shard_ids or ()) or settings.shard_count or advised_shards
        seconds = 0 if limit["remaining"] >= needed + _SPARE_IDENTIFIES else limit["reset_after"] / 1000 + 1
        return seconds, {command["name"] for command in commands} >= _OUR_COMMANDS

    while True:
        seconds, has_run_before = await retry(ask, _UNTIL_IT_ANSWERS, sleep, _is_unreachable)
        if not seconds:
            return has_run_before
        log.warning(
            "The bot has connected so often today that Discord would soon reset its token. Waiting %d minutes",
            round(seconds / 60),
        )
        await sleep(seconds)


def _is_unreachable(error: Exception) -> bool:
    if isinstance(error, Unreachable):
        log.warning("%s Trying again", error.fact)
    return isinstance(error, Unreachable)
