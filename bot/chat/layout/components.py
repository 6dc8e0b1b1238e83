"""Message components as the JSON that Discord takes.

discord.py's own classes are made to be kept and called back, which ours never are. Building and collecting a tree of
them for every press took about an eighth of the CPU.
"""

from collections.abc import Sequence
from typing import Any

from discord import AllowedMentions, ButtonStyle, ComponentType, ui

from bot.chat.buttons import Button

Component = dict[str, Any]

TEXT_LIMIT = 4000
"""Discord's limit on all the text components of one message."""
NO_MENTIONS = AllowedMentions.none()
"""To be passed with every edit: discord.py leaves the client's default out of one that has only components."""
_BUTTON, _ROW, _TEXT = ComponentType.button.value, ComponentType.action_row.value, ComponentType.text_display.value


def button(label: str, press: Button, style: ButtonStyle = ButtonStyle.secondary, *, on: bool = True) -> Component:
    return {"type": _BUTTON, "label": label, "custom_id": press.id, "style": style.value, "disabled": not on}


def row(buttons: Sequence[Component]) -> Component:
    return {"type": _ROW, "components": list(buttons)}


def in_rows(parts: Sequence[Component]) -> Sequence[Component]:
    """Buttons go on one row. Rows stay as they are."""
    return parts if parts[0]["type"] == _ROW else [row(parts)]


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
        return bool(self._components[0]["type"] == ComponentType.container.value)
