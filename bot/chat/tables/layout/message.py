"""The table's message."""

from typing import NamedTuple

from bot.chat.layout.components import Drawing, container, separator, text
from bot.chat.layout.hands import Faces
from bot.chat.layout.markup import length
from bot.chat.tables.layout.buttons import button_rows
from bot.chat.tables.layout.text import TableText
from bot.locales import Language
from domain.game.round import Stage
from domain.ids import TableId
from domain.names import MAX_NAME
from domain.table.state import Closure
from domain.table.view import TableView

TEXT_LIMIT = 4000
_SHORT_NAME = 8
_FELT, _GOLD, _BLUE, _GREY = 0x1F8B4C, 0xE5B53A, 0x4A90D9, 0x747F8D


class Look(NamedTuple):
    language: Language
    faces: Faces
    hints: bool = True
    names: bool = True
    """Off when Discord has blocked the message, most likely over a name."""
    notice: str | None = None


def table_message(table_id: TableId, view: TableView, look: Look) -> Drawing:
    """The buttons come last. Discord anchors a message at its foot, so they stay put as the text above them grows."""
    parts = [part for section in _fitted_text(view, look) for part in (separator(), *map(text, section))]
    return Drawing(
        container(_colour(view), [*parts[1:], *button_rows(table_id, view, look.language, hints=look.hints)])
    )


def notice_message(notice: str) -> Drawing:
    """In place of a table that cannot be drawn."""
    return Drawing(container(_GREY, [text(notice)]))


def _fitted_text(view: TableView, look: Look) -> list[list[str]]:
    """A crowded table gives up its card pictures first, and then the ends of its names."""
    attempts: list[tuple[Faces, int]] = [(look.faces, MAX_NAME), ({}, MAX_NAME), ({}, _SHORT_NAME), ({}, 0)]
    for faces, name_length in attempts if look.names else attempts[-1:]:
        sections = TableText(view, look.language, faces, name_length).sections(look.notice)
        if sum(length(paragraph) for section in sections for paragraph in section) <= TEXT_LIMIT:
            break
    return sections


def _colour(view: TableView) -> int:
    if view.closure:
        return _GOLD if view.closure is Closure.FINISHED else _GREY
    return _FELT if view.round and view.round.stage is not Stage.OVER else _BLUE
