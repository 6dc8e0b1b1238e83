"""The strategy chart: the best first move for each total and pair, against each up card."""

from collections import defaultdict
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from domain.game.hand import Move, has_free_hands
from domain.game.rules import Rules
from domain.odds.deals import Deal, deals, free_hand_deals
from domain.odds.moves import essentials
from domain.odds.shoe import ACE, TEN
from domain.refusal import Refusal

ChartRow = tuple[str, tuple[str, ...]]
"""A label such as `16`, `A,7` or `8,8`, and a cell for each up card from 2 to 10 and then the ace."""

_TWO_TO_ACE = (*range(2, 11), ACE)
_LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}


class Chart(Struct, frozen=True):
    """A cell is `H`it, `S`tand, s`P`lit, `D`ouble or su`R`render.

    The last two are followed by what to do when they are not on offer: `Dh`, `Ds`, `Rh`, `Rs`, `Rp`.
    """

    hard: tuple[ChartRow, ...]
    soft: tuple[ChartRow, ...]
    pairs: tuple[ChartRow, ...]


def strategy_chart(rules: Rules, free_hand: bool = False) -> Chart:
    """Pairs have rows of their own even where they cannot be split, and so have no say in the rows of totals.

    With `free_hand` it is the chart for the second hand of a free split. Raises Refusal if the rules have none.
    """
    if free_hand and not has_free_hands(rules):
        raise Refusal("These rules have no free splits, so there is no free hand to chart.")
    return _strategy_chart(essentials(rules), free_hand)


@lru_cache(maxsize=16)
def _strategy_chart(rules: Rules, free_hand: bool) -> Chart:
    by_cell = defaultdict(list)
    for deal in free_hand_deals(rules) if free_hand else deals(rules):
        by_cell[_label(deal), deal.upcard].append(deal)

    def row(label: str) -> ChartRow:
        return label, tuple(_cell(by_cell[label, upcard]) for upcard in _TWO_TO_ACE)

    lowest = _merged([row(str(points)) for points in range(5, 9)])
    return Chart(
        hard=(*lowest, *(row(str(points)) for points in range(9, 18)), row("18+")),
        soft=tuple(row(_name(ACE, card)) for card in range(2, 10)),
        pairs=tuple(row(_name(card, card)) for card in _TWO_TO_ACE if not (free_hand and card == TEN)),
    )


def _name(*cards: int) -> str:
    return ",".join("A" if card == ACE else str(card) for card in cards)


def _label(deal: Deal) -> str:
    low, high = deal.cards
    if low in (ACE, high):
        return _name(low, high)
    return str(low + high) if low + high < 18 else "18+"


def _cell(alike: list[Deal]) -> str:
    worth = {move: sum(deal.chance * deal.played * deal.values[move] for deal in alike) for move in alike[0].values}
    ranked = sorted(worth, key=lambda move: -worth[move])
    best = ranked[0]
    if best not in (Move.DOUBLE, Move.SURRENDER):
        return _LETTERS[best]
    instead = (Move.HIT, Move.STAND) if best is Move.DOUBLE else (Move.HIT, Move.STAND, Move.SPLIT)
    return _LETTERS[best] + next(_LETTERS[move].lower() for move in ranked if move in instead)


def _merged(rows: list[ChartRow]) -> list[ChartRow]:
    """Neighbours that read the same become one row, such as `5-8`."""
    merged = []
    for cells, run in groupby(rows, key=lambda row: row[1]):
        first, *others = (label for label, _ in run)
        merged.append((f"{first}-{others[-1]}" if others else first, cells))
    return merged
