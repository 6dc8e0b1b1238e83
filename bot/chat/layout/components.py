"""Message components as the JSON that Discord takes.

discord.py's own classes are made to be kept and called back, which ours never are. Building and collecting a tree of
them for every press took about an eighth of the CPU.
"""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle, ComponentType, ui

from bot.chat.buttons import Button

Component = dict[str, Any]


def button(label: str, press: Button, style: ButtonStyle = ButtonStyle.secondary, *, on: bool = True) -> Component:
    kind = ComponentType.button.value
    return {"type": kind, "label": label, "custom_id": press.id, "style": style.value, "disabled": not on}


def row(buttons: Sequence[Component]) -> Component:
    return {"type": ComponentType.action_row.value, "components": list(buttons)}


def text(content: str) -> Component:
    return {"type": ComponentType.text_display.value, "content": content}


def separator() -> Component:
    return {"type": ComponentType.separator.value}


def container(colour: int, components: list[Component]) -> Component:
    return {"type": ComponentType.container.value, "accent_color": colour, "components": components}


class Drawing(ui.LayoutView):
    """Hands one component to discord.py, which takes components only from a view."""

    def __init__(self, component: Component) -> None:
        super().__init__(timeout=None)
        self._component = component
        self.stop()  # discord.py keeps every view that it sends in memory, unless the view has been stopped

    def to_components(self) -> list[Component]:
        return [self._component]

    def has_components_v2(self) -> bool:
        return bool(self._component["type"] == ComponentType.container.value)
