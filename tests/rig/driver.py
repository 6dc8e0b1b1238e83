"""The driver API. Actions are sent at once and return an Interaction to await, so two in a row race."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from aiohttp import web

from . import client
from .faults import Fault
from .gateway import GUILDS, Gateway
from .limits import UPLOAD_BYTES
from .model import (
    PERMISSIONS,
    PRIVATE_THREAD,
    PUBLIC_THREAD,
    TEXT,
    TOKEN_SECONDS,
    Channel,
    GroupChat,
    Guild,
    Interaction,
    Json,
    Message,
    Modal,
    Thread,
    User,
    snowflake,
)
from .process import Bot
from .rest import Rest
from .store import Store

BETWEEN_TAPS_MS = 500
REDELIVERABLE = 1000  # a payload holds a whole message, so only the latest are kept


class Rig:
    def __init__(self, shards: int = 1, seed: int = 0) -> None:
        self.gateway = Gateway(shards)
        self.store = Store(self.gateway)
        self.rest = Rest(self.store, seed)
        self.bots: list[Bot] = []
        self._sent = deque[tuple[Interaction, Json]](maxlen=REDELIVERABLE)

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=32 << 20)
        app.add_routes(
            [
                web.get("/gateway{slash:/?}", self.gateway.serve),
                web.get("/cdn/{path:.*}", self.rest.cdn),
                web.route("*", "/api/v10/{path:.*}", self.rest.serve),
                web.route("*", "/{path:.*}", self.rest.serve),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.gateway.host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, kind: type | None, *_: object) -> None:
        for bot in self.bots:
            if hasattr(bot, "process"):
                await bot.kill()
        await self._runner.cleanup()
        if self.rest.unknown and kind is None:
            raise AssertionError(f"requests that the rig does not model: {self.rest.unknown[:10]}")

    async def spawn(
        self,
        argv: Sequence[str],
        env: Mapping[str, str] | None = None,
        cwd: str | Path | None = None,
        settle: float = 2.3,
        shards: Sequence[int] | None = None,
    ) -> Bot:
        """`shards` are those to wait for, by default all. The process itself learns of them from `argv` or `env`."""
        bot = self.prepare(argv, env, cwd, shards)
        await bot.start(settle)
        return bot

    def prepare(
        self,
        argv: Sequence[str],
        env: Mapping[str, str] | None = None,
        cwd: str | Path | None = None,
        shards: Sequence[int] | None = None,
    ) -> Bot:
        """A bot that has not been started."""
        self.bots.append(bot := Bot(self.gateway, argv, env or {}, cwd, shards))
        return bot

    def guild(self, locale: str = "en-US", shard: int | None = None) -> Guild:
        """On the given shard, or else on each in turn."""
        guild, shards = Guild(locale), self.gateway.shards
        wanted = len(self.gateway.guilds) if shard is None else shard
        guild.id += (wanted - (guild.id >> 22)) % shards << 22
        self.gateway.guilds.append(guild)
        self.gateway.dispatch(guild, "GUILD_CREATE", self.gateway.guild_wire(guild) | {"unavailable": None}, GUILDS)
        return guild

    def channel(self, guild: Guild | None = None, *, type: int = TEXT, category: Channel | None = None) -> Channel:
        return self.store.channels.add(Channel(guild or self.guild(), type=type, parent=category))

    def thread(self, channel: Channel, *, private: bool = False, has_bot: bool = False) -> Thread:
        """One that a member has started."""
        kind, owner = PRIVATE_THREAD if private else PUBLIC_THREAD, self.gateway.owner
        return self.store.channels.add(Thread(channel.guild, type=kind, parent=channel, owner=owner, has_bot=has_bot))

    def group_chat(self, *installers: User) -> GroupChat:
        chat = GroupChat(Guild(id=0), installers=list(installers))
        self.gateway.channels[chat.id] = chat
        return chat

    def expire_tokens(self) -> None:
        """As if a quarter of an hour had gone by at Discord."""
        for i in self.store.interactions.values():
            i.sent -= TOKEN_SECONDS

    def archive(self, thread: Thread, *, locked: bool = False) -> None:
        self.store.channels.update(thread, archived=True, locked=locked)

    def lock(self, thread: Thread) -> None:
        self.store.channels.update(thread, locked=True)

    def let_in(self, thread: Thread) -> None:
        """Add the bot to a thread, as mentioning it there does."""
        self.store.channels.join(thread)

    def deny(self, channel: Channel, *permissions: str) -> None:
        """Take these from the bot in a channel and its threads, and give back any others."""
        self.store.channels.update(channel, denied=sum(PERMISSIONS[name] for name in permissions))

    def say(self, user: User, channel: Channel, text: str = "hello") -> Message:
        return self.store.say(user, channel, text)

    def delete(self, thing: Message | Channel) -> None:
        """As a moderator would."""
        if isinstance(thing, Message):
            self.store.delete(thing)
        else:
            self.store.channels.delete(thing)

    def remove(self, guild: Guild) -> None:
        """Remove the bot from the server."""
        guild.has_bot = False
        self.gateway.guilds.remove(guild)
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)}, GUILDS)

    def inject(self, match: str, **how: Any) -> Fault:
        """`how` holds the fields of a Fault. It strikes once, or without end if given a `rate`, unless `times` says."""
        if "rate" in how:
            how.setdefault("times", math.inf)
        self.rest.faults.append(fault := Fault(match, **how))
        return fault

    def slash(self, user: User, channel: Channel, line: str, /, **options: Any) -> Interaction:
        registered = self.rest.commands.get(channel.guild.id, []) + self.rest.commands.get(None, [])
        for name, file in options.items():
            if isinstance(file, client.Upload):
                self.rest.uploads[id := str(snowflake())] = file.content
                options[name] = file._replace(id=int(id), url=f"http://{self.gateway.host}/cdn/uploads/{id}")
        return self.send(Interaction(2, user, channel), client.command(registered, user, channel, line, options))

    def press(self, user: User, message: Message, label: str) -> Interaction:
        """By exact label, else by a unique part of one. To press a stale button, pass an earlier copy.copy(message)."""
        return self._tap(user, message, client.button(user, message, label))

    def press_id(self, user: User, message: Message, custom_id: str) -> Interaction:
        """Whether or not the message has such a button, as an outdated or modified client could."""
        return self._tap(user, message, client.button_id(user, message, custom_id))

    def tap_again(self, user: User, message: Message, label: str) -> Interaction:
        """The second half of a double tap."""
        press = Interaction(3, user, message.channel, message, id=_dated(user.last_tap + 200))
        return self.send(press, client.button(user, message, label))

    def _tap(self, user: User, message: Message, data: Json) -> Interaction:
        """However soon it follows the user's last, it is dated half a second from it, and so is no double tap."""
        now = snowflake() >> 22
        if abs(now - user.last_tap) < BETWEEN_TAPS_MS:
            now = user.last_tap + (BETWEEN_TAPS_MS if user.last_tap <= now else -BETWEEN_TAPS_MS)
        user.last_tap = now
        return self.send(Interaction(3, user, message.channel, message, id=_dated(now)), data)

    def select(self, user: User, message: Message, *labels: str) -> Interaction:
        return self.send(Interaction(3, user, message.channel, message), client.menu(user, message, list(labels)))

    def submit(self, user: User, modal: Modal, values: Json) -> Interaction:
        """`values` is keyed by the visible label of each field."""
        opener = modal.opened_by
        return self.send(Interaction(5, user, opener.channel, opener.source), client.form(modal, values))

    def send(self, i: Interaction, data: Json) -> Interaction:
        guild = i.channel.guild
        client.allow(guild.has_bot, "the bot was removed from that server")
        client.allow(not (isinstance(i.channel, Thread) and i.channel.archived), "the thread is archived")
        guild.members[i.user.id] = i.user
        wire = {
            "id": str(i.id),
            "application_id": str(self.gateway.me.id),
            "type": i.type,
            "token": f"token{i.id}",
            "version": 1,
            "data": data,
            "guild_id": str(guild.id),
            "channel_id": str(i.channel.id),
            "context": 0,
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
            "channel": i.channel.wire(),
            "member": i.user.member(guild),
            "locale": i.user.locale,
            "guild_locale": guild.locale,
            "app_permissions": str(i.channel.permissions),
            "entitlements": [],
            "attachment_size_limit": UPLOAD_BYTES,
            "authorizing_integration_owners": {"0": str(guild.id)},
        }
        if isinstance(i.channel, GroupChat):
            for only_in_servers in "guild", "guild_id", "guild_locale", "member":
                del wire[only_in_servers]
            owners = {"1": str(i.channel.installers[0].id)}
            wire |= {"context": 2, "user": i.user.wire(), "authorizing_integration_owners": owners}
        if i.source:
            i.source = i.channel.messages.get(i.source.id, i.source)
            wire["message"], i.edits_seen = i.source.wire(), i.source.edits
        self.store.remember(i)
        self._sent.append((i, wire))
        self.gateway.dispatch(guild, "INTERACTION_CREATE", wire)
        return i

    def redeliver(self, i: Interaction) -> None:
        """Dispatch the very same event again, as Discord may."""
        wire = next((wire for sent, wire in self._sent if sent is i), None)
        if wire is None:
            raise ValueError(f"only the last {REDELIVERABLE} interactions can be redelivered")
        self.gateway.dispatch(i.channel.guild, "INTERACTION_CREATE", wire)


def _dated(milliseconds: int) -> int:
    return milliseconds << 22 | snowflake() % (1 << 22)
