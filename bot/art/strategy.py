"""The basic strategy chart. It holds no words: the legend is in the message, where it can be translated."""

from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw

from bot.art._canvas import png
from bot.art._lettering import line

Row = tuple[str, Sequence[str]]
Levels = Mapping[tuple[str, str], int]
"""An index into `LEVELS`, by a row's label and one of `UP_CARDS`."""

UP_CARDS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")
BACKGROUND, LIGHT, DARK = "#1e1f22", "#ffffff", "#16181d"
# Fill and ink, by a cell's first letter. The fills step down in lightness, so they differ without colour too.
STYLES = {
    "H": ("#fbfaf5", DARK),
    "S": ("#f7c548", DARK),
    "D": ("#3fb27f", DARK),
    "P": ("#2f66d0", LIGHT),
    "R": ("#8a1426", LIGHT),
}
# The same, by how well a learner knows the cell: not met yet, often wrong, getting there, known.
LEVELS = (("#33353b", "#a9adb5"), ("#b3202f", LIGHT), ("#f7c548", DARK), ("#3fb27f", DARK))

# In pixels, for 720 across: twice a narrow phone.
MARGIN, LABEL_WIDTH, CELL_WIDTH, ROW_HEIGHT, SECTION_GAP = 10, 100, 60, 38, 20


def draw_strategy(sections: Sequence[Sequence[Row]], levels: Levels | None = None) -> bytes:
    """Each row is a hand's label and its ten moves, against 2 to 10 and then the ace.

    With `levels`, cells are coloured by those instead of by their moves, and a cell that has none is at level 0.
    """
    heights = [(1 + len(rows)) * ROW_HEIGHT + SECTION_GAP for rows in sections]
    width = 2 * MARGIN + LABEL_WIDTH + len(UP_CARDS) * CELL_WIDTH
    image = Image.new("RGB", (width, 2 * MARGIN + sum(heights) - SECTION_GAP), BACKGROUND)
    pen, top = ImageDraw.Draw(image), MARGIN
    for rows, height in zip(sections, heights, strict=True):
        _draw_section(pen, rows, top, levels)
        top += height
    return png(image)


def _draw_section(pen: ImageDraw.ImageDraw, rows: Sequence[Row], top: int, levels: Levels | None) -> None:
    lefts = [MARGIN + LABEL_WIDTH + column * CELL_WIDTH for column in range(len(UP_CARDS))]
    for left, up_card in zip(lefts, UP_CARDS, strict=True):
        _draw_cell(pen, left, top, CELL_WIDTH, up_card, BACKGROUND, LIGHT)
    for label, moves in rows:
        top += ROW_HEIGHT
        _draw_cell(pen, MARGIN, top, LABEL_WIDTH, label, BACKGROUND, LIGHT)
        for left, up_card, move in zip(lefts, UP_CARDS, moves, strict=True):
            style = STYLES[move[0]] if levels is None else LEVELS[levels.get((label, up_card), 0)]
            _draw_cell(pen, left, top, CELL_WIDTH, move, *style)


def _draw_cell(pen: ImageDraw.ImageDraw, left: int, top: int, width: int, text: str, fill: str, ink: str) -> None:
    pen.rectangle((left + 1, top + 1, left + width - 2, top + ROW_HEIGHT - 2), fill)
    mask = line(text, 31)
    pen.bitmap((left + (width - mask.width) // 2, top + (ROW_HEIGHT - mask.height) // 2), mask, ink)
