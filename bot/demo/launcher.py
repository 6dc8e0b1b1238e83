"""Sets the scene and keeps the page alive."""

import asyncio
import contextlib
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator
from pathlib import Path

import discord
import simcord

from bot.chat.client import Holecard
from bot.chat.running import stop_signal
from bot.db.database import Database
from bot.db.migrate import migrate
from bot.demo.simulation import SimulatedClock, name_the_bot, preview_of
from bot.errors import SetupError
from bot.runtime.runtime import Runtime

PLAYERS = ("Player 1", "Player 2", "Player 3")
MODERATOR = "Moderator"
_TICK_SECONDS = 0.2
_SETTLE_SECONDS = 30
_UNSEEN_RESPONSES = (6, 8, 9)  # an acknowledgement, autocomplete, a form


async def run_demo(port: int | None, browser: bool) -> None:
    with stop_signal() as stop, tempfile.TemporaryDirectory(prefix="holecard-demo-") as folder:
        async with _simulated_bot(Path(folder) / "demo.db") as env, contextlib.AsyncExitStack() as stack:
            await name_the_bot(env.bot)
            guild = env.create_guild("Holecard demo")
            channel = guild.create_text_channel("blackjack")
            moderators = guild.create_role("Moderators", permissions=discord.Permissions(manage_guild=True))
            viewers = [guild.add_member(env.create_user(name)) for name in PLAYERS]
            viewers.append(guild.add_member(env.create_user(MODERATOR), roles=[moderators]))
            await viewers[0].slash(channel, "blackjack open")
            page = await preview_of(env, channel, viewers, port)
            try:
                preview = await stack.enter_async_context(page)
            except (OSError, simcord.SetupError) as error:
                raise SetupError(f"The demo's page cannot be served: {error}.") from None
            print(f"Play at {preview.url}\nSwitch player under “Viewing as”. Press Ctrl-C to stop.", flush=True)
            if browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            closed = asyncio.create_task(preview.wait_closed())
            closed.add_done_callback(lambda _: stop.set())
            await keep_alive(env, preview, stop)


@contextlib.asynccontextmanager
async def _simulated_bot(file: Path) -> AsyncIterator[simcord.Env]:
    database, clock = Database(f"sqlite+aiosqlite:///{file}"), SimulatedClock()
    await migrate(database)
    bot = Holecard(Runtime(database, clock), shard_count=1)
    clock.env = env = simcord.Env(bot, settle_timeout=_SETTLE_SECONDS)
    try:
        await env.start()
        with env.time_context():
            yield env
    finally:
        await env.shutdown()
        bot.coach.close()
        await database.close()


async def keep_alive(env: simcord.Env, preview: simcord.Preview, stop: asyncio.Event) -> None:
    """Let real time pass in the simulation, and refresh the page when a message has changed.

    Never on a fixed beat: a press from a page that a refresh has outdated is dropped.
    """
    advanced_to, requests_seen = time.monotonic(), len(env.http_requests)
    while not stop.is_set():
        await asyncio.sleep(_TICK_SECONDS)
        with contextlib.suppress(simcord.SetupError):  # a press is in progress
            now = time.monotonic()
            await env.advance_time(now - advanced_to)
            advanced_to, requests = now, env.http_requests
            if any(map(_changes_a_message, requests[requests_seen:])):
                await preview.refresh()
            requests_seen = len(requests)


def _changes_a_message(request: simcord.HttpLogEntry) -> bool:
    unseen = request.path.endswith("/callback") and (request.json or {}).get("type") in _UNSEEN_RESPONSES
    return request.method != "GET" and not unseen
