"""The ground of a picture that is meant to be kept: cloth, a gold border and a heading."""

from PIL import Image

from bot.art._canvas import GOLD, MIST, WIDTH, cloth, large, smoothly
from bot.art._lettering import fitted, write

HEADING, MARGIN = 128, 28


def poster(title: str, subtitle: str, height: int) -> Image.Image:
    image, room = cloth(height), WIDTH - 4 * MARGIN
    border = Image.new("L", image.size)
    with smoothly(border) as pen:
        pen.rounded_rectangle(large(10, 10, WIDTH - 10, height - 10), 54, None, 255, 6)
    image.paste((196, 158, 78), mask=border)
    write(image, fitted(title, 42, room), WIDTH // 2, 56, 42, GOLD, room=room)
    if subtitle:
        write(image, fitted(subtitle, 25, room), WIDTH // 2, 100, 25, MIST, room=room)
    return image
