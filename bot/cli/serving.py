"""Starting the bot, on Discord or in the demo."""

import asyncio
import ctypes
import importlib.util
import logging
import os
import platform
import signal
import sys
from pathlib import Path

from bot.errors import SetupError
from bot.invocation import command
from bot.settings import Settings, load_settings, misnamed_token, on_a_panel

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def run_or_demo() -> None:
    if load_settings().token or misnamed_token() or on_a_panel():  # where nobody could reach the demo
        run()
        return
    print(f"{_no_token()}\nStarting the demo instead.", flush=True)
    demo()


def _no_token() -> str:
    if name := misnamed_token():
        return f"There is a {name}, but Holecard reads its token from DISCORD_TOKEN. Rename it."
    if on_a_panel():
        return "DISCORD_TOKEN is not set. Put the bot's token in that variable, or in a file called .env."
    where = f"in the environment or in {Path('.env').absolute()}"
    return f"DISCORD_TOKEN is not set, {where}. To play on Discord, run `{command('setup')}`."


def run() -> None:
    settings = load_settings()
    if not settings.token:
        raise SetupError(_no_token())
    _start_logging(settings)
    # Until the bot takes these over there is nothing to finish, and an exception could surface anywhere in an import.
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: os._exit(0))
    _use_one_heap()
    from bot.chat import running

    if sys.platform == "win32":
        asyncio.run(running.run(settings, settings.token))
    else:
        import uvloop

        uvloop.run(running.run(settings, settings.token))


def _use_one_heap() -> None:
    """glibc gives each thread a heap of its own, and keeps what each has freed. docs/performance.md has the figure."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 512 * 1024)  # so that a picture's memory goes back to the system


def demo(
    port: int | None = None, browser: bool = True, bots: int = 2, keep: bool = False, chat: int | None = None
) -> None:
    if importlib.util.find_spec("simcord") is None:
        raise SetupError('The demo needs the demo extra: run pip install ".[demo]" in a clone of Holecard.')
    _start_logging(Settings(log_level="WARNING"))
    from bot.demo.launcher import run_demo

    asyncio.run(run_demo(port, browser and sys.stdout.isatty(), bots, keep, chat))


class _Formatter(logging.Formatter):
    """No code of ours logs the token. This holds libraries, and their tracebacks, to the same."""

    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        # A token too short to be real would only blot out ordinary words.
        return line.replace(self._token, "[token]") if self._token and len(self._token) >= 8 else line


def _start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(settings.token))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # At DEBUG, libraries print whole payloads: interaction tokens, and snapshots with a live shoe's secret.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler])
    logging.getLogger("bot").setLevel(level)
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())
