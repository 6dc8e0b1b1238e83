"""Text in any of the fonts. Each letter is rendered once and kept, since names and numbers repeat few."""

import unicodedata
from functools import lru_cache
from importlib.resources import files
from typing import Literal

from arabic_reshaper import reshape
from bidi import get_display
from PIL import Image, ImageDraw, ImageFont

from bot.art._canvas import WIDTH, Colour

_CJK = "NotoSansCJK-Bold.otf"
_FONT_FILES = (
    *("SourceSansPro-Bold.ttf", _CJK, "NotoEmoji-Bold.ttf"),
    *("NotoSansArabic-Bold.ttf", "NotoSansHebrew-Bold.ttf", "NotoSansThai-Bold.ttf"),
)
_SOMEBODY = "👤"
_NO_CHARACTER = "\U0010ffff"


def write(
    image: Image.Image,
    text: str,
    x: int,
    middle: int,
    size: int,
    ink: Colour,
    *,
    align: Literal["left", "centre", "right"] = "centre",
    room: int = WIDTH,
) -> None:
    mask = line(text, size, room)
    left = x - {"left": 0, "centre": mask.width // 2, "right": mask.width}[align]
    image.paste(ink, (left, middle - mask.height // 2), mask)


@lru_cache(maxsize=256)
def line(text: str, size: int, room: int = WIDTH) -> Image.Image:
    """The mask of a line. One that is wider than `room` is narrowed to fit."""
    columns = b"".join(_columns(letter, size) for letter in _letters(text))
    height = _height(size)
    mask = Image.frombytes("L", (height, len(columns) // height), columns).transpose(Image.Transpose.TRANSPOSE)
    return mask if mask.width <= room else mask.resize((room, mask.height), Image.Resampling.BILINEAR)


@lru_cache(maxsize=256)
def fitted(text: str, size: int, room: int) -> str:
    """A member's name from left to right: as much as the fonts can draw, and `line` can narrow to `room` legibly."""
    joined = reshape(unicodedata.normalize("NFKC", text))  # Arabic letters take their shapes from their neighbours
    letters = _letters(" ".join("".join(filter(_font_file, joined)).split()) or _SOMEBODY)
    width = 0
    for count, letter in enumerate(letters):
        width += len(_columns(letter, size)) // _height(size)
        if width > room * 1.2:
            letters = ["".join(letters[: count - 1]).rstrip(), "…"]
            break
    return str(get_display("".join(letters)))


def signed(chips: int) -> str:
    return f"{chips:+,}".replace("-", "−") if chips else "±0"


def inked(text: str) -> Image.Image:
    """A large mask of the text, cropped to its ink, to be scaled as a shape."""
    mask = Image.new("L", (400, 300))
    ImageDraw.Draw(mask).text((0, 0), text, 255, _font(_CJK, 200))
    return mask.crop(mask.getbbox())


def _height(size: int) -> int:
    return size * 13 // 10


def _letters(text: str) -> list[str]:
    """Each character, with those marks above and below it that its font has."""
    letters: list[str] = []
    for character in text:
        if unicodedata.category(character) != "Mn":
            letters.append(character)
        elif letters and _font_file(character) == _font_file(letters[-1][0]):
            letters[-1] += character
    return letters


@lru_cache(maxsize=4096)
def _columns(letter: str, size: int) -> bytes:
    """A letter's pixels, column by column, so that a line is just its letters joined."""
    file = _font_file(letter[0])
    return _rendered(letter, file, size).transpose(Image.Transpose.TRANSPOSE).tobytes() if file else b""


@lru_cache(maxsize=4096)
def _font_file(character: str) -> str | None:
    """The first font that draws the character as something other than its empty box."""
    known = (file for file in _FONT_FILES if _rendered(character, file, 16) != _rendered(_NO_CHARACTER, file, 16))
    return next(known, None)


def _rendered(letter: str, file: str, size: int) -> Image.Image:
    font = _font(file, size)
    mask = Image.new("L", (round(font.getlength(letter)), _height(size)))
    ImageDraw.Draw(mask).text((0, _height(size) // 2 + size * 7 // 20), letter, 255, font, anchor="ls")
    return mask


@lru_cache(maxsize=2)  # each size that is open maps its file anew, and the letters are kept anyway
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files("bot.art") / "fonts" / file), size, layout_engine=ImageFont.Layout.BASIC)
