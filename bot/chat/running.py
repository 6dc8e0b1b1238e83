"""`holecard run`: the life of the process, from taking its shards to a clean stop."""

import asyncio
import contextlib
import gc
import logging
import signal
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from importlib.metadata import version
from typing import Any

import aiohttp
import discord

from bot.app import start_app
from bot.chat.client import Holecard
from bot.chat.hosting.application import TokenRejected, Unreachable
from bot.chat.hosting.waiting import wait_for_discord
from bot.errors import SetupError, StorageError
from bot.settings import Settings

log = logging.getLogger(__name__)

_HEALTH_SECONDS = 3
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


async def run(settings: Settings, token: str) -> None:
    log.info("Holecard %s is starting, with its database at %s", version("holecard"), settings.database_place)
    with stop_signal() as stop:
        await _until_one_ends(_serve(settings, token), stop.wait())
    log.info("Stopped")


async def _serve(settings: Settings, token: str) -> None:
    """Until it is cancelled."""
    # First, so that a database across the network is not looked for until the network is up.
    has_run_before = await wait_for_discord(token, settings, asyncio.sleep)
    async with contextlib.AsyncExitStack() as stack:
        app, lease = await stack.enter_async_context(start_app(settings, has_run_before=has_run_before))
        bot = await stack.enter_async_context(Holecard(app))
        if settings.metrics_port:
            from bot.monitoring import serving  # aiohttp's server side is slow to import

            await stack.enter_async_context(
                serving(settings.metrics_host, settings.metrics_port, lambda: _trouble(bot))
            )
        await _until_one_ends(_connect(bot, token), lease.keep(), then=bot.close)


async def _until_one_ends(
    *jobs: Coroutine[Any, Any, object], then: Callable[[], Awaitable[None]] | None = None
) -> None:
    work = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(work, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in work:
            task.cancel()  # first, or a start that is under way would go on with a closed client
        if then:
            await then()
        await asyncio.gather(*work, return_exceptions=True)
    for task in done:
        task.result()


@contextlib.contextmanager
def stop_signal() -> Iterator[asyncio.Event]:
    """An event that Ctrl-C and SIGTERM set."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    handlers = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield stop
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


async def _connect(bot: Holecard, token: str) -> None:
    try:
        await bot.login(token)
        # A press makes hundreds of short-lived objects and no cycles, so the collector would search them in vain.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        await bot.connect()
    except discord.LoginFailure:
        raise TokenRejected from None
    except StorageError as error:
        raise SetupError(f"The tables cannot be read from the database {bot.app.runtime.database}: {error}.") from None
    except discord.ConnectionClosed as closed:
        raise SetupError(
            f"Discord closed the connection (code {closed.code}); check the token and shard settings."
        ) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise Unreachable(error) from None


async def _trouble(bot: Holecard) -> str | None:
    if not bot.is_ready() or any(shard.is_closed() for shard in bot.shards.values()):
        return "not connected to Discord"
    try:
        async with asyncio.timeout(_HEALTH_SECONDS):
            await bot.app.installation.check_database()
    except (StorageError, TimeoutError):
        return "the database is not answering"
    return None
