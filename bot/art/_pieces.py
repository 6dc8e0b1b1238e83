"""The things that lie on the cloth: playing cards, chips, tags and a crown."""

from functools import cache, lru_cache

from PIL import Image, ImageFilter

from bot.art._canvas import CRIMSON, GOLD, INK, WHITE, Colour, large, panel, rounded, smoothly
from bot.art._lettering import inked, line
from domain.game.cards import Card, show_card

RED, BLUE = (208, 20, 44), (31, 63, 148)
SHADOW = 5
"""The margin around a card's sprite, which its shadow falls in."""
INDEX = 0.44
"""The share of a card's width that holds its rank and suit, and so must stay uncovered."""
_CHIPS: tuple[tuple[int, Colour], ...] = (
    (25_000, (18, 140, 160)),
    (5_000, (226, 116, 30)),
    (1_000, (224, 176, 40)),
    (500, (122, 66, 190)),
    (100, (38, 40, 48)),
    (25, (44, 108, 214)),
    (1, CRIMSON),
)
_MASTER = 200  # a card is drawn once at this width, and reduced


def card_height(width: int) -> int:
    return width * 7 // 5


@lru_cache(maxsize=128)
def playing_card(card: Card | None, width: int) -> Image.Image:
    """None is the back."""
    blank = _blank(width).copy()
    size = (width, card_height(width))
    face = (_face(card) if card else _back()).resize(size, Image.Resampling.LANCZOS)
    blank.paste(face, (SHADOW, SHADOW), rounded(*size, width // 10))
    return blank


@cache
def _blank(width: int) -> Image.Image:
    shadow = Image.new("L", (width + 2 * SHADOW, card_height(width) + 2 * SHADOW))
    shadow.paste(150, (SHADOW - 1, SHADOW + 1), rounded(width, card_height(width), width // 10))
    sprite = Image.new("RGBA", shadow.size)
    sprite.putalpha(shadow.filter(ImageFilter.GaussianBlur(2)))
    return sprite


@cache
def _shape(text: str, width: int, height: int) -> Image.Image:
    shape = inked(text)
    return shape.resize((min(shape.width * height // shape.height, width), height), Image.Resampling.LANCZOS)


def _face(card: Card) -> Image.Image:
    shown = show_card(card)
    rank, suit = shown[:-1], shown[-1]
    ink = RED if suit in "♥♦" else INK
    face = Image.new("RGB", (_MASTER, card_height(_MASTER)), WHITE)
    for shape, centre, top in (
        (_shape(rank, 74, 84 if rank == "Q" else 72), 46, 18),
        (_shape(suit, 62, 60), 46, 108),
        (_shape(suit, 80, 84), 150, 180),
    ):
        face.paste(ink, (centre - shape.width // 2, top), shape)
    if rank in "JQK":
        face.paste(crown(72), (114, 120), crown(72))
    return face


def _back() -> Image.Image:
    height = card_height(_MASTER)
    pattern = Image.new("RGB", (_MASTER, height), BLUE)
    with smoothly(pattern) as pen:
        for x in range(-_MASTER, 2 * _MASTER, 40):
            for lean in (-_MASTER, _MASTER):
                pen.line(large(x, 0, x + lean, height), (88, 122, 205), 9)
        pen.ellipse(large(48, 88, 152, 192), BLUE, GOLD, 12)
    spade = _shape("♠", 56, 58)
    pattern.paste(GOLD, (100 - spade.width // 2, 109), spade)
    back = Image.new("RGB", pattern.size, WHITE)
    back.paste(pattern.crop((12, 12, _MASTER - 12, height - 12)), (12, 12), rounded(_MASTER - 24, height - 24, 12))
    return back


@cache
def crown(width: int) -> Image.Image:
    sprite, unit = Image.new("RGBA", (width, width * 3 // 4)), width / 100
    points = ((14, 60), (7, 20), (32, 40), (50, 9), (68, 40), (93, 20), (86, 60))
    with smoothly(sprite) as pen:
        pen.polygon(large(*(length * unit for point in points for length in point)), GOLD)
        pen.rectangle(large(14 * unit, 64 * unit, 86 * unit, 73 * unit), (222, 168, 48))
        for x, y in points[1::2]:
            pen.circle(large(x * unit, y * unit), large(6.5 * unit)[0], GOLD)
    return sprite


def chip_stack(amount: int, width: int, most: int = 5) -> Image.Image:
    """The amount in the largest chips that make it, seen from the side, and at most `most` high."""
    colours: list[Colour] = []
    for worth, colour in _CHIPS:
        count, amount = divmod(amount, worth)
        colours += [colour] * min(count, most)
    return _stack(tuple(colours[:most]), width)


@lru_cache(maxsize=64)
def _stack(colours: tuple[Colour, ...], width: int) -> Image.Image:
    rise = width // 7
    sprite = Image.new("RGBA", (width, _chip(CRIMSON, width).height + rise * (len(colours) - 1)))
    for level, colour in enumerate(colours):
        sprite.alpha_composite(_chip(colour, width), (0, rise * (len(colours) - 1 - level)))
    return sprite


@cache
def _chip(colour: Colour, width: int) -> Image.Image:
    top = Image.new("RGBA", (width, width))
    with smoothly(top) as pen:
        rim = large(0, 0, width - 0.4, width - 0.4)
        pen.ellipse(rim, colour)
        for angle in range(15, 360, 60):
            pen.pieslice(rim, angle, angle + 26, WHITE)
        pen.circle(large(width / 2, width / 2), large(width * 0.36)[0], colour)
        pen.circle(large(width / 2, width / 2), large(width * 0.27)[0], None, WHITE, width // 12)
    top = top.resize((width, width * 3 // 5), Image.Resampling.LANCZOS)
    side = Image.merge("RGBA", (*top.point(lambda level: level * 0.68).split()[:3], top.getchannel("A")))
    sprite = Image.new("RGBA", (width, top.height + width // 7))
    for depth in range(width // 7, 0, -1):
        sprite.alpha_composite(side, (0, depth))
    sprite.alpha_composite(top)
    return sprite


@lru_cache(maxsize=128)
def tag(text: str, size: int, fill: Colour, ink: Colour, room: int) -> Image.Image:
    """Text on a lozenge, at most `room` wide."""
    height = size * 4 // 3
    words = line(text, size, room - size * 2 // 3 - 4)
    width = (words.width + size * 2 // 3 + 3) // 4 * 4  # few widths, so that their masks are found in the cache
    sprite = Image.new("RGBA", (width, height), fill)
    sprite.paste(ink, ((width - words.width + 1) // 2, (height - words.height) // 2), words)
    sprite.putalpha(rounded(width, height, height // 2))
    return sprite


def frame(image: Image.Image, left: int, top: int, width: int, height: int, fill: Colour, edge: Colour) -> None:
    panel(image, left, top, width, height, edge)
    panel(image, left + 2, top + 2, width - 4, height - 4, fill, 12)
