"""The things that exist on the Discord side, and their wire form."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import re
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]
EPHEMERAL, LOADING, V2 = 1 << 6, 1 << 7, 1 << 15
PERMISSIONS = {
    "view_channel": 1 << 10,
    "send_messages": 1 << 11,
    "embed_links": 1 << 14,
    "attach_files": 1 << 15,
    "read_message_history": 1 << 16,
    "connect": 1 << 20,
    "use_application_commands": 1 << 31,
    "create_public_threads": 1 << 35,
    "create_private_threads": 1 << 36,
    "send_messages_in_threads": 1 << 38,
}
ADMIN, MEMBER = (1 << 51) - 1, sum(PERMISSIONS.values())  # the bot is an ordinary member
TEXT, VOICE, GROUP_DM, CATEGORY, PUBLIC_THREAD, PRIVATE_THREAD = 0, 2, 3, 4, 11, 12
OBFUSCATED = 1 << 17
ACK_SECONDS, TOKEN_SECONDS = 3.0, 900.0
STAMP = "2025-01-01T00:00:00+00:00"
_serial = itertools.count()


def snowflake() -> int:
    """Unique, and carries the current time."""
    return (int(time.time() * 1000) - 1420070400000) << 22 | next(_serial) % (1 << 22)


def walk(components: list[Json]) -> list[Json]:
    """Every component, depth first: legacy rows, Components V2 or a modal."""
    every = []
    for c in components:
        every.append(c)
        if "components" in c:
            every += walk(c["components"])
        if child := c.get("accessory") or c.get("component"):
            every += walk([child])
    return every


def attachments_named(body: Json) -> list[str]:
    """The file names in a message's attachment:// addresses."""
    media = [e.get(key) for e in body["embeds"] for key in ("image", "thumbnail")]
    for c in walk(body["components"]):
        media += [c.get("media"), c.get("file"), *(item["media"] for item in c.get("items", ()))]
    urls = [m["url"] for m in media if m]
    return [url.removeprefix("attachment://") for url in urls if url.startswith("attachment://")]


def embed_texts(embed: Json) -> Iterator[tuple[str, int]]:
    """Each text of an embed in reading order, with its length limit."""
    yield (embed.get("author") or {}).get("name") or "", 256
    yield embed.get("title") or "", 256
    yield embed.get("description") or "", 4096
    for f in embed.get("fields") or ():
        yield f.get("name") or "", 256
        yield f.get("value") or "", 1024
    yield (embed.get("footer") or {}).get("text") or "", 2048


class ApiError(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


@dataclass(eq=False)
class User:
    name: str
    locale: str = "en-US"
    admin: bool = False
    bot: bool = False
    id: int = field(default_factory=snowflake)
    last_tap: int = field(default=0, repr=False)  # in the milliseconds of an ID

    def wire(self) -> Json:
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None, "bot": self.bot}

    def member(self, guild: Guild) -> Json:
        return {
            "user": self.wire(),
            "roles": [str(guild.admin_role)] * self.admin,
            "joined_at": STAMP,
            "flags": 0,
            "deaf": False,
            "mute": False,
            "permissions": str(ADMIN if self.admin else MEMBER),
        }


@dataclass(eq=False)
class Role:
    name: str
    permissions: int = 0
    position: int = 1
    id: int = field(default_factory=snowflake)

    def wire(self) -> Json:
        fixed = {"colors": {}, "managed": False, "mentionable": False, "hoist": False}
        return {
            "id": str(self.id),
            "name": self.name,
            "permissions": str(self.permissions),
            "position": self.position,
        } | fixed


@dataclass(eq=False)
class Guild:
    locale: str = "en-US"
    id: int = field(default_factory=snowflake)
    admin_role: int = field(default_factory=snowflake)
    members: dict[int, User] = field(default_factory=dict, repr=False)  # everyone who acted here and has not left
    channels: dict[int, Channel] = field(default_factory=dict, repr=False)  # threads too
    has_bot: bool = True
    most_active_threads: int = 1000
    roles: list[Role] = field(default_factory=list)  # besides @everyone and the admins'

    @property
    def threads(self) -> list[Thread]:
        return [c for c in self.channels.values() if isinstance(c, Thread)]

    def wire(self, me: User, owner: User) -> Json:
        roles = [
            {"id": str(id), "name": name, "permissions": str(bits), "position": int(bits == ADMIN), "colors": {}}
            for id, name, bits in ((self.id, "@everyone", MEMBER), (self.admin_role, "admin", ADMIN))
        ]
        return {
            "id": str(self.id),
            "name": "guild",
            "owner_id": str(owner.id),
            "preferred_locale": self.locale,
            "roles": [*roles, *(role.wire() for role in self.roles)],
            "channels": [c.wire() for c in self.channels.values() if not isinstance(c, Thread)],
            "threads": [t.wire() for t in self.threads if t.is_visible and not t.archived],
            "members": [me.member(self)],
            "member_count": 1,
            "joined_at": STAMP,
            "unavailable": False,
        }


@dataclass(eq=False)
class Channel:
    guild: Guild
    id: int = field(default_factory=snowflake)
    messages: dict[int, Message] = field(default_factory=dict, repr=False)
    type: int = TEXT
    name: str = "channel"
    parent: Channel | None = field(default=None, repr=False)  # a channel's category, or a thread's channel
    denied: int = 0  # permissions that the channel takes from @everyone, and so from the bot
    opened_to: Role | None = None  # a role that may view it all the same
    last_message_id: int | None = None  # as in Discord, that message may have been deleted

    @property
    def permissions(self) -> int:
        """The bot's."""
        return MEMBER & ~self.denied

    def allows(self, permission: str) -> bool:
        return bool(self.permissions & PERMISSIONS[permission])

    @property
    def is_visible(self) -> bool:
        """To the bot."""
        return self.guild.has_bot and self.allows("view_channel")

    @property
    def threads(self) -> list[Thread]:
        return [thread for thread in self.guild.threads if thread.parent is self]

    def wire(self) -> Json:
        overwrites = [{"id": str(self.guild.id), "type": 0, "allow": "0", "deny": str(self.denied)}] * bool(self.denied)
        is_hidden = not self.allows("view_channel")  # then Discord gives neither its name nor its true overwrites
        if self.opened_to and not is_hidden:
            overwrites.append({"id": str(self.opened_to.id), "type": 0, "allow": str(MEMBER), "deny": "0"})
        return {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "type": self.type,
            "name": "___hidden___" if is_hidden else self.name,
            "flags": OBFUSCATED * is_hidden,
            "position": 0,
            "parent_id": self.parent and str(self.parent.id),
            "permission_overwrites": overwrites,
            "last_message_id": self.last_message_id and str(self.last_message_id),
        } | ({"bitrate": 64000, "user_limit": 0} if self.type == VOICE else {})


@dataclass(eq=False, kw_only=True)
class GroupChat(Channel):
    """The bot is not in it. Its `guild` is a stand-in, whose ID of 0 sends its interactions to the first shard."""

    installers: list[User]  # who have added the application to their accounts

    @property
    def permissions(self) -> int:
        return PERMISSIONS["embed_links"] | PERMISSIONS["attach_files"]

    def wire(self) -> Json:
        owner = str(self.installers[0].id)
        return {"id": str(self.id), "type": GROUP_DM, "name": None, "icon": None, "owner_id": owner, "recipients": []}


@dataclass(eq=False, kw_only=True)
class Thread(Channel):
    owner: User
    has_bot: bool = False  # the bot is one of its members
    archived: bool = False
    locked: bool = False

    @property
    def permissions(self) -> int:
        return self.parent.permissions

    @property
    def is_visible(self) -> bool:
        return super().is_visible and (self.has_bot or self.type != PRIVATE_THREAD)

    def wire(self) -> Json:
        metadata = {"archived": self.archived, "locked": self.locked}
        member = {"id": str(self.id), "join_timestamp": STAMP, "flags": 0}
        return super().wire() | {
            "owner_id": str(self.owner.id),
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": metadata | {"auto_archive_duration": 1440, "archive_timestamp": STAMP},
            **({"member": member} if self.has_bot else {}),
        }


@dataclass(eq=False)
class Message:
    channel: Channel
    author: User
    body: Json = field(
        default_factory=lambda: {"content": "", "embeds": [], "components": [], "attachments": [], "flags": 0}
    )
    only_for: User | None = None  # set when ephemeral
    files: dict[str, bytes] = field(default_factory=dict, repr=False)  # by attachment id
    allowed_mentions: Json | None = None  # of the last create or edit; None if it sent none, as Discord forgets too
    deferred: list[Interaction] = field(default_factory=list, repr=False)  # acknowledged, waiting for the next edit
    nonce: str | int | None = None
    sent_with: int | None = None  # the ID of the interaction whose token made it
    pinged: frozenset[int] = frozenset()  # the users whom its creation notified; an edit notifies nobody
    edits: int = 0
    id: int = field(default_factory=snowflake)

    @property
    def text(self) -> str:
        """All that a reader sees, one piece a line; controls are [Label], or (Label) when disabled."""
        lines = [self.body["content"], *(t for e in self.body["embeds"] for t, _ in embed_texts(e))]
        for c in walk(self.body["components"]):
            lines.append(
                ("({})" if c.get("disabled") else "[{}]").format(label_of(c)) if label_of(c) else c.get("content")
            )
        return "\n".join(filter(None, lines))

    @property
    def pictures(self) -> list[bytes]:
        """The attachments that its embeds and components show, in order."""
        files = {a["filename"]: self.files[a["id"]] for a in self.body["attachments"]}
        return [files[name] for name in attachments_named(self.body)]

    def mentions(self) -> frozenset[int]:
        """The users named in its text whom `allowed_mentions` lets it notify."""
        texts = [self.body["content"], *(c.get("content", "") for c in walk(self.body["components"]))]
        named = frozenset(int(id) for text in texts for id in re.findall(r"<@!?(\d+)>", text))
        allowed = self.allowed_mentions
        if allowed is None or "users" in allowed.get("parse", ()):
            return named
        return named & {int(id) for id in allowed.get("users", ())}

    def wire(self) -> Json:
        return {
            **self.body,
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": self.author.wire(),
            "type": 0,
            "timestamp": STAMP,
            "edited_timestamp": STAMP if self.edits else None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
        }


def label_of(c: Json) -> str:
    return str(c.get("label") or c.get("placeholder") or (c.get("emoji") or {}).get("name") or "")


@dataclass(eq=False)
class Modal:
    body: Json
    opened_by: Interaction


@dataclass(eq=False, slots=True)
class Interaction:
    """Already sent. Awaiting it waits for something visible; on silence it returns with the timings left None."""

    type: int
    user: User
    channel: Channel
    source: Message | None = None  # the message whose control was used
    original: Message | None = None  # what @original means for this token
    message: Message | None = None  # the message of the first visible update
    modal: Modal | None = None
    ack_s: float | None = None
    update_s: float | None = None
    follow_ups: int = 0
    edits_seen: int = 0  # how often `source` had been edited when this was sent
    id: int = field(default_factory=snowflake)
    sent: float = field(default_factory=time.perf_counter)
    _shown: asyncio.Event | None = field(default=None, repr=False)  # only while awaited: it outweighs all the rest

    @property
    def age(self) -> float:
        return time.perf_counter() - self.sent

    @property
    def overtaken(self) -> bool:
        """Its message was edited before its silent acknowledgement arrived, so no later edit need follow."""
        source = self.source
        return bool(source and self in source.deferred and source.edits > self.edits_seen)

    def show(self, message: Message | None) -> None:
        if self.update_s is None:
            self.update_s, self.message = self.age, message
            if self._shown:
                self._shown.set()
                self._shown = None

    async def wait(self, timeout: float = 5.0) -> Interaction:
        if self.update_s is None:
            self._shown = self._shown or asyncio.Event()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(timeout):
                    await self._shown.wait()
        return self

    def __await__(self) -> Generator[Any, None, Interaction]:
        return self.wait().__await__()
