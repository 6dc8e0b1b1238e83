"""What a member can show to the channel: a round that they played, and their statistics. Both are JPEGs."""

from collections.abc import Sequence

from bot.art._canvas import MIST, NIGHT, WHITE, WIDTH, jpeg, panel, rounded
from bot.art._lettering import write
from bot.art._poster import HEADING, MARGIN, poster
from bot.art.bankroll import bankroll_image
from bot.art.felt import draw_felt
from bot.art.scenes import Felt, Seat
from domain.table.round_view import HandView

_COLUMNS, _TILE, _GAP, _CHART = 3, 104, 10, 300


def draw_round(caption: str, dealer: HandView, seat: Seat) -> bytes:
    """The caption is printed on the felt, and has room for about 45 letters."""
    return draw_felt(Felt(caption, dealer, (seat,)))


def draw_stats(
    title: str,
    subtitle: str,
    figures: Sequence[tuple[str, str]],
    bankroll: Sequence[tuple[float, int]],
    zone: str = "UTC",
) -> bytes:
    """`figures` are labels and values, three to a row. The bankroll's chart is left out if it has no points."""
    inside = WIDTH - 2 * MARGIN
    chart_top = HEADING + -(-len(figures) // _COLUMNS) * (_TILE + _GAP)
    image = poster(title, subtitle, chart_top + (_CHART if bankroll else -_GAP) + MARGIN)
    width = (inside + _GAP) // _COLUMNS - _GAP
    for number, (label, value) in enumerate(figures):
        row, column = divmod(number, _COLUMNS)
        left, top = MARGIN + column * (width + _GAP), HEADING + row * (_TILE + _GAP)
        panel(image, left, top, width, _TILE, NIGHT)
        write(image, value, left + width // 2, top + 38, 40, WHITE, room=width - 20)
        write(image, label, left + width // 2, top + 80, 23, MIST, room=width - 20)
    if bankroll:
        chart = bankroll_image(bankroll, inside, _CHART, NIGHT, zone)
        image.paste(chart, (MARGIN, chart_top), rounded(inside, _CHART, 14))
    return jpeg(image)
