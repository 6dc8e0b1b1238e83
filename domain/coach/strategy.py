"""The strategy charts of one set of rules, read as a player reads them."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from domain.game.cards import Card, value
from domain.game.hand import Hand, Move

Rows = Sequence[tuple[str, Sequence[str]]]
"""Each row's label, and what it says against 2 to 10 and then the ace."""

_TWO_TO_ACE = (*range(2, 11), 1)
_MOVES = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}


class Cell(NamedTuple):
    """One square of a chart. Rules whose charts agree on a square share its cell."""

    row: str
    upcard: int
    play: str
    """What the chart says, such as `H` or `Ds`."""
    free: bool = False
    """Whether it is on the chart for a free hand."""

    @property
    def column(self) -> str:
        return column_of(self.upcard)

    @property
    def key(self) -> str:
        return f"{self.row} v {self.column} {self.play}" + (" free" if self.free else "")


class Chart(NamedTuple):
    hard: Rows
    soft: Rows
    pairs: Rows


class Strategy(Struct, frozen=True):
    house_edge: float
    """In percent, for a player who makes no mistake."""
    paid: Chart
    free: Chart | None
    """For the second hand of a free split, under rules that have them."""

    def chart(self, free: bool) -> Chart:
        return self.free if free and self.free else self.paid

    def look_up(self, hand: Hand, upcard: Card, moves: Collection[Move]) -> tuple[Cell, Move] | None:
        """The cell for a hand, and its advice among these moves. None if the chart has none to give."""
        for label, plays in _rows(self.chart(hand.free), hand):
            cell = Cell(label, value(upcard), plays[_TWO_TO_ACE.index(value(upcard))], hand.free)
            for letter in cell.play.upper():
                if _MOVES[letter] in moves:
                    return cell, _MOVES[letter]
        return None


def column_of(card_value: int) -> str:
    """As a chart writes a card."""
    return "A" if card_value == 1 else str(card_value)


def _rows(chart: Chart, hand: Hand) -> Iterator[tuple[str, Sequence[str]]]:
    """A pair's own row comes first. Its total's row is for when it cannot be split."""
    first, (points, soft) = value(hand.cards[0]), hand.total
    if len(hand.cards) == 2 and first == value(hand.cards[1]):
        yield from (row for row in chart.pairs if row[0] == f"{column_of(first)},{column_of(first)}")
    if soft:
        yield from (row for row in chart.soft if row[0] == f"A,{points - 11}")
    else:
        # A label is `12`, `5-8` or `18+`. The first row also serves for the 4 of two twos.
        reached = [row for row in chart.hard if int(row[0].rstrip("+").partition("-")[0]) <= points]
        yield reached[-1] if reached else chart.hard[0]
