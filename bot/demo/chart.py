"""Looking a hand up in the strategy chart."""

from collections.abc import Collection

from domain.game.cards import Card, value
from domain.game.hand import Hand, Move
from domain.odds.chart import Chart

_MOVES = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}


def chart_move(chart: Chart, hand: Hand, upcard: Card, allowed: Collection[Move]) -> Move:
    points, soft = hand.total.points, hand.total.soft
    rows = []
    if Move.SPLIT in allowed:
        half = "A" if value(hand.cards[0]) == 1 else value(hand.cards[0])
        rows.append(dict(chart.pairs).get(f"{half},{half}", ("S",) * 10))  # a free hand's chart has no 10,10
    if soft:
        rows.append(dict(chart.soft).get(f"A,{points - 11}", ("H",) * 10))  # the chart has no soft 12 but two aces
    else:
        rows.append(
            next((cells for label, cells in reversed(chart.hard) if _lowest(label) <= points), chart.hard[0][1])
        )
    column = (value(upcard) - 2) % 10  # the ace comes last
    wanted = (_MOVES[letter.upper()] for cells in rows for letter in cells[column])
    return next((move for move in wanted if move in allowed), Move.STAND)


def _lowest(label: str) -> int:
    """Of a row such as `5-8`, `16` or `18+`."""
    return int(label.partition("-")[0].rstrip("+"))
