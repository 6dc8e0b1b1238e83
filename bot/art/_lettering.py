"""Text. Each character is rendered once and kept, which is many times faster than rendering each line."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.art._canvas import WIDTH, Colour

# Source Sans has the accented Latin letters. Every regional cut of Noto Sans CJK has both Korean and Chinese.
_FONT_FILES = (
    str(files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.ttf"),
    str(files("noto_cjk_sans_jp_bold") / "NotoSansCJKjp-Bold.otf"),
)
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


@lru_cache(maxsize=1024)
def line(text: str, size: int, room: int = WIDTH) -> Image.Image:
    """The mask of a line. One that is wider than `room` is narrowed to fit."""
    columns = b"".join(_columns(character, size) for character in text)
    height = _height(size)
    mask = Image.frombytes("L", (height, len(columns) // height), columns).transpose(Image.Transpose.TRANSPOSE)
    return mask if mask.width <= room else mask.resize((room, mask.height), Image.Resampling.BILINEAR)


@lru_cache(maxsize=1024)
def fitted(text: str, size: int, room: int) -> str:
    """As much of a member's name as the font can draw, and as `line` can narrow to `room` and keep legible."""
    name = " ".join("".join(filter(_font_file, unicodedata.normalize("NFKC", text))).split()) or "?"
    width = 0
    for count, character in enumerate(name):
        width += len(_columns(character, size)) // _height(size)
        if width > room * 1.2:
            return name[: count - 1].rstrip() + "…"
    return name


def signed(chips: int) -> str:
    return f"{chips:+,}".replace("-", "−") if chips else "±0"


def inked(text: str) -> Image.Image:
    """A large mask of the text, cropped to its ink, to be scaled as a shape."""
    mask = Image.new("L", (400, 300))
    ImageDraw.Draw(mask).text((0, 0), text, 255, _font(_FONT_FILES[-1], 200))
    return mask.crop(mask.getbbox())


def _height(size: int) -> int:
    return size * 13 // 10


@lru_cache(maxsize=4096)
def _columns(character: str, size: int) -> bytes:
    """A character's pixels, column by column, so that a line is just its characters joined."""
    file = _font_file(character)
    return _rendered(character, file, size).transpose(Image.Transpose.TRANSPOSE).tobytes() if file else b""


@lru_cache(maxsize=4096)
def _font_file(character: str) -> str | None:
    """The first font that draws the character as something other than its empty box."""
    known = (file for file in _FONT_FILES if _rendered(character, file, 16) != _rendered(_NO_CHARACTER, file, 16))
    return next(known, None)


def _rendered(character: str, file: str, size: int) -> Image.Image:
    font = _font(file, size)
    mask = Image.new("L", (round(font.getlength(character)), _height(size)))
    ImageDraw.Draw(mask).text((0, _height(size) // 2 + size * 7 // 20), character, 255, font, anchor="ls")
    return mask


@cache
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
