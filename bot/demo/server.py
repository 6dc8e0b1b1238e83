"""A simulated Discord server in real time, made of simcord's parts. No other module touches simcord's internals.

simcord's `Env` is built for tests: it takes one action at a time, and time stands still between them. Here its store,
routes and gateway are used without it, so presses overlap and clocks run as they do on Discord.
"""

import asyncio
import base64
import contextlib
import itertools
from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

import discord
import msgspec
from simcord import _dpy_internals, interactions
from simcord._clock import Clock
from simcord.backend import Backend, models, serializers
from simcord.backend.access import channel_accessible
from simcord.backend.cdn import CDN_BASE
from simcord.gateway import ShardRouter
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter

from bot.demo.model import Answer, Channel, Json, Message, Named, Upload
from domain.ids import CasinoId, ChannelId, MemberId
from domain.refusal import Refusal

# The same at every start, so that a kept database still finds its server, channels and members.
SERVER_ID = CasinoId(10**18)
BOT_ID = SERVER_ID + 1
_FIRST_ROLE_ID, _FIRST_CHANNEL_ID, _FIRST_MEMBER_ID = SERVER_ID + 10, SERVER_ID + 100, SERVER_ID + 1000

_LAST_FIXED_ID = SERVER_ID + 10_000
KEPT_MESSAGES, KEPT_PRIVATE_MESSAGES, KEPT_ARCHIVED_THREADS = 100, 20, 20
_KEPT_FILE_AGE = timedelta(seconds=30)  # long enough for the bot to read an upload, or a page a replaced picture
_ANSWER_SECONDS = 30
_GROUP_CHAT = 2  # Discord's number for that context
_THINKING = discord.MessageFlags.loading.flag


class _RealClock(Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)


class _Store(Backend):
    """simcord's store, without the records that it keeps for tests and never drops."""

    def __init__(self) -> None:
        self._serial = itertools.count()
        super().__init__(clock=_RealClock())
        self.transcript = self.http_requests = deque(maxlen=0)  # type: ignore[assignment]

    def snowflake(self) -> int:
        return discord.utils.time_snowflake(self.clock.now()) + next(self._serial) % 2**22

    def commit_message(self, message: models.Message, *, broadcast: bool = True) -> models.Message:
        channel = self.get_channel(message.channel_id)
        last_public = channel.last_message_id
        super().commit_message(message, broadcast=broadcast)
        if message.is_ephemeral:  # a private reply buries nothing
            channel.last_message_id = last_public
        return message


class _Saved(msgspec.Struct):
    channels: list[models.Channel]
    messages: list[models.Message]
    files: dict[str, bytes]
    emojis: dict[str, bytes]


class SimulatedServer:
    def __init__(self, name: str, bot_name: str) -> None:
        self.emojis: dict[str, bytes] = {}
        self._store = store = _Store()
        self._watchers: set[asyncio.Event] = set()
        self._dismissed: set[int] = set()
        store.bot_user = models.User(BOT_ID, bot_name, bot=True)
        store.users = {BOT_ID: store.bot_user}
        self._guild = store.create_guild(name, id=SERVER_ID)
        self._member_ids: list[MemberId] = []
        self._role_ids: list[int] = []
        self._installers: dict[int, MemberId] = {}  # by group chat

    @property
    def locale(self) -> str:
        return self._guild.preferred_locale

    @locale.setter
    def locale(self, locale: str) -> None:
        self._store.edit_guild(SERVER_ID, {"preferred_locale": locale})

    def add_role(self, name: str, permissions: discord.Permissions) -> int:
        """It ranks below the bot's own role, so the bot may hand it out."""
        role_id = _FIRST_ROLE_ID + len(self._role_ids)
        for role in self._guild.roles.values():
            role.position += role.id != SERVER_ID
        self._guild.roles[role_id] = models.Role(role_id, name, permissions.value, position=1)
        self._role_ids.append(role_id)
        return role_id

    def add_channel(self, name: str) -> ChannelId:
        channel_id = ChannelId(_FIRST_CHANNEL_ID + len(self._guild.channel_ids))
        self._store.channels[channel_id] = models.Channel(channel_id, discord.ChannelType.text.value, name, SERVER_ID)
        self._store.messages[channel_id] = {}
        self._guild.channel_ids.append(channel_id)
        return channel_id

    def add_group_chat(self, name: str, installer: MemberId) -> None:
        """simcord has none, so it is a channel of which the bot hears only interactions, in a group chat's shape."""
        self._installers[self.add_channel(name)] = installer

    def add_member(self, name: str, *roles: int) -> MemberId:
        member_id = MemberId(_FIRST_MEMBER_ID + len(self._member_ids))
        self._store.users[member_id] = models.User(member_id, name)
        self._store.add_member(SERVER_ID, member_id, roles=roles)
        self._member_ids.append(member_id)
        return member_id

    async def connect(self, bot: discord.AutoShardedClient) -> None:
        """Log the bot in. Interactions must come from tasks that the caller starts afterwards."""
        http, webhooks = FakeHTTPClient(self._store, asyncio.get_running_loop()), FakeWebhookAdapter(self._store)
        for transport in http, webhooks:
            transport.request = self._watched(transport.request)  # type: ignore[method-assign]
        _dpy_internals.install_http(bot, http)
        _dpy_internals.set_webhook_adapter(webhooks)  # a context variable, which new tasks inherit
        _dpy_internals.set_guild_ready_timeout(bot, 0.01)
        state = _dpy_internals.get_state(bot)
        state.shard_count, state.shard_ids = 1, [0]
        gateway = ShardRouter(self._store, state, bot.dispatch, 1, (0,))
        await bot.login("simulated")

        def feed(event: str, payload: Any) -> None:
            if not (event.startswith("MESSAGE_") and int(payload["channel_id"]) in self._installers):
                gateway.feed(event, payload)

        self._store.subscribers.append(feed)
        _dpy_internals.install_shards(bot, gateway.shards)
        gateway.identify(0, replay_guilds=True)
        await bot.wait_until_ready()

    def _watched(self, request: Callable[..., Any]) -> Callable[..., Any]:
        async def watched(route: discord.http.Route, *arguments: Any, **options: Any) -> Any:
            response = await request(route, *arguments, **options)
            if route.method == "POST" and route.path.endswith("/emojis"):  # simcord throws the picture away
                self.emojis[response["name"]] = base64.b64decode(options["json"]["image"].partition(",")[2])
            self._changed()
            return response

        return watched

    @contextlib.contextmanager
    def changes(self) -> Iterator[asyncio.Event]:
        """An event that is set whenever anything may have changed."""
        self._watchers.add(event := asyncio.Event())
        try:
            yield event
        finally:
            self._watchers.remove(event)

    def _changed(self) -> None:
        for event in self._watchers:
            event.set()

    # What a member sees.

    def directory(self) -> dict[int, Named]:
        members = [Named("member", it, self._store.users[it].name) for it in (*self._member_ids, BOT_ID)]
        roles = [
            Named("role", it, self._guild.roles[it].name)
            for it in self._guild.roles
            if it in self._role_ids or it > _LAST_FIXED_ID
        ]
        channels = [Named("channel", it.id, it.name or "") for it in self._store.channels.values()]
        return {named.id: named for named in members + roles + channels}

    def channels(self, member: int) -> list[Channel]:
        return [
            Channel(ChannelId(it.id), it.name or "", it.parent_id, _is_archived(it), it.last_message_id)
            for it in self._store.channels.values()
            if channel_accessible(self._store, it.id, member)
        ]

    def messages(self, member: int, channel: int) -> list[Message]:
        stored = self._store.messages.get(channel, {}).values()
        return [_message(it) for it in stored if it.visible_to(member) and it.id not in self._dismissed]

    def last_ping(self, member: int, channel: int) -> int | None:
        return next(
            (it.id for it in reversed(self._store.messages[channel].values()) if member in it.ping_user_ids), None
        )

    def commands(self, member: int, channel: int) -> list[Json]:
        self._require_channel(member, channel)
        commands = self._store.visible_commands(user_id=member, channel_id=channel)
        if channel not in self._installers:
            return commands
        return [it for it in commands if member == self._installers[channel] and _GROUP_CHAT in it["contexts"]]

    def file(self, path: str) -> bytes | None:
        return self._store.cdn.get(f"{CDN_BASE}/attachments/{path}")

    # What a member does.

    async def interact(
        self, member: int, channel: int, locale: str, kind: int, data: Json, message: int | None = None
    ) -> Answer:
        """Send the bot an interaction, and wait for its first response. `message` is the one that was pressed."""
        self._require_channel(member, channel)
        record, payload = interactions.base_payload(
            self._store, type=kind, channel_id=channel, guild_id=SERVER_ID, user_id=member, data=data
        )
        payload |= {"locale": locale, "guild_locale": self.locale}
        if channel in self._installers:
            _as_from_a_group_chat(payload, self._installers[channel])
        record.initial_response_deadline = None  # on a busy laptop, a late answer is better than a lost press
        if record.command_name:
            record.command_name = _full_name(data)
        if pressed := self._store.messages[channel].get(message or 0):
            record.source_message_id, payload["message"] = pressed.id, serializers.message_payload(self._store, pressed)
        with self.changes() as changed:
            self._store.emit("INTERACTION_CREATE", payload)
            try:
                async with asyncio.timeout(_ANSWER_SECONDS):
                    while not record.responded:
                        await changed.wait()
                        changed.clear()
            except TimeoutError:
                raise Refusal("The bot did not answer. Its terminal may say why.") from None
        return Answer(record.id, record.message_id, record.modal, record.autocomplete_choices or [])

    def form(self, member: int, interaction: int) -> tuple[Json, int | None]:
        """The form that the bot answered an interaction with, and the message that it was opened from."""
        record = self._store.interactions.get(interaction)
        if record is None or record.modal is None or record.user_id != member:
            raise Refusal("That form has expired. Open it again.")
        return record.modal, record.source_message_id

    def resolve(self, member: int, ids: Iterable[int]) -> Json:
        """What Discord sends along with the members, roles and channels that an interaction names."""
        store, guild, resolved = self._store, self._guild, defaultdict[str, Json](dict)
        for it in ids:
            if it in guild.members:
                resolved["users"][str(it)] = serializers.user_payload(store.users[it])
                resolved["members"][str(it)] = serializers.member_payload(
                    store, guild, guild.members[it], with_user=False
                )
            elif it in guild.roles:
                resolved["roles"][str(it)] = serializers.role_payload(guild.roles[it])
            elif it in store.channels:
                permissions = {"permissions": str(store.compute_permissions(SERVER_ID, member, it))}
                resolved["channels"][str(it)] = (
                    dict(serializers.channel_payload(store, store.channels[it])) | permissions
                )
        return dict(resolved)

    def attach(self, channel: int, uploads: Sequence[Upload]) -> list[Json]:
        return self._store.store_attachments(channel, [(upload.name, upload.content) for upload in uploads])

    def say(self, member: int, channel: int, text: str, uploads: Sequence[Upload]) -> None:
        self._require_channel(member, channel)
        self._store.create_message(channel, member, text, attachments=self.attach(channel, uploads))
        self._changed()

    def dismiss(self, member: int, channel: int, message: int) -> None:
        """As on Discord, the bot is not told, and can go on editing it."""
        if any(it.id == message and it.private for it in self.messages(member, channel)):
            self._dismissed.add(message)
            self._changed()

    def _require_channel(self, member: int, channel: int) -> None:
        if not channel_accessible(self._store, channel, member):
            raise Refusal("That channel is gone.")

    # Housekeeping.

    def reword(self, channel: int, old: Container[str], new: str) -> None:
        """Give a new text to those of the bot's messages that have one of the old."""
        for message in self._store.messages[channel].values():
            if message.author_id == BOT_ID and message.content in old:
                self._store.edit_message(channel, message.id, {"content": new})
        self._changed()

    def tidy(self) -> None:
        """Forget what is old, so that an evening's play takes no more memory than an hour's."""
        store = self._store
        for record in [it for it in store.interactions.values() if (it.expires_at or "") < store.now_iso()]:
            del store.interactions[record.id], store.interaction_tokens[record.token]
        for thread in [it for it in store.channels.values() if _is_archived(it)][:-KEPT_ARCHIVED_THREADS]:
            store.delete_channel(thread.id)
        for messages in store.messages.values():
            by_reader = defaultdict(list)
            for message in messages.values():
                by_reader[_answers(message) if message.is_ephemeral else None].append(message.id)
            for reader, ids in by_reader.items():
                for old in ids[: -(KEPT_PRIVATE_MESSAGES if reader else KEPT_MESSAGES)]:
                    del messages[old]
        self._dismissed &= {message.id for message in self._all_messages()}
        recent = discord.utils.time_snowflake(store.clock.now() - _KEPT_FILE_AGE)
        shown = {attachment["url"] for message in self._all_messages() for attachment in message.attachments}
        for url in store.cdn._blobs.keys() - shown:
            if int(url.split("/")[5]) < recent:
                del store.cdn._blobs[url]
        self._changed()

    def save(self) -> bytes:
        messages = [message for message in self._all_messages() if message.id not in self._dismissed]
        channels, files = list(self._store.channels.values()), self._store.cdn._blobs
        return msgspec.msgpack.encode(_Saved(channels, messages, files, self.emojis))

    def restore(self, saved: bytes) -> None:
        """Bring back the threads, the messages and the bot's emojis, before the bot connects."""
        store, found = self._store, msgspec.msgpack.decode(saved, type=_Saved)
        for channel in found.channels:
            store.channels[channel.id], store.messages[channel.id] = channel, {}
        self._guild.thread_ids = [channel.id for channel in found.channels if channel.is_thread]
        for message in found.messages:
            store.messages[message.channel_id][message.id] = message
        store.cdn._blobs, self.emojis = found.files, found.emojis
        for name in self.emojis:
            store.create_application_emoji(name)

    def _all_messages(self) -> Iterator[models.Message]:
        return (message for messages in self._store.messages.values() for message in messages.values())


def file_path(url: str) -> str | None:
    """What `SimulatedServer.file` knows an attachment by, or None for an address on the internet."""
    prefix = f"{CDN_BASE}/attachments/"
    return url.removeprefix(prefix) if url.startswith(prefix) else None


def _as_from_a_group_chat(payload: Json, installer: MemberId) -> None:
    payload |= {"context": _GROUP_CHAT, "user": payload["member"]["user"]}
    payload["authorizing_integration_owners"] = {"1": str(installer)}
    payload["channel"] = {"id": payload["channel_id"], "type": discord.ChannelType.group.value, "recipients": []}
    payload["data"].get("resolved", {}).pop("members", None)
    for only_in_servers in "guild", "guild_id", "guild_locale", "member":
        payload.pop(only_in_servers, None)


def _is_archived(channel: models.Channel) -> bool:
    return channel.thread_metadata is not None and channel.thread_metadata.archived


def _answers(message: models.Message) -> int | None:
    return int(message.interaction_metadata["user"]["id"]) if message.interaction_metadata else None


def _full_name(command: Json) -> str:
    inner = [option for option in command.get("options", ()) if "value" not in option]
    return " ".join([command["name"], *map(_full_name, inner)])


def _message(stored: models.Message) -> Message:
    return Message(
        id=stored.id,
        author=stored.author_id,
        content=stored.content,
        components=stored.components,
        attachments=stored.attachments,
        private=stored.is_ephemeral,
        thinking=bool(stored.flags & _THINKING),
        answers=_answers(stored),
        command=(stored.interaction_metadata or {}).get("name"),
        thread=stored.system_metadata.channel_id if stored.system_metadata else None,
    )
