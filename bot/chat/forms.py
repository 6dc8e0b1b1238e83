"""Forms: building one, and reading what was typed or picked in it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import discord
from discord import ui

from bot.chat.buttons import Button
from bot.chat.layout.components import Option
from bot.chat.reply import Reply
from domain.refusal import Refusal

Field = ui.Label[Any]


def form(title: str, submit: Button, *fields: Field | None) -> ui.Modal:
    modal = ui.Modal(title=title[:45], custom_id=submit.id)
    for field in filter(None, fields):
        modal.add_item(field)
    modal.stop()  # or discord.py would keep it in memory
    return modal


def text_field(name: str, label: str, description: str | None = None, *, longest: int = 64, **options: Any) -> Field:
    return _labelled(label, description, ui.TextInput(custom_id=name, max_length=longest, **options))


def menu_field(
    name: str, label: str, options: Iterable[Option], chosen: object = None, description: str | None = None
) -> Field:
    choices = [discord.SelectOption(label=it.label, value=str(it.value), default=it.value == chosen) for it in options]
    return _labelled(label, description, ui.Select(custom_id=name, options=choices, required=False))


def file_field(name: str, label: str, description: str) -> Field:
    return _labelled(label, description, ui.FileUpload(custom_id=name, max_values=1))


def _labelled(label: str, description: str | None, component: ui.Item[Any]) -> Field:
    return ui.Label(text=label[:45], description=description and description[:100], component=component)


def typed_fields(reply: Reply) -> defaultdict[str, str]:
    """A field that was left out is empty."""
    data: Any = reply.interaction.data
    fields = (row["component"] for row in data.get("components", ()) if "component" in row)
    return defaultdict(str, {it["custom_id"]: it.get("value") or "".join(it.get("values") or ()) for it in fields})


def uploaded(reply: Reply, name: str) -> discord.Attachment:
    data: Any = reply.interaction.data
    if (found := data.get("resolved", {}).get("attachments", {}).get(typed_fields(reply)[name])) is None:
        raise Refusal("No file came with that. Attach one.")
    return discord.Attachment(data=found, state=reply.interaction._state)
