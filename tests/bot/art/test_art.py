import subprocess
import sys
from io import BytesIO
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageChops, ImageColor, ImageStat

from bot.art import bankroll, strategy
from bot.art.bankroll import draw_bankroll
from bot.art.cards import draw_back, draw_face
from bot.art.strategy import draw_strategy
from domain.game.cards import DECK

MOVES = ("H", "S", "P", "Dh", "Ds", "Rh", "Rs", "Rp")


def read(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def difference(one, other):
    """In grey levels, at the pixel where they differ most."""
    return ImageChops.difference(one.convert("L"), other.convert("L")).getextrema()[1]


def history(chips):
    return [(1_770_000_000 + 600 * n, amount) for n, amount in enumerate(chips)]


@pytest.fixture(scope="module")
def emojis():
    return {card: draw_face(card) for card in DECK} | {"back": draw_back()}


def test_cards_are_valid_emojis_that_fill_their_square(emojis):
    for png in emojis.values():
        image = read(png)
        assert image.size == (128, 128)
        assert len(png) <= 256 * 1024
        left, top, right, bottom = image.getchannel("A").getbbox()
        assert right - left >= 96
        assert bottom - top >= 124
        assert image.getpixel((left, top))[3] == 0  # a rounded corner


def test_all_cards_differ_at_22_pixels_without_colour(emojis):
    small = {name: read(png).resize((22, 22)) for name, png in emojis.items()}
    assert [(a, b) for a, b in combinations(small, 2) if difference(small[a], small[b]) < 64] == []


def test_only_hearts_and_diamonds_are_red(emojis):
    for card in DECK:
        red, green, _ = ImageStat.Stat(read(emojis[card]).convert("RGB")).mean
        assert (red > green + 10) == (card[1] in "HD"), card


def test_cards_and_chart_load_pillow_only_when_asked_and_need_no_working_folder(tmp_path):
    script = """
import sys, bot.art.scenes
assert "PIL" not in sys.modules
import bot.art.cards, bot.art.strategy
bot.art.cards.draw_face("AS")
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 0


def test_every_move_looks_different_on_a_phone_without_colour():
    charts = [read(draw_strategy([[("16", [move] * 10)]])).reduce(2) for move in MOVES]
    assert charts[0].width == 360
    assert min(difference(a, b) for a, b in combinations(charts, 2)) >= 64


def test_fills_differ_in_lightness_and_ink_stands_out_on_each():
    greys = [[ImageColor.getcolor(colour, "L") for colour in style] for style in strategy.STYLES.values()]
    assert min(b - a for a, b in pairwise(sorted(fill for fill, _ in greys))) >= 30
    assert min(abs(fill - ink) for fill, ink in greys) >= 100


def test_the_last_row_of_a_full_chart_is_inside_the_picture():
    row = ("10,10", ["H"] * 10)
    sections = [[row] * 11, [row] * 8, [row] * 9]
    one, other = (read(draw_strategy([*sections[:2], [*sections[2], ("A,A", [move] * 10)]])) for move in "HP")
    _, top, _, bottom = ImageChops.difference(one, other).getbbox()
    assert one.height - 2 * strategy.ROW_HEIGHT < top < bottom < one.height


def test_levels_colour_their_own_cells_and_differ_in_lightness():
    rows = [[("16", ["H"] * 10), ("17", ["S"] * 10)]]
    unmet, *met = (read(draw_strategy(rows, {("17", "A"): level})) for level in range(len(strategy.LEVELS)))
    for chart in met:
        left, top, _, _ = ImageChops.difference(unmet, chart).getbbox()
        assert left > chart.width - strategy.MARGIN - strategy.CELL_WIDTH
        assert top > strategy.MARGIN + 2 * strategy.ROW_HEIGHT
    greys = sorted(ImageColor.getcolor(fill, "L") for fill, _ in strategy.LEVELS)
    assert min(b - a for a, b in pairwise(greys)) >= 20


def test_a_row_without_ten_moves_is_refused():
    with pytest.raises(ValueError, match="shorter"):
        draw_strategy([[("16", ["H"] * 9)]])


@pytest.mark.parametrize(
    ("chips", "colour"),
    [
        ([1000], bankroll.UP),
        ([0, 0, 0], bankroll.UP),
        ([10**13, 0], bankroll.DOWN),
        ([10**13, 10**13 - 1], bankroll.DOWN),
        ([n * n % 997 for n in range(500)], bankroll.UP),
    ],
    ids=["one point", "flat at zero", "widest", "nearly flat and huge", "longest"],
)
def test_a_bankroll_shows_its_line_and_nothing_is_cut_off(chips, colour):
    image = read(draw_bankroll(history(chips))).convert("RGB")
    assert colour in {rgb for _, rgb in image.getcolors(1 << 16)}
    left, top, right, bottom = ImageChops.difference(image, Image.new("RGB", image.size, bankroll.BACKGROUND)).getbbox()
    assert 0 < left < right < image.width
    assert 0 < top < bottom < image.height


def test_a_bankroll_spaces_its_points_evenly_whatever_their_times():
    assert draw_bankroll([(0, 5), (1, 9), (10**6, 7)]) == draw_bankroll([(0, 5), (10**6 - 1, 9), (10**6, 7)])


def test_an_empty_bankroll_is_refused():
    with pytest.raises(ValueError, match="at least one point"):
        draw_bankroll([])
