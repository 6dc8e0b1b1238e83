"""What the drawings share: colours, smooth shapes and encoding."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

Colour = tuple[int, int, int]

WHITE, INK, GOLD, MIST = (255, 254, 250), (22, 24, 29), (247, 205, 92), (178, 214, 196)
NIGHT, MINT, CORAL, CRIMSON = (9, 30, 23), (112, 232, 164), (255, 139, 128), (186, 28, 48)

WIDTH = 720
"""Of every large picture: about twice what a phone shows."""
OVERSAMPLE = 3


@contextmanager
def smoothly(image: Image.Image) -> Iterator[ImageDraw.ImageDraw]:
    """Pillow's shapes have hard edges. This pen draws at `OVERSAMPLE` times the size, and the result is reduced.

    A whole picture would take 20 MB at that size, so give it a mask or a strip where that will do.
    """
    large = image.resize((image.width * OVERSAMPLE, image.height * OVERSAMPLE), Image.Resampling.NEAREST)
    yield ImageDraw.Draw(large)
    image.paste(large.reduce(OVERSAMPLE))


def large(*lengths: float) -> list[float]:
    """Coordinates for the pen of `smoothly`."""
    return [length * OVERSAMPLE for length in lengths]


@lru_cache(maxsize=128)
def rounded(width: int, height: int, radius: int) -> Image.Image:
    """The mask of a rectangle with round corners."""
    mask = Image.new("L", (width, height))
    with smoothly(mask) as pen:
        pen.rounded_rectangle((0, 0, width * OVERSAMPLE - 1, height * OVERSAMPLE - 1), radius * OVERSAMPLE, 255)
    return mask


def panel(image: Image.Image, left: int, top: int, width: int, height: int, fill: Colour, radius: int = 14) -> None:
    image.paste(fill, (left, top), rounded(width, height, radius))


def place(image: Image.Image, sprite: Image.Image, centre: int, top: int) -> None:
    image.paste(sprite, (centre - sprite.width // 2, top), sprite)


def cloth(height: int, middle: Colour = (26, 128, 82), edge: Colour = (5, 44, 31)) -> Image.Image:
    """Felt under a lamp."""
    light = Image.radial_gradient("L").resize((WIDTH, height), Image.Resampling.BILINEAR, (20, 40, 236, 240))
    return ImageOps.colorize(light, middle, edge)


def png(image: Image.Image) -> bytes:
    output = BytesIO()
    image.save(output, "PNG")
    return output.getvalue()


def jpeg(image: Image.Image, quality: int = 90) -> bytes:
    """For pictures with shaded cloth, which as PNG take ten times as long and are three times the size."""
    output = BytesIO()
    image.save(output, "JPEG", quality=quality)
    return output.getvalue()
