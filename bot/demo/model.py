"""What the simulated server holds, in the demo's own terms."""

from typing import Any, Literal

from msgspec import Struct

from domain.ids import ChannelId

Json = dict[str, Any]
"""A payload in Discord's own shape: a component, a command or an interaction's data."""

Kind = Literal["member", "role", "channel"]


class Named(Struct, frozen=True):
    """Something that can be mentioned, or picked from a menu."""

    kind: Kind
    id: int
    name: str

    @property
    def label(self) -> str:
        return f"#{self.name}" if self.kind == "channel" else f"@{self.name}"

    @property
    def mention(self) -> str:
        return {"member": "<@{}>", "role": "<@&{}>", "channel": "<#{}>"}[self.kind].format(self.id)


class Channel(Struct, frozen=True):
    id: ChannelId
    name: str
    parent: int | None
    """The channel that a thread is in."""
    archived: bool
    last_message: int | None


class Message(Struct, frozen=True, kw_only=True):
    id: int
    author: int
    content: str
    components: list[Json]
    attachments: list[Json]
    private: bool
    thinking: bool
    answers: int | None
    """The member whose press or command this answers."""
    command: str | None
    thread: int | None
    """The thread whose start this announces."""


class Upload(Struct, frozen=True):
    name: str
    content: bytes


class Answer(Struct, frozen=True):
    """The bot's first response to an interaction."""

    interaction: int
    message: int | None
    form: Json | None
    choices: list[Json]
