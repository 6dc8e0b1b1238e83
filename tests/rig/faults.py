"""Failures injected into the REST side."""

import asyncio
import re
import socket
import struct
import time
from dataclasses import dataclass
from random import Random

from aiohttp import web

from .model import Json

# The HTTP status that comes with an error code. "Unknown ..." codes, 10xxx, come with 404 and the rest with 400.
STATUSES = {20028: 429, 30046: 429, 50001: 403, 50013: 403, 50027: 401, 160005: 403}


@dataclass
class Fault:
    match: str  # a regular expression, searched in "METHOD /path"
    status: int = 0
    latency: float = 0.0  # waited before the request takes effect, so it counts against the 3 s
    times: float = 1  # math.inf for always; set to 0 to lift
    applied: bool = False  # the request takes effect and only its answer is the error
    retry_after: float = 0.2
    code: int = 0  # Discord's JSON error code; it implies a status
    rate: float = 1.0  # the chance of striking a matching request
    reset: bool = False  # drop the connection instead of answering

    def answer(self) -> tuple[int, Json]:
        status = self.status or STATUSES.get(self.code, 404 if self.code // 1000 == 10 else 400)
        code = self.code or (50013 if status == 403 else 0)
        return status, {"code": code, "message": "injected", "retry_after": self.retry_after, "global": False}


async def strike(faults: list[Fault], line: str, random: Random) -> Fault | None:
    """Use up the faults that hit this request and wait out their latency. Returns the first that fails it."""
    hits = [f for f in faults if f.times > 0 and re.search(f.match, line) and random.random() < f.rate]
    for hit in hits:
        hit.times -= 1
    if latency := sum(hit.latency for hit in hits):
        await asyncio.sleep(latency)
    return next((hit for hit in hits if hit.status or hit.code or hit.reset), None)


def reset(request: web.Request) -> None:
    if transport := request.transport:
        # Lingering for no time makes the close a TCP reset, not an orderly end.
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        transport.abort()


class Buckets:
    """Rate limits as they are reported: five requests in five seconds for a channel's route, or in two for a token."""

    SIZE = 5

    def __init__(self) -> None:
        self.refused: list[str] = []
        self._windows: dict[str, tuple[float, int]] = {}

    def take(self, line: str) -> tuple[dict[str, str], float]:
        """Gives the headers of the answer, and the seconds to wait if it is a 429."""
        if by_channel := re.match(r"\w+ /channels/\d+/messages", line):
            key, seconds = by_channel[0], 5.0
        elif by_token := re.search(r"/webhooks/\d+/\w+", line):
            key, seconds = by_token[0], 2.0
        else:
            return {}, 0
        now = time.monotonic()
        resets, used = self._windows.get(key, (0, 0))
        resets, used = self._windows[key] = (resets, used + 1) if now < resets else (now + seconds, 1)
        headers = {"Limit": self.SIZE, "Remaining": max(self.SIZE - used, 0), "Reset-After": f"{resets - now:.3f}"}
        self.refused += [line] * (used > self.SIZE)
        return {f"X-RateLimit-{name}": str(value) for name, value in headers.items()}, (resets - now) * (
            used > self.SIZE
        )
