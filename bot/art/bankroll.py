"""A member's chips over time. It holds no words, so it suits every language."""

from collections.abc import Sequence
from datetime import datetime
from itertools import count
from typing import Literal
from zoneinfo import ZoneInfo

from PIL import Image

from bot.art._canvas import WIDTH, Colour, large, png, smoothly
from bot.art._lettering import line, write

# The picture brings its own background, so it reads alike on either theme.
BACKGROUND, GRID, TEXT, UP, DOWN = (30, 31, 34), (63, 65, 71), (219, 222, 225), (76, 208, 141), (255, 123, 114)
_HEIGHT, _MARGIN, _TEXT_SIZE, _MOST_STEPS = 460, 20, 22, 4


def draw_bankroll(points: Sequence[tuple[float, int]], zone: str = "UTC") -> bytes:
    """Draw (unix time, chips), oldest first. Play comes in bursts, so points are spaced evenly and not by time."""
    return png(bankroll_image(points, WIDTH, _HEIGHT, BACKGROUND, zone))


def bankroll_image(
    points: Sequence[tuple[float, int]], width: int, height: int, background: Colour, zone: str
) -> Image.Image:
    if not points:
        raise ValueError("A bankroll needs at least one point.")
    times, chips = zip(*points, strict=True)
    ticks = _ticks(min(chips), max(chips))
    left = line(f"{ticks[-1]:,}", _TEXT_SIZE).width + _MARGIN + 12
    right, top, bottom = width - _MARGIN - 6, _MARGIN + 8, height - _MARGIN - 62

    def y(amount: int) -> float:
        return bottom - (bottom - top) * (amount - ticks[0]) / (ticks[-1] - ticks[0])

    last = len(chips) - 1
    xs = [left + (right - left) * number / last for number in range(len(chips))] if last else [(left + right) / 2]
    path = large(*(length for x, amount in zip(xs, chips, strict=True) for length in (x, y(amount))))
    colour = UP if chips[-1] >= chips[0] else DOWN
    image = Image.new("RGB", (width, height), background)
    with smoothly(image) as pen:
        shade = tuple((ink + 5 * ground) // 6 for ink, ground in zip(colour, background, strict=True))
        pen.polygon([*path, *large(xs[-1], bottom, xs[0], bottom)], shade)
        for tick in ticks:
            pen.line(large(left, y(tick), right, y(tick)), GRID, 4)
        pen.line(path, colour, 11, joint="curve")
        pen.circle(path[-2:], 20, colour)
    for tick in ticks:
        write(image, f"{tick:,}", left - 12, round(y(tick)), _TEXT_SIZE, TEXT, align="right")
    labels: dict[int, Literal["left", "centre", "right"]] = {0: "left", last: "right"} if last else {0: "centre"}
    if last >= 10:  # of a few points, none may be central
        labels[last // 2] = "centre"
    for number, align in labels.items():
        moment = datetime.fromtimestamp(times[number], ZoneInfo(zone))
        for text, below in ((f"{moment:%Y-%m-%d}", 26), (f"{moment:%H:%M}", 52)):
            write(image, text, round(xs[number]), bottom + below, _TEXT_SIZE, TEXT, align=align)
    return image


def _ticks(low: int, high: int) -> range:
    """Round numbers from `low` or less to `high` or more. They are written in full, since K and M are English."""
    if low == high:
        low, high = max(0, low - max(2, low // 10)), high + max(2, high // 10)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if -(-high // step) - low // step <= _MOST_STEPS)
    return range(low // step * step, high + step, step)
