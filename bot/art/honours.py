"""Who won: a tournament's podium, and the evening at a table that has closed. Both are JPEGs."""

import random
from collections.abc import Sequence

from PIL import Image

from bot.art._canvas import CORAL, GOLD, INK, MINT, MIST, NIGHT, WHITE, WIDTH, jpeg, large, panel, place, smoothly
from bot.art._lettering import fitted, signed, write
from bot.art._pieces import chip_stack, crown
from bot.art._poster import HEADING, MARGIN, poster
from bot.art.scenes import Place

MOST_NAMED = 8
_METALS = {1: GOLD, 2: (206, 214, 224), 3: (214, 146, 92)}
_STEP_HEIGHTS = {1: 170, 2: 128, 3: 96}
_STEP_WIDTH, _FLOOR, _ROW = 216, HEADING + 360, 52


def draw_podium(title: str, subtitle: str, places: Sequence[Place]) -> bytes:
    """`places` are best first. Three stand on the steps, where a tie is as high, and the next five are listed."""
    on_steps = [entry for entry in places[:3] if entry.place in _METALS]
    listed = places[len(on_steps) : MOST_NAMED]
    image = poster(title, subtitle, _FLOOR + len(listed) * _ROW + MARGIN + (14 if listed else 0))
    _throw_confetti(image)
    order = [*on_steps[1:2], *on_steps[:1], *on_steps[2:]]
    for number, entry in enumerate(order):
        _draw_step(image, entry, WIDTH // 2 + (2 * number + 1 - len(order)) * (_STEP_WIDTH + 6) // 2)
    for number, entry in enumerate(listed):
        middle = _draw_row(image, _FLOOR + 18 + number * _ROW, entry.place, entry.name, 380)
        write(image, f"{entry.chips:,}", WIDTH - MARGIN - 18, middle, 28, GOLD, align="right", room=190)
    return jpeg(image)


def draw_evening(title: str, subtitle: str, nets: Sequence[tuple[str, int]]) -> bytes:
    """`nets` are names and what each won, best first. Whoever is alone in the lead, and ahead, is crowned."""
    shown = nets[:MOST_NAMED]
    crowned = bool(shown) and shown[0][1] > max([0, *(net for _, net in shown[1:])])
    top = HEADING + (230 if crowned else 10)
    image = poster(title, subtitle, top + (len(shown) - crowned) * _ROW + MARGIN)
    if crowned:
        _throw_confetti(image)
        _draw_winner(image, *shown[0])
    widest = max([1, *(abs(net) for _, net in shown)])
    for number, (name, net) in enumerate(shown[crowned:]):
        place_number = 1 + sum(other > net for _, other in shown)
        middle = _draw_row(image, top + number * _ROW, place_number, name, 230)
        ink, bar = MINT if net > 0 else CORAL if net else MIST, max(4, 80 * abs(net) // widest)
        panel(image, 420 - (bar if net < 0 else 0), middle - 8, bar, 16, ink, 2)
        write(image, signed(net), WIDTH - MARGIN - 18, middle, 28, ink, align="right", room=164)
    return jpeg(image)


def _draw_winner(image: Image.Image, name: str, net: int) -> None:
    centre = WIDTH // 2
    for side in (-1, 1):
        for distance, foot, amount in ((292, 176, 4_600), (232, 190, 27_625), (274, 210, 1_200)):
            chips = chip_stack(amount, 64, most=7)
            place(image, chips, centre + side * distance, HEADING + foot - chips.height)
    place(image, crown(104), centre, HEADING + 4)
    write(image, fitted(name, 52, 380), centre, HEADING + 120, 52, WHITE, room=380)
    write(image, signed(net), centre, HEADING + 182, 46, MINT, room=380)


def _draw_step(image: Image.Image, entry: Place, centre: int) -> None:
    metal, height, room = _METALS[entry.place], _STEP_HEIGHTS[entry.place], _STEP_WIDTH - 12
    left, top = centre - _STEP_WIDTH // 2, _FLOOR - height
    red, green, blue = (level * 3 // 4 for level in metal)
    panel(image, left, top, _STEP_WIDTH, height, (red, green, blue), 10)
    panel(image, left, top, _STEP_WIDTH, height - 10, metal, 10)
    write(image, str(entry.place), centre, top + height // 2 - 5, 40 + height // 3, INK)
    write(image, f"{entry.chips:,}", centre, top - 26, 28, metal, room=room)
    write(image, fitted(entry.name, 36, room), centre, top - 68, 36, WHITE, room=room)
    if entry.place == 1:
        place(image, crown(104), centre, top - 178)


def _draw_row(image: Image.Image, top: int, place_number: int, name: str, room: int) -> int:
    """Returns the height of the row's middle, for what goes on its right."""
    middle = top + (_ROW - 6) // 2
    panel(image, MARGIN, top, WIDTH - 2 * MARGIN, _ROW - 6, NIGHT)
    write(image, str(place_number), MARGIN + 30, middle, 26, MIST)
    write(image, fitted(name, 28, room), MARGIN + 62, middle, 28, WHITE, align="left", room=room)
    return middle


def _throw_confetti(image: Image.Image) -> None:
    """To the sides and above, where no name is written."""
    chance, sky = random.Random(21), image.crop((0, 0, WIDTH, HEADING + 70))
    with smoothly(sky) as pen:
        for _ in range(44):
            x, y = chance.uniform(24, WIDTH - 24), chance.uniform(HEADING, HEADING + 56)
            if abs(x - WIDTH / 2) > 70:
                end = (x + chance.uniform(-8, 8), y + chance.uniform(4, 9))
                pen.line(large(x, y, *end), chance.choice((GOLD, GOLD, WHITE, MINT, CORAL)), 14)
    image.paste(sky)
