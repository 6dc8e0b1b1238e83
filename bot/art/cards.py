"""The cards as emojis. They are shown as small as 22 px, so a face is one large rank over one large suit."""

from functools import cache

from PIL import Image, ImageDraw

from bot.art._canvas import png
from bot.art._lettering import inked
from domain.game.cards import Card, show_card

SIZE = 128
PAPER, EDGE, BLACK, RED, BLUE, LATTICE = "#fffefa", "#7d838e", "#16181d", "#d0142c", "#1f3f94", "#7f9be0"

_OVERSAMPLE = 3  # Pillow's shapes have hard edges, so they are drawn large and reduced
_LARGE = SIZE * _OVERSAMPLE


def draw_face(card: Card) -> bytes:
    shown = show_card(card)
    rank, suit = shown[:-1], shown[-1]
    ink = RED if suit in "♥♦" else BLACK
    image = _blank().copy()
    for shape, top in ((_rank(rank), 10), (_suit(suit), 70)):
        image.paste(ink, ((SIZE - shape.width) // 2, top), shape)
    return png(image)


def draw_back() -> bytes:
    pattern = Image.new("RGB", (_LARGE, _LARGE), BLUE)
    pen, middle, pitch = ImageDraw.Draw(pattern), _LARGE // 2, 28 * _OVERSAMPLE
    for x in range(middle % pitch - 3 * pitch, _LARGE + 3 * pitch, pitch):
        for lean in (-middle * 3 // 4, middle * 3 // 4):
            pen.line((x - lean, 0, x + lean, _LARGE), LATTICE, 3 * _OVERSAMPLE)
    image = _blank().copy()
    image.paste(pattern.reduce(_OVERSAMPLE), mask=_outline(inset=10))
    return png(image)


@cache
def _blank() -> Image.Image:
    """White paper stands out on the dark theme, and the grey edge does on the light one."""
    image = Image.new("RGB", (SIZE, SIZE), EDGE)
    image.paste(PAPER, mask=_outline(inset=4))
    image.putalpha(_outline(inset=0))
    return image


def _outline(inset: int) -> Image.Image:
    """A mask in the shape of the card, less `inset` pixels all round."""
    x, y, radius = (length * _OVERSAMPLE for length in (12 + inset, inset, 16 - inset))
    mask = Image.new("L", (_LARGE, _LARGE))
    ImageDraw.Draw(mask).rounded_rectangle((x, y, _LARGE - 1 - x, _LARGE - 1 - y), radius, fill=255)
    return mask.reduce(_OVERSAMPLE)


@cache
def _rank(rank: str) -> Image.Image:
    shape = inked(rank)
    # Every rank is as tall as the others, tails included; the 10 is narrowed to fit.
    return shape.resize((min(shape.width * 60 // shape.height, 82), 55), Image.Resampling.LANCZOS)


@cache
def _suit(suit: str) -> Image.Image:
    # A slim diamond and a broad heart can be told apart when they are only 9 px tall.
    width = {"♠": 50, "♥": 58, "♦": 44, "♣": 58}[suit]
    return inked(suit).resize((width, 50), Image.Resampling.LANCZOS)
