"""Exact odds for any rules: what each move is worth, the house edge and the strategy chart.

The coach knows a hand's own cards, the up card and, after a split, the other cards of the pair. It takes the rest of
the shoe to be fresh. This is the strategy that analysers call CDP: composition-dependent, counting the pair cards.
"""

from domain.odds.chart import Chart, ChartRow, strategy_chart
from domain.odds.edge import house_edge
from domain.odds.moves import insurance_value, move_values

__all__ = ["Chart", "ChartRow", "house_edge", "insurance_value", "move_values", "strategy_chart"]
