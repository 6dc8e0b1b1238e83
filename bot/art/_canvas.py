"""What the drawings share: fonts, and PNG encoding."""

from functools import cache
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageFont


@cache
def font_file(name: str) -> Path:
    """One of the fonts that matplotlib ships, so that every host draws alike. Found without its slow import."""
    return Path(str(distribution("matplotlib").locate_file(f"matplotlib/mpl-data/fonts/ttf/{name}.ttf")))


@cache
def bold(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file("DejaVuSans-Bold"), size)


def png(image: Image.Image) -> bytes:
    output = BytesIO()
    image.save(output, "PNG")
    return output.getvalue()
