"""The gateway: sessions, shards, intents and resume."""

import asyncio
import contextlib
import time
import zlib
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

import orjson
from aiohttp import WSMsgType, web

from .model import Channel, Guild, Json, User, snowflake

GUILDS, GUILD_MESSAGES = 1, 1 << 9
SESSION_TIMED_OUT = 4009


@dataclass(eq=False)
class Session:
    shard: list[int]
    intents: int
    outbox: asyncio.Queue[str] | None  # None while disconnected: events wait in `recent` for a resume
    id: str = field(default_factory=lambda: str(snowflake()))
    begun: float = field(default_factory=time.monotonic)
    seq: int = 0
    recent: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=2000))

    def owns(self, guild: Guild) -> bool:
        return (guild.id >> 22) % self.shard[1] == self.shard[0]

    def send(self, event: str, data: Json) -> None:
        self.seq += 1
        frame = orjson.dumps({"op": 0, "t": event, "s": self.seq, "d": data}).decode()
        self.recent.append((self.seq, frame))
        if self.outbox:
            self.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, shards: int) -> None:
        self.shards, self.host = shards, ""
        self.me, self.owner = User("bot", bot=True), User("owner", admin=True)
        self.guilds: list[Guild] = []
        self.channels: dict[int, Channel] = {}
        self.sessions: dict[int, Session] = {}  # by shard id
        self.sockets: set[web.WebSocketResponse] = set()
        self.connections: list[float] = []  # when each arrived, by time.monotonic()
        self.identifies: list[float] = []  # likewise
        self.resumes = 0

    @property
    def connected(self) -> bool:
        return self.identified(None, since=0)

    def identified(self, shards: Sequence[int] | None, since: float) -> bool:
        """Whether these shards (None: as many as the bot says it has) have live sessions begun after `since`."""
        live = {id: s for id, s in self.sessions.items() if s.outbox and s.begun > since}
        if shards is None:
            return any(len(live) == s.shard[1] for s in live.values())
        return live.keys() >= set(shards)

    def dispatch(self, guild: Guild, event: str, data: Json, intent: int = 0) -> None:
        for session in self.sessions.values():
            if session.owns(guild) and session.intents & intent == intent:
                session.send(event, data)

    def guild_wire(self, guild: Guild) -> Json:
        return guild.wire(self.me, self.owner)

    async def drop(self, code: int = 4000) -> None:
        """Close every connection; discord.py resumes after 4000 and identifies afresh after 4009."""
        if code == SESSION_TIMED_OUT:
            self.sessions.clear()
        await asyncio.gather(*(ws.close(code=code) for ws in self.sockets))

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        ws, outbox = web.WebSocketResponse(compress=False, timeout=1), asyncio.Queue[str]()
        await ws.prepare(request)
        self.sockets.add(ws)
        self.connections.append(time.monotonic())
        writer = asyncio.create_task(self._write(ws, outbox, request.query.get("compress") == "zlib-stream"))
        outbox.put_nowait('{"op":10,"d":{"heartbeat_interval":41250}}')
        try:
            async for frame in ws:
                if frame.type is WSMsgType.TEXT:
                    self._receive(frame.json(), outbox)
        finally:
            writer.cancel()
            self.sockets.discard(ws)
            for session in self.sessions.values():
                if session.outbox is outbox:
                    session.outbox = None
        return ws

    async def _write(self, ws: web.WebSocketResponse, outbox: asyncio.Queue[str], compress: bool) -> None:
        deflate = zlib.compressobj(1)
        with contextlib.suppress(ConnectionError):
            while frame := await outbox.get():
                if compress:
                    await ws.send_bytes(deflate.compress(frame.encode()) + deflate.flush(zlib.Z_SYNC_FLUSH))
                else:
                    await ws.send_str(frame)

    def _receive(self, frame: Json, outbox: asyncio.Queue[str]) -> None:
        op, data = frame["op"], frame["d"]
        if op == 1:
            outbox.put_nowait('{"op":11}')
        elif op == 2:
            self._identify(data, outbox)
        elif op == 6:
            self._resume(data, outbox)
        elif op == 8:
            guild = next(g for g in self.guilds if g.id == int(data["guild_id"]))
            chunk = {"guild_id": str(guild.id), "members": [self.me.member(guild)], "nonce": data.get("nonce")}
            self.dispatch(guild, "GUILD_MEMBERS_CHUNK", chunk | {"chunk_index": 0, "chunk_count": 1})

    def _identify(self, data: Json, outbox: asyncio.Queue[str]) -> None:
        new = Session(data.get("shard") or [0, 1], data.get("intents", 0), outbox)
        self.sessions[new.shard[0]] = new
        self.identifies.append(new.begun)
        guilds = [g for g in self.guilds if new.owns(g)]
        ready = {
            "v": 10,
            "user": self.me.wire(),
            "session_id": new.id,
            "shard": new.shard,
            "guilds": [{"id": str(g.id), "unavailable": True} for g in guilds],
            "resume_gateway_url": f"ws://{self.host}/gateway",
            "application": {"id": str(self.me.id), "flags": 0},
        }
        new.send("READY", ready)
        for guild in guilds if new.intents & GUILDS else ():
            new.send("GUILD_CREATE", self.guild_wire(guild))

    def _resume(self, data: Json, outbox: asyncio.Queue[str]) -> None:
        old = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if old is None or old.recent[0][0] > data["seq"] + 1:
            outbox.put_nowait('{"op":9,"d":false}')
            return
        old.outbox, self.resumes = outbox, self.resumes + 1
        for missed in (text for seq, text in old.recent if seq > data["seq"]):
            outbox.put_nowait(missed)
        old.send("RESUMED", {})
