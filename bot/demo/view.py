"""What a tab is sent: Discord's own components, with their text as HTML and their files at the demo's address."""

from collections.abc import Mapping
from urllib.parse import quote

import discord
from discord import ComponentType

from bot.demo.markdown import to_html
from bot.demo.member import Member
from bot.demo.model import Json, Kind, Message, Named
from bot.demo.server import BOT_ID, file_path

PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_PICKS_FROM: dict[int, tuple[Kind, ...]] = {
    ComponentType.user_select.value: ("member",),
    ComponentType.role_select.value: ("role",),
    ComponentType.mentionable_select.value: ("member", "role"),
    ComponentType.channel_select.value: ("channel",),
}


class View:
    """Remembers what one tab has been sent, so that it is sent only what has changed."""

    def __init__(self, member: Member) -> None:
        self._member = member
        self._messages: dict[int, Message] = {}
        self._channels: list[Json] = []

    def update(self) -> Json | None:
        """IDs are strings throughout, because JavaScript's numbers are too short for them."""
        messages, channels = {message.id: message for message in self._member.messages()}, self._channel_list()
        if (messages, channels) == (self._messages, self._channels):
            return None
        directory = self._member.server.directory()
        changed = [self._message(it, directory) for it in messages.values() if it != self._messages.get(it.id)]
        self._messages, self._channels = messages, channels
        return {"channels": channels, "order": list(map(str, messages)), "changed": changed}

    def _channel_list(self) -> list[Json]:
        server, member = self._member.server, self._member.id
        return [
            {
                "id": str(channel.id),
                "name": channel.name,
                "thread": channel.parent is not None,
                "archived": channel.archived,
                "last": str(channel.last_message or 0),
                "ping": str(server.last_ping(member, channel.id) or 0),
            }
            for channel in sorted(server.channels(member), key=lambda it: (it.parent or it.id, it.archived, it.id))
        ]

    def _message(self, message: Message, directory: Mapping[int, Named]) -> Json:
        def name(member: int) -> str:
            return directory[member].name if member in directory else "?"

        from_bot = message.author == BOT_ID
        markup = f"🧵 <#{message.thread}>" if message.thread else message.content
        return {
            "id": str(message.id),
            "author": name(message.author),
            "bot": from_bot,
            "at": discord.utils.snowflake_time(message.id).timestamp(),
            "mine": self._member.id in (message.author, message.answers),
            "notice": message.thread is not None,
            "private": message.private,
            "thinking": message.thinking,
            "command": f"{name(message.answers)} · /{message.command}" if message.answers and message.command else "",
            "html": to_html(markup, directory) if from_bot else "",
            "text": "" if from_bot else message.content,
            "components": [component(part, directory) for part in _loose_files(message) + message.components],
        }


def component(part: Json, directory: Mapping[int, Named]) -> Json:
    shown = dict(part)
    for key in part.keys() & {"components", "items"}:
        shown[key] = [component(child, directory) for child in part[key]]
    for key in part.keys() & {"accessory", "component"}:
        shown[key] = component(part[key], directory)
    for key in part.keys() & {"media", "file"}:
        path = file_path(part[key]["url"])
        shown[key] = {"url": f"/files/{quote(path)}" if path else "", "name": part[key]["url"].rpartition("/")[2]}
    if "content" in part:
        shown["html"] = to_html(shown.pop("content"), directory)
    if kinds := _PICKS_FROM.get(part.get("type", 0)):
        chosen = {int(it["id"]) for it in part.get("default_values") or ()}
        shown["options"] = [
            {"label": it.label, "value": str(it.id), "default": it.id in chosen}
            for it in directory.values()
            if it.kind in kinds
        ]
    return shown


def _loose_files(message: Message) -> list[Json]:
    """A message of the older kind shows its attachments by itself. The newer kind shows those that it points to."""
    if any(part["type"] != ComponentType.action_row.value for part in message.components):
        return []
    return [
        {"type": ComponentType.media_gallery.value, "items": [{"media": file, "description": file["description"]}]}
        if file["content_type"] in PICTURE_TYPES
        else {"type": ComponentType.file.value, "file": file}
        for file in message.attachments
    ]
