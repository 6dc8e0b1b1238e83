"""The REST side: routing, request decoding and counters."""

import re
import sys
import time
from collections import Counter, deque
from random import Random
from typing import Any

import orjson
from aiohttp import BodyPartReader, web

from . import limits
from .application import Application
from .channels import require
from .faults import Buckets, Fault, reset, strike
from .model import LOADING, TOKEN_SECONDS, ApiError, Channel, GroupChat, Guild, Interaction, Json, Message, snowflake
from .store import Store, Uploads

ANY_ID = re.compile(r"(token)?\d{15,}")
FOLLOW_UPS_IN_A_CHAT = 5
REJECTIONS_KEPT = REQUESTS_KEPT = 10_000


class Rest:
    def __init__(self, store: Store, seed: int = 0) -> None:
        self.store, self.gateway = store, store.gateway
        self.application = Application(self.gateway)
        self.commands: dict[int | None, list[Json]] = {}  # by guild id; None is global
        self.emojis: dict[str, Json] = {}
        self.uploads: dict[str, bytes] = {}  # members' files, by ID
        self.faults: list[Fault] = []
        self.buckets: Buckets | None = None  # no rate limits until there are some
        self.random = Random(seed)
        self.calls = Counter[str]()
        self.requests = deque[tuple[float, str]](maxlen=REQUESTS_KEPT)  # time.monotonic() and "METHOD /path"
        self.request_bytes = self.file_bytes = 0
        self.unknown: list[str] = []  # what the rig does not model
        self.rejected: list[tuple[int, str]] = []  # Discord error code, description

    async def serve(self, request: web.Request) -> web.Response:
        path = "/" + request.match_info["path"]
        line = f"{request.method} {path}"
        self.calls[ANY_ID.sub(":id", line)] += 1
        self.requests.append((time.monotonic(), line))
        try:
            data, uploads = await self._decode(request)
        except ConnectionError:  # the bot was killed while sending
            return web.Response(status=400)
        fault = await strike(self.faults, line, self.random)
        status, answer, bucket = 200, None, {}
        if self.buckets:
            bucket, wait = self.buckets.take(line)
            fault = Fault(line, status=429, retry_after=wait) if wait else fault
        try:
            if not fault or fault.applied:
                answer = self._route([request.method, *path.split("/")[1:]], data, uploads)
            if path.endswith("/callback") and request.query.get("with_response") not in ("1", "true", "True"):
                answer = None
        except ApiError as error:
            status, answer = error.status, {"code": error.code, "message": str(error)}
            self.rejected.append((error.code, f"{line}: {error}"))
            del self.rejected[:-REJECTIONS_KEPT]
        except Exception as error:  # an unknown route, or a payload the rig cannot read: never silent
            status, answer = 404, {"code": 0, "message": "404: Not Found"}
            self.unknown.append(f"{line}: {error!r}")
            print(f"RIG: UNKNOWN REQUEST {self.unknown[-1]}", file=sys.stderr)
        if fault and fault.reset:
            reset(request)
        elif fault:
            status, answer = fault.answer()
        if answer is None:
            return web.Response(status=204, headers=bucket)
        # discord.py needs this exact content type, and reads a 429 without Via as a Cloudflare ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 rig", **bucket}
        if self.application.clock_ahead_s:
            headers["Date"] = self.application.date()
        return web.Response(status=status, body=orjson.dumps(answer), headers=headers)

    async def cdn(self, request: web.Request) -> web.Response:
        wanted = request.match_info["path"].split("/")
        if wanted[-1] in self.uploads:
            return web.Response(body=self.uploads.pop(wanted[-1]))
        for channel in self.gateway.channels.values():
            for id, blob in (file for m in channel.messages.values() for file in m.files.items()):
                if id in wanted:
                    return web.Response(body=blob)
        return await self.serve(request)

    async def _decode(self, request: web.Request) -> tuple[Any, Uploads]:
        raw = b""
        uploads: Uploads = {}
        if request.content_type == "multipart/form-data":
            async for part in await request.multipart():
                assert isinstance(part, BodyPartReader)
                if part.name == "payload_json":
                    raw = bytes(await part.read())
                else:
                    uploads[part.name or ""] = (part.filename or "file", bytes(await part.read()))
        else:
            raw = await request.read()
        size = sum(len(blob) for _, blob in uploads.values())
        self.request_bytes, self.file_bytes = self.request_bytes + len(raw) + size, self.file_bytes + size
        return orjson.loads(raw) if raw else dict(request.query), uploads

    def _route(self, parts: list[str], data: Any, uploads: Uploads) -> Any:
        store, me = self.store, self.gateway.me
        match parts:
            case ["POST", "interactions", id, token, "callback"]:
                i = store.interactions.get(int(id)) if token == f"token{id}" else None
                return store.acknowledge(i, data["type"], data.get("data") or {}, uploads)
            case ["POST", "webhooks", _, token]:
                i = self._webhook(token)
                if i.original and i.original.body["flags"] & LOADING:
                    return store.edit(i.original, data, uploads, i).wire()
                i.follow_ups += 1
                if isinstance(i.channel, GroupChat) and i.follow_ups > FOLLOW_UPS_IN_A_CHAT:
                    raise ApiError(400, 40094, "This interaction has hit the maximum number of follow up messages")
                return store.create(i.channel, data, uploads, i).wire()
            case ["GET", "channels", id, "messages"]:
                return [message.wire() for message in self._history(self._channel(id), data)]
            case ["POST", "channels", id, "messages"]:
                return store.post(self._channel(id), data, uploads).wire()
            case ["GET" | "PATCH" | "DELETE" as method, "webhooks" | "channels" as kind, *_, key, "messages", id]:
                i = self._webhook(key) if kind == "webhooks" else None
                message = self._by_token(i, id) if i else self._by_bot(method, self._channel(key), id, uploads)
                if method == "DELETE":
                    return store.delete(message, i)
                return (store.edit(message, data, uploads, i) if method == "PATCH" else message).wire()
            case ["GET", "channels", id]:
                return self._channel(id).wire()
            case ["PATCH", "channels", id]:
                return store.channels.edit_thread(self._channel(id), data).wire()
            case ["POST", "channels", id, "threads"]:
                return store.channels.start_thread(self._channel(id), data).wire()
            case ["POST", "channels", id, "messages", message_id, "threads"]:
                source = self._by_bot("POST", self._channel(id), message_id, uploads)
                return store.channels.start_thread(source.channel, data, source).wire()
            case ["GET", "guilds", guild_id, "threads", "active"]:
                threads = [t.wire() for t in self._guild(guild_id).threads if t.is_visible and not t.archived]
                return {"threads": threads, "members": []}
            case ["GET", "guilds", guild_id, "members", id]:
                home = self._guild(guild_id)
                if int(id) not in home.members:
                    raise ApiError(404, 10007, "Unknown Member")
                return home.members[int(id)].member(home)
            case ["GET", "users", "@me"]:
                return me.wire()
            case ["GET", "oauth2", "applications", "@me"] | ["GET", "applications", "@me"]:
                return self.application.wire()
            case ["PATCH", "applications", "@me"]:
                return self.application.edit(data)
            case ["GET", "users", "@me", "guilds"]:
                return self.application.guilds()
            case ["GET", "gateway"] | ["GET", "gateway", "bot"]:
                return {
                    "url": f"ws://{self.gateway.host}/gateway",
                    "shards": self.gateway.shards,
                    "session_start_limit": self.application.session_start_limit(),
                }
            case ["PUT" | "GET" as method, "applications", _, *scope, "commands"]:
                guild = int(scope[1]) if scope else None
                if method == "PUT":
                    limits.check_commands(data)
                    self.commands[guild] = [
                        {
                            "description": "",
                            **c,
                            "id": str(snowflake()),
                            "version": "1",
                            "application_id": str(me.id),
                            "guild_id": guild,
                        }
                        for c in data
                    ]
                return self.commands.get(guild, [])
            case ["GET", "applications", _, "emojis"]:
                return {"items": list(self.emojis.values())}
            case ["POST", "applications", _, "emojis"]:
                limits.need(re.fullmatch(r"\w{2,32}", data["name"], re.ASCII), "emoji name")
                limits.need(all(e["name"] != data["name"] for e in self.emojis.values()), "emoji name taken")
                limits.need(len(data["image"]) * 3 // 4 <= 256 << 10, "emoji over 256 KiB")
                id = str(snowflake())
                return self.emojis.setdefault(id, {"id": id, "name": data["name"], "user": me.wire()})
            case ["DELETE", "applications", _, "emojis", id]:
                if not self.emojis.pop(id, None):
                    raise ApiError(404, 10014, "Unknown Emoji")
                return None
        raise NotImplementedError("no such route")

    def _guild(self, id: str) -> Guild:
        guild = next((g for g in self.gateway.guilds if g.id == int(id)), None)
        if guild is None:
            raise ApiError(404, 10004, "Unknown Guild")
        return guild

    def _channel(self, id: str, *, by_token: bool = False) -> Channel:
        """An interaction's token needs no permission in the channel."""
        channel = self.gateway.channels.get(int(id))
        if channel is None:
            raise ApiError(404, 10003, "Unknown Channel")
        if not (channel.guild.has_bot if by_token else channel.is_visible):
            raise ApiError(403, 50001, "Missing Access")
        return channel

    def _by_token(self, i: Interaction, id: str) -> Message:
        """A token reaches its original response as @original, and by ID only what was sent with it."""
        if id == "@original":
            return self.store.live(i.original)
        message = i.channel.messages.get(int(id))
        return self.store.live(message if message and message.sent_with == i.id else None)

    def _history(self, channel: Channel, query: dict[str, str]) -> list[Message]:
        """The oldest that came after a message, newest first."""
        require(channel, "read_message_history")
        after = [it for id, it in sorted(channel.messages.items()) if id > int(query["after"]) and not it.only_for]
        return after[: int(query["limit"])][::-1]

    def _by_bot(self, method: str, channel: Channel, id: str, uploads: Uploads) -> Message:
        message = channel.messages.get(int(id))
        message = self.store.live(None if message and message.only_for else message)
        if method == "PATCH" and message.author is not self.gateway.me:
            raise ApiError(403, 50005, "Cannot edit a message authored by another user")
        if method == "GET":
            require(channel, "read_message_history")
        if uploads:
            require(channel, "attach_files")
        return message

    def _webhook(self, token: str) -> Interaction:
        i = self.store.interactions.get(int(token.removeprefix("token")))
        if i and i.ack_s is None:
            raise ApiError(404, 10015, "Unknown Webhook")
        if i is None or i.age > TOKEN_SECONDS:  # the store forgets only those that have expired
            raise ApiError(401, 50027, "Invalid Webhook Token")
        self._channel(str(i.channel.id), by_token=True)
        return i
