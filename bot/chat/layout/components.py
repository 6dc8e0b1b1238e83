"""Message components as the JSON that Discord takes.

discord.py's own classes are made to be kept and called back, which ours never are. Building and collecting a tree of
them for every press took about an eighth of the CPU.
"""

import io
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import discord
from discord import AllowedMentions, ButtonStyle, ComponentType, ui

from bot.chat.buttons import Button, Cancel
from bot.locales import Language

Component = dict[str, Any]

TEXT_LIMIT = 4000
"""Discord's limit on all the text components of one message."""
NO_MENTIONS = AllowedMentions.none()
"""To be passed with every edit: discord.py leaves the client's default out of one that has only components."""
MOST_OPTIONS = 25
_LONGEST_OPTION = 100
_BUTTON, _ROW, _TEXT = ComponentType.button.value, ComponentType.action_row.value, ComponentType.text_display.value


def button(
    label: str, press: Button, style: ButtonStyle = ButtonStyle.secondary, *, on: bool = True, icon: str | None = None
) -> Component:
    drawn = {"type": _BUTTON, "label": label, "custom_id": press.id, "style": style.value, "disabled": not on}
    return {**drawn, "emoji": {"name": icon}} if icon else drawn


class Option(NamedTuple):
    value: str
    label: str
    description: str | None = None


def menu(choice: Button, placeholder: str, options: Iterable[Option], chosen: object = None) -> Component:
    """A row with a menu in it. Its handler finds what was picked in `reply.chosen`."""
    drawn = [
        {"value": str(value), "label": label[:_LONGEST_OPTION], "default": value == chosen}
        | ({"description": description[:_LONGEST_OPTION]} if description else {})
        for value, label, description in options
    ]
    kind = ComponentType.select.value
    return row([{"type": kind, "custom_id": choice.id, "placeholder": placeholder, "options": drawn}])


def picker(choice: Button, placeholder: str, kind: ComponentType, **fields: object) -> Component:
    """A row with Discord's own menu of channels, roles or members."""
    return row([{"type": kind.value, "custom_id": choice.id, "placeholder": placeholder, **fields}])


def confirmation(t: Language, confirm: Button) -> list[Component]:
    return [button(t("Confirm"), confirm, ButtonStyle.danger), button(t("Cancel"), Cancel())]


def pager(t: Language, to_page: Callable[[int], Button], *, page: int, more: bool) -> list[Component]:
    """Previous and Next, unless there is only one page."""
    if not (page or more):
        return []
    return [button(t("Previous"), to_page(page - 1), on=page > 0), button(t("Next"), to_page(page + 1), on=more)]


def row(buttons: Sequence[Component]) -> Component:
    return {"type": _ROW, "components": list(buttons)}


def in_rows(parts: Sequence[Component]) -> list[Component]:
    """Buttons that come together go on one row. Rows stay as they are, unless they are empty."""
    rows: list[Component] = []
    for are_buttons, group in groupby(parts, lambda part: part["type"] == _BUTTON):
        alike = list(group)
        rows += [row(alike)] if are_buttons else (part for part in alike if part["components"])
    return rows


def text(content: str) -> Component:
    return {"type": _TEXT, "content": content}


def gallery(file_name: str, description: str) -> Component:
    """An attached picture, with its alt text."""
    item = {"media": {"url": f"attachment://{file_name}"}, "description": description}
    return {"type": ComponentType.media_gallery.value, "items": [item]}


def separator() -> Component:
    return {"type": ComponentType.separator.value}


def container(colour: int, components: list[Component]) -> Component:
    return {"type": ComponentType.container.value, "accent_color": colour, "components": components}


class Drawing(ui.LayoutView):
    """Hands components to discord.py, which takes them only from a view."""

    def __init__(self, *components: Component) -> None:
        super().__init__(timeout=None)
        self._components = list(components)
        self.stop()  # discord.py keeps every view that it sends in memory, unless the view has been stopped

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return any(part["type"] != _ROW for part in self._components)


class Attachment(NamedTuple):
    name: str
    content: bytes
    description: str | None = None
    """A picture's alt text."""

    def file(self) -> discord.File:
        """Sending uses a File up, so each try needs its own."""
        return discord.File(io.BytesIO(self.content), self.name, description=self.description)


def only(members: Iterable[int]) -> AllowedMentions:
    users = [discord.Object(member) for member in members]
    return AllowedMentions(everyone=False, roles=False, users=users) if users else NO_MENTIONS
