"""Odds and pictures are worked out in other processes, where they cannot hold up a table."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from bot.runtime.locks import LONGEST_QUEUE, too_busy

T = TypeVar("T")

IDLE_SECONDS = 300


class Worker:
    """One process with a bounded queue. It starts when it is needed, and gives its memory back when it is not."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._queued = 0
        self._idle: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[..., T], *args: Any) -> T:
        if self._queued >= LONGEST_QUEUE:
            raise too_busy()
        self._queued += 1
        if self._idle:
            self._idle.cancel()
        try:
            try:
                return await self._submit(job, *args)
            except BrokenExecutor:  # the process was killed, perhaps long ago
                self.close()
                return await self._submit(job, *args)
        finally:
            self._queued -= 1
            if not self._queued:
                self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)

    async def _submit(self, job: Callable[..., T], *args: Any) -> T:
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_the_bot)
        return await asyncio.get_running_loop().run_in_executor(self._pool, job, *args)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _follow_the_bot() -> None:
    """Leave signals to the bot, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
