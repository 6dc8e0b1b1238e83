"""The table as a picture. It is drawn for every press, so all that does not change is drawn once and kept."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from PIL import Image, ImageFilter

from bot.art._canvas import CRIMSON, GOLD, INK, MINT, MIST, NIGHT, WHITE, WIDTH, cloth, jpeg, large, place, smoothly
from bot.art._lettering import fitted, line, signed, write
from bot.art._pieces import INDEX, SHADOW, card_height, chip_stack, frame, playing_card, tag
from bot.art.scenes import Felt, Seat
from domain.table.round_view import HandView


class Scale(NamedTuple):
    """How large the seats are drawn, in pixels."""

    card: int
    text: int
    plate: int
    sag: int
    """How much higher the outermost seats are than the middle ones, along the table's curve."""

    @property
    def row(self) -> int:
        return card_height(self.card) + self.text + self.plate + 18


ROOMY, FULL, CROWDED = Scale(96, 32, 76, 34), Scale(64, 25, 56, 30), Scale(56, 25, 32, 0)
_COLUMNS, _MARGIN, _FIRST_ROW, _FOOT = 4, 6, 226, 6
_WAGER_TEXT, _WAGER_LINE = 22, 30
_DEALER_CARD, _DEALER_TOP = 88, 26
_ARC_RADIUS, _ARC_LOW = 900, 190
_SHINE = [(depth, round(34 * math.sin(depth / 60 * math.pi)) - 12) for depth in range(0, 90, 5)]
_PRINT, _SLATE = (226, 200, 122), (84, 96, 104)


def draw_felt(felt: Felt) -> bytes:
    """A JPEG. Each hand has a column to itself, so the picture grows taller as hands are split."""
    rows = _rows(felt.seats)
    columns = max((sum(map(_span, row)) for row in rows), default=1)
    scale = CROWDED if len(rows) > 3 else ROOMY if len(rows) <= 1 and columns < _COLUMNS else FULL
    row_height = scale.row + _WAGER_LINE * max((len(seat.other_wagers) for seat in felt.seats), default=0)
    image = _table(_FIRST_ROW + max(len(rows), 1) * row_height + _FOOT, felt.motto).copy()
    _draw_dealer(image, felt.dealer)
    column = (WIDTH - 2 * _MARGIN) // max(columns, 2)
    for number, row in enumerate(rows):
        left = (WIDTH - column * sum(map(_span, row))) // 2
        for seat in row:
            width = column * _span(seat)
            lift = round(scale.sag * ((left + width / 2) / (WIDTH / 2) - 1) ** 2)
            _draw_seat(image, seat, left, _FIRST_ROW + number * row_height - lift, width, scale)
            left += width
    return jpeg(image, 75)


def _span(seat: Seat) -> int:
    return len(seat.hands) or 1


def _rows(seats: Sequence[Seat]) -> list[list[Seat]]:
    """Seats in their order. Five or six hands go three to a row, which leaves each more room."""
    columns = 3 if sum(map(_span, seats)) in (5, 6) else _COLUMNS
    rows: list[list[Seat]] = []
    for seat in seats:
        if not rows or sum(map(_span, rows[-1])) + _span(seat) > columns:
            rows.append([])
        rows[-1].append(seat)
    return rows


def _draw_dealer(image: Image.Image, hand: HandView | None) -> None:
    if hand is None:
        return
    right = _draw_cards(image, hand, WIDTH // 2, _DEALER_TOP, _DEALER_CARD, 340, spread=1.06)
    if total := _total(hand, 32, 110, final=True):
        image.paste(total, (right + 10, _DEALER_TOP + 40), total)


def _draw_seat(image: Image.Image, seat: Seat, left: int, top: int, width: int, scale: Scale) -> None:
    column, tags_top = width // _span(seat), top + card_height(scale.card) - scale.text // 2
    for number, hand in enumerate(seat.hands):
        centre = left + number * column + column // 2
        if hand.active:
            glow = _glow(min(column, scale.card * (len(hand.cards) + 2) // 2), card_height(scale.card))
            image.paste((255, 226, 130), (centre - glow.width // 2, top - 20), glow)
        _draw_cards(image, hand, centre, top, scale.card, column - 8)
        tags = [_total(hand, scale.text, column // 2, final=not hand.active)]
        net = hand.net if len(seat.hands) > 1 or seat.other_wagers else seat.net
        if net is not None:
            tags.append(_result(net, scale.text, column - 4 - (tags[0].width if tags[0] else 0), hand.natural))
        elif len(seat.hands) == 1:
            tags.append(_bet(seat.bet, scale.text, column - 4 - (tags[0].width if tags[0] else 0)))
        _draw_row(image, [sprite for sprite in tags if sprite], centre, tags_top)
    if not seat.hands:
        _draw_betting_spot(image, seat.bet, left + width // 2, top, tags_top, column, scale)
    plate_top = tags_top + scale.text * 4 // 3 + 4
    _draw_plate(image, seat, left + 5, plate_top, width - 10, scale)
    for number, wager in enumerate(seat.other_wagers):
        words = tag(wager, _WAGER_TEXT, NIGHT, GOLD, width - 8)
        place(image, words, left + width // 2, plate_top + scale.plate + 2 + number * _WAGER_LINE)


def _draw_cards(
    image: Image.Image, hand: HandView, centre: int, top: int, widest: int, room: int, spread: float = 0.56
) -> int:
    """A long hand gets smaller cards, so that every rank still shows. Returns where the hand ends on the right."""
    covered = len(hand.cards) - 1
    width = min(widest, int(room / (1 + INDEX * covered)) // 4 * 4)
    step = min(int(width * spread), (room - width) // max(covered, 1))
    left = centre - (width + step * covered) // 2
    top += (card_height(widest) - card_height(width)) // 3
    for number, card in enumerate(hand.cards):
        sprite = playing_card(card, width)
        image.paste(sprite, (left + number * step - SHADOW, top - SHADOW), sprite)
    return left + covered * step + width


def _total(hand: HandView, size: int, room: int, *, final: bool) -> Image.Image | None:
    if hand.total is None:
        return None
    points = hand.total.points
    if hand.natural:
        return tag("★21", size, GOLD, INK, room)
    if points > 21:
        return tag(str(points), size, CRIMSON, WHITE, room)
    text = f"{points - 10}/{points}" if hand.total.soft and points < 21 and not final else str(points)
    return tag(text, size, WHITE, INK, room) if hand.active else tag(text, size, NIGHT, WHITE, room)


def _result(net: int, size: int, room: int, natural: bool) -> Image.Image:
    """A win is dark on light and a loss light on dark, so that they differ without colour too."""
    if net > 0:
        return tag(signed(net), size, GOLD if natural else MINT, INK, room)
    return tag(signed(net), size, CRIMSON if net else _SLATE, WHITE, room)


@lru_cache(maxsize=64)
def _bet(bet: int, size: int, room: int) -> Image.Image:
    chips = chip_stack(bet, size + 4, most=4)
    amount = tag(f"  {bet:,}", size - 3, NIGHT, GOLD, room - chips.width * 3 // 4)
    sprite = Image.new("RGBA", (chips.width * 3 // 4 + amount.width, size * 4 // 3))
    sprite.paste(amount, (chips.width * 3 // 4, 2))
    sprite.alpha_composite(chips, (0, max(sprite.height - chips.height, 0) // 2))
    return sprite


def _draw_row(image: Image.Image, sprites: Sequence[Image.Image], centre: int, top: int) -> None:
    left = centre - sum(sprite.width + 3 for sprite in sprites) // 2
    for sprite in sprites:
        image.paste(sprite, (left, top), sprite)
        left += sprite.width + 3


def _draw_betting_spot(
    image: Image.Image, bet: int, centre: int, top: int, tags_top: int, room: int, scale: Scale
) -> None:
    ring = _ring(card_height(scale.card))
    image.paste(_PRINT, (centre - ring.width // 2, top), ring)
    if bet:
        chips = chip_stack(bet, scale.card * 4 // 5)
        place(image, chips, centre, top + (ring.height - chips.height) // 2 - 4)
        place(image, tag(f"{bet:,}", scale.text, NIGHT, GOLD, room - 4), centre, tags_top)


def _draw_plate(image: Image.Image, seat: Seat, left: int, top: int, width: int, scale: Scale) -> None:
    """The name and the chips. A split seat's bet, or its result in all, goes here too."""
    details = [] if seat.chips is None else [f"{seat.chips:,}"]
    if len(seat.hands) > 1:
        details.insert(0, f"●{seat.bet:,}" if seat.net is None else signed(seat.net))
    centre, text = left + width // 2, " · ".join(details)
    width = width if scale is CROWDED else min(width, 240 + 80 * (_span(seat) - 1))
    ink = (70, 52, 8) if seat.active else MIST
    if text and scale is not CROWDED:
        place(image, _plate(seat.name, width, scale, seat.active, "above"), centre, top)
        write(image, text, centre, top + scale.plate * 73 // 100, scale.text - 4, ink, room=width - 16)
    elif text and width > WIDTH // 3:
        place(image, _plate(seat.name, width, scale, seat.active, "left"), centre, top)
        right, middle = centre + width // 2 - 12, top + scale.plate // 2
        write(image, text, right, middle, scale.text - 2, ink, align="right", room=width // 2 - 20)
    else:
        place(image, _plate(seat.name, width, scale, seat.active, "alone"), centre, top)


@lru_cache(maxsize=48)
def _plate(name: str, width: int, scale: Scale, active: bool, where: Literal["above", "left", "alone"]) -> Image.Image:
    """With only the name on it, which outlasts the numbers."""
    plate, ink = _blank_plate(width, scale.plate, active).copy(), INK if active else WHITE
    room = width // 2 - 8 if where == "left" else width - 16
    middle = scale.plate * 31 // 100 if where == "above" else scale.plate // 2
    name = fitted(name, scale.text, room)
    if where == "left":
        write(plate, name, 12, middle, scale.text, ink, align="left", room=room)
    else:
        write(plate, name, width // 2, middle, scale.text, ink, room=room)
    return plate


@lru_cache(maxsize=32)
def _blank_plate(width: int, height: int, active: bool) -> Image.Image:
    plate = Image.new("RGBA", (width, height))
    frame(plate, 0, 0, width, height, *((GOLD, WHITE) if active else (NIGHT, (58, 104, 82))))
    return plate


@cache
def _glow(width: int, height: int) -> Image.Image:
    mask = Image.new("L", (width + 20, height + 50))
    mask.paste(210, (20, 14, width, height + 28))
    return mask.filter(ImageFilter.GaussianBlur(7))


@cache
def _ring(size: int) -> Image.Image:
    mask = Image.new("L", (size, size))
    with smoothly(mask) as pen:
        pen.ellipse(large(0, 0, size - 1, size - 1), 24, 190, 8)
    return mask


@lru_cache(maxsize=4)
def _table(height: int, motto: str) -> Image.Image:
    """The empty table: cloth, printed arc, the dealer's chips, the shoe, and the padded rail."""
    image = cloth(height)
    marks = Image.new("L", (WIDTH, _FIRST_ROW))
    with smoothly(marks) as pen:
        for offset in (-21, 21):
            pen.circle(large(WIDTH / 2, _ARC_LOW - _ARC_RADIUS), large(_ARC_RADIUS + offset)[0], None, 150, 6)
    _write_along_arc(marks, motto)
    image.paste(_PRINT, (0, 0), marks)
    _draw_rail(image)
    for number, amount in enumerate((2_500, 125, 400, 4_000)):
        chips = chip_stack(amount, 44, most=5)
        place(image, chips, 44 + number % 2 * 48 + number // 2 * 18, 70 + number // 2 * 22 - chips.height)
    back = playing_card(None, 56).rotate(-68, Image.Resampling.BICUBIC, expand=True)
    for depth in range(6):
        place(image, back, WIDTH - 54 - depth * 3, 18 - depth * 2)
    return image


def _write_along_arc(mask: Image.Image, text: str) -> None:
    letters = [line(character, 24) for character in text]
    length = sum(letter.width for letter in letters)
    squeeze = min(1.14, (WIDTH - 50) / max(length, 1))
    along = -length * squeeze / 2
    for letter in letters:
        angle = (along + letter.width * squeeze / 2) / _ARC_RADIUS
        turned = letter.rotate(math.degrees(angle), Image.Resampling.BICUBIC, expand=True)
        x, y = WIDTH / 2 + _ARC_RADIUS * math.sin(angle), _ARC_LOW - _ARC_RADIUS * (1 - math.cos(angle))
        mask.paste(255, (round(x - turned.width / 2), round(y - turned.height / 2)), turned)
        along += letter.width * squeeze


def _draw_rail(image: Image.Image) -> None:
    """Rings around the same centre as the printed arc: a shadow, a brass trim, wood, and leather that catches light."""
    foot = image.crop((0, image.height - 150, WIDTH, image.height))
    leather = [(60 + depth, (46 + shine, 28 + shine * 2 // 3, 22 + shine // 2)) for depth, shine in _SHINE]
    with smoothly(foot) as pen:
        for start, colour in [(40, (4, 36, 25)), (44, (196, 158, 78)), (47, (104, 56, 28)), *leather]:
            radius = _ARC_RADIUS * 1.3 + 200
            centre = large(WIDTH / 2, 50 + start - _ARC_RADIUS * 1.3)
            pen.circle(centre, large(radius)[0], None, colour, round(large(200)[0]))
    image.paste(foot, (0, image.height - 150))
