"""The life of the demo: its database, the bot, the robots and the page."""

import asyncio
import contextlib
import logging
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from pathlib import Path

import msgspec

from bot.app import App
from bot.chat.client import Holecard
from bot.chat.running import stop_signal
from bot.db.database import Database
from bot.db.lease import Lease
from bot.db.migrate import migrate
from bot.demo.robots import Robot, chatter
from bot.demo.scene import Scene
from bot.demo.server import SimulatedServer
from bot.demo.web import serving
from bot.runtime.runtime import Runtime
from bot.runtime.shards import Shards
from bot.runtime.tasks import Tasks
from domain.game.shoe import Shuffle, fair_shuffle

log = logging.getLogger(__name__)

KEPT_FOLDER = Path("data/demo")
_TIDY_SECONDS = 15


async def run_demo(port: int | None, browser: bool, robots: int, keep: bool, chat_seconds: int | None) -> None:
    with stop_signal() as stop, tempfile.TemporaryDirectory(prefix="holecard-demo-") as scratch:
        folder = KEPT_FOLDER if keep else Path(scratch)
        async with running(folder, robots, chat_seconds=chat_seconds) as scene, serving(scene, port) as address:
            kept = f"Chips are kept in {Path.cwd() / KEPT_FOLDER}." if keep else "Nothing is kept."
            print(f"Play at {address}\n{kept} Press Ctrl-C to stop.", flush=True)
            if browser:
                await asyncio.to_thread(webbrowser.open, address)
            await stop.wait()


@contextlib.asynccontextmanager
async def running(
    folder: Path, robots: int, shuffle: Shuffle = fair_shuffle, chat_seconds: float | None = None
) -> AsyncIterator[Scene]:
    """The bot and the robots on the simulated server. What `folder` holds from an earlier run is taken up."""
    scene, background, messages = Scene(robots), Tasks(), folder / "messages.msgpack"
    async with contextlib.AsyncExitStack() as stack:
        database = Database(f"sqlite+aiosqlite:///{folder / 'demo.db'}")
        lease = Lease(database, None, None)
        stack.push_async_callback(database.close)
        stack.push_async_callback(lease.release)
        await lease.take()
        await migrate(database)
        _restore(scene.server, messages)
        stack.callback(lambda: messages.write_bytes(scene.server.save()))

        app = App(Runtime(database, shuffle=shuffle, shards=Shards(1)), group_chats=True)
        bot = await stack.enter_async_context(Holecard(app))
        await scene.server.connect(bot)
        scene.app, scene.link_commands = app, bot.link_commands
        stack.push_async_callback(background.finish, 0)
        background.spawn(_keep_tidy(scene.server))
        for member in scene.robots:
            background.spawn(Robot(scene, member).play())
        if chat_seconds:
            background.spawn(chatter(scene, chat_seconds))
        yield scene


async def _keep_tidy(server: SimulatedServer) -> None:
    while True:
        await asyncio.sleep(_TIDY_SECONDS)
        server.tidy()


def _restore(server: SimulatedServer, file: Path) -> None:
    try:
        server.restore(file.read_bytes())
    except FileNotFoundError:
        pass
    except msgspec.DecodeError:
        log.warning("%s cannot be read, so the channels start empty. The chips are not affected.", file)
