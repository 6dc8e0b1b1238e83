"""Messages and interactions: the rules for creating, editing, deleting and acknowledging them."""

import time
from collections import OrderedDict, deque
from collections.abc import Callable

from . import limits
from .channels import Channels
from .gateway import GUILD_MESSAGES, Gateway
from .model import (
    ACK_SECONDS,
    EPHEMERAL,
    LOADING,
    TOKEN_SECONDS,
    V2,
    ApiError,
    Channel,
    Interaction,
    Json,
    Message,
    Modal,
    Thread,
    User,
    snowflake,
)

Uploads = dict[str, tuple[str, bytes]]  # "files[n]" -> (filename, data)


class Store:
    def __init__(self, gateway: Gateway) -> None:
        self.gateway, self.channels = gateway, Channels(gateway)
        self.interactions = OrderedDict[int, Interaction]()  # oldest first
        self.watchers: list[Callable[[Message], object]] = []  # called after every create and edit
        self._ephemeral = deque[tuple[float, Message]]()  # oldest first, each with the time it is dismissed

    def remember(self, i: Interaction) -> None:
        """Forget what has expired as well, so that a long run holds only its last quarter of an hour."""
        while self.interactions and next(iter(self.interactions.values())).age > TOKEN_SECONDS:
            _, old = self.interactions.popitem(last=False)
            if old.original and old in old.original.deferred:
                old.original.deferred.remove(old)
        while self._ephemeral and self._ephemeral[0][0] < time.perf_counter():
            _, message = self._ephemeral.popleft()
            message.channel.messages.pop(message.id, None)
        self.interactions[i.id] = i

    def create(self, channel: Channel, data: Json, uploads: Uploads, by: Interaction | None = None) -> Message:
        hidden = by and (data.get("flags") or 0) & EPHEMERAL
        message = Message(channel, self.gateway.me, only_for=by.user if by and hidden else None)
        self._write(message, data, uploads)
        message.sent_with, message.pinged = by and by.id, message.mentions()
        channel.messages[message.id] = message
        if message.only_for:
            self._ephemeral.append((time.perf_counter() + TOKEN_SECONDS, message))
        else:
            channel.last_message_id = message.id
        self._announce("MESSAGE_CREATE", message, by)
        return message

    def say(self, user: User, channel: Channel, text: str) -> Message:
        message = Message(channel, user)
        message.body["content"] = text
        channel.messages[message.id], channel.last_message_id = message, message.id
        if channel.is_visible:  # without the Message Content intent, the words are left out
            data = message.wire() | {"guild_id": str(channel.guild.id), "content": ""}
            self.gateway.dispatch(channel.guild, "MESSAGE_CREATE", data, GUILD_MESSAGES)
        return message

    def post(self, channel: Channel, data: Json, uploads: Uploads) -> Message:
        """With the bot's token. An enforced nonce that has been seen gives back the message made then."""
        self.channels.prepare_to_post(channel, has_files=bool(uploads))
        nonce = data.get("nonce") if data.get("enforce_nonce") else None
        if nonce and (earlier := next((m for m in channel.messages.values() if m.nonce == nonce), None)):
            return earlier
        message = self.create(channel, data, uploads)
        message.nonce = nonce
        return message

    def edit(self, message: Message | None, data: Json, uploads: Uploads, by: Interaction | None = None) -> Message:
        message = self.live(message)
        if isinstance(thread := message.channel, Thread) and not message.only_for:
            self.channels.require_editable(thread)
        self._write(message, data, uploads)
        message.edits += 1
        self._announce("MESSAGE_UPDATE", message, by)
        return message

    def delete(self, message: Message | None, by: Interaction | None = None) -> None:
        message = self.live(message)
        del message.channel.messages[message.id]
        self._announce("MESSAGE_DELETE", message, by)

    def live(self, message: Message | None) -> Message:
        if message is None or message.id not in message.channel.messages:
            raise ApiError(404, 10008, "Unknown Message")
        return message

    def acknowledge(self, i: Interaction | None, kind: int, data: Json, uploads: Uploads) -> Json:
        if i and i.ack_s is not None:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if i is None or i.age > ACK_SECONDS:
            raise ApiError(404, 10062, "Unknown interaction")
        limits.need(kind in (4, 5) or (kind in (6, 7) and i.source) or (kind == 9 and i.type != 5), "callback type")
        age = i.age
        if kind == 9:
            limits.check_modal(data)
            i.modal = Modal(data, i)
            i.show(None)
        elif kind in (4, 5):
            loading = {"flags": LOADING | (data.get("flags") or 0) & EPHEMERAL}
            i.original = self.create(i.channel, data if kind == 4 else loading, uploads, i)
        else:
            i.original = self.edit(i.source, data, uploads, i) if kind == 7 else i.source
        i.ack_s = age
        if i.original and i.update_s is None:
            i.original.deferred.append(i)
        head: Json = {"id": str(i.id), "type": i.type, "response_message_loading": kind == 5}
        resource: Json = {"type": kind}
        if i.original and kind != 6:
            head |= {"response_message_id": str(i.original.id), "response_message_ephemeral": bool(i.original.only_for)}
            resource["message"] = i.original.wire()
        return {"interaction": head, "resource": resource}

    def _write(self, message: Message, data: Json, uploads: Uploads) -> None:
        """Apply a create or edit payload, all or nothing."""
        blank: Json = {"content": "", "embeds": [], "components": []}
        body = message.body | {key: data[key] or blank[key] for key in blank if key in data}
        body["flags"] = (data.get("flags") or 0) & ~EPHEMERAL | body["flags"] & V2 | EPHEMERAL * bool(message.only_for)
        keep = {str(a["id"]) for a in data["attachments"] or ()} if "attachments" in data else set(message.files)
        limits.need(
            keep <= message.files.keys() | {_index(field) for field in uploads}, "an attachment that is not there"
        )
        limits.check_mentions(data.get("allowed_mentions"))
        files = {id: blob for id, blob in message.files.items() if id in keep}
        body["attachments"] = [a for a in body["attachments"] if a["id"] in keep]
        for field, (name, blob) in uploads.items():
            if "attachments" in data and message.id in message.channel.messages and _index(field) not in keep:
                continue  # an edit's list names every file that remains, new ones too
            if len(blob) > limits.UPLOAD_BYTES:
                raise ApiError(413, 40005, "Request entity too large")
            files[id := str(snowflake())] = blob
            url = f"http://{self.gateway.host}/cdn/attachments/{message.channel.id}/{id}/{name}"
            body["attachments"].append({"id": id, "filename": name, "size": len(blob), "url": url, "proxy_url": url})
        if not body["flags"] & LOADING:
            limits.check_message(body)
        message.body, message.files, message.allowed_mentions = body, files, data.get("allowed_mentions")

    def _announce(self, event: str, message: Message, by: Interaction | None) -> None:
        channel = message.channel
        if not message.only_for and channel.is_visible:
            data = message.wire() if message.id in channel.messages else {"id": str(message.id)}
            data |= {"channel_id": str(channel.id), "guild_id": str(channel.guild.id)}
            self.gateway.dispatch(channel.guild, event, data, GUILD_MESSAGES)
        if not message.body["flags"] & LOADING:
            for i in filter(None, [by, *message.deferred]):
                i.show(message)
            message.deferred.clear()
        if event != "MESSAGE_DELETE":
            for watcher in tuple(self.watchers):  # a watcher may remove itself
                watcher(message)


def _index(field: str) -> str:
    return field.removeprefix("files[").removesuffix("]")
