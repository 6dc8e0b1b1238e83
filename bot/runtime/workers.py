"""Odds and pictures are worked out on threads, so that the event loop goes on answering presses.

A process would cost more than twice the memory. numpy and Pillow do most of their work without the interpreter's lock.
"""

import asyncio
import importlib
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from bot.runtime.limits import LockEach
from domain.ids import CasinoId
from domain.refusal import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

TIMEOUT_SECONDS = 30
_SWITCH_SECONDS = 0.0005


class LazyModule:
    """Stands for a module until a job uses it, so that numpy and Pillow load off the event loop, and only if needed."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> object:
        return getattr(importlib.import_module(self._name), attribute)


class Worker:
    """One thread, at which servers take turns: however much one of them asks for, another waits for one job of it."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "worker")
        self._queues = LockEach[CasinoId | None]()
        # By default a busy thread keeps the event loop waiting for 5 ms after each of its system calls.
        sys.setswitchinterval(_SWITCH_SECONDS)

    async def run(self, server: CasinoId | None, job: Callable[[*Arguments], T], *args: *Arguments) -> T:
        """Raises Refusal if the server's queue is full, or the answer is late. A job not yet begun is then dropped."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self._queues[server]:
                return await asyncio.get_running_loop().run_in_executor(self._thread, job, *args)
        except TimeoutError:
            raise Refusal("That took too long to work out. Try again in a moment.") from None

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
