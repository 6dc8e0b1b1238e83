"""What the workers run. Each job imports what it needs, so that numpy and Pillow are loaded only once they are used."""

from collections.abc import Mapping, Sequence

from bot.art.scenes import Seat
from domain.coach.practice import Level
from domain.coach.questions import Syllabus
from domain.coach.strategy import Cell, Chart, Strategy
from domain.coach.verdicts import Played, Review
from domain.game.hand import Move
from domain.game.round import Round
from domain.game.rules import Rules
from domain.game.wagers import WagerKind
from domain.table.round_view import HandView

Bankroll = Sequence[tuple[float, int]]

_COLOURS = {None: 0, Level.MISSED: 1, Level.SHAKY: 2, Level.LEARNT: 2, Level.KNOWN: 3}


def hint(round: Round) -> dict[Move, float]:
    from domain.coach.review import expected_chips

    return expected_chips(round, 0)


def review(rounds: Sequence[Played], strategies: Mapping[Rules, Strategy]) -> list[Review]:
    from domain.coach.review import review

    return [review(played, strategies[played.rules]) for played in rounds]


def house_edge(rules: Rules) -> float:
    from domain.odds import house_edge

    return house_edge(rules)


def side_bet_edges(rules: Rules) -> dict[WagerKind, float]:
    from domain.odds.side_bets import side_bet_edges

    return side_bet_edges(rules)


def strategy(rules: Rules) -> Strategy:
    from domain.coach.syllabus import strategy_of

    return strategy_of(rules)


def syllabus(rules: Rules, strategy: Strategy) -> Syllabus:
    from domain.coach.syllabus import syllabus_of

    return syllabus_of(rules, strategy)


def strategy_chart(chart: Chart) -> bytes:
    from bot.art.strategy import draw_strategy

    return draw_strategy(chart)


def progress_chart(chart: Chart, levels: Mapping[Cell, Level | None]) -> bytes:
    from bot.art.strategy import draw_strategy

    return draw_strategy(chart, {(cell.row, cell.column): _COLOURS[level] for cell, level in levels.items()})


def bankroll_chart(points: Bankroll) -> bytes:
    from bot.art.bankroll import draw_bankroll

    return draw_bankroll(points)


def round_picture(caption: str, dealer: HandView, seat: Seat) -> bytes:
    from bot.art.shared import draw_round

    return draw_round(caption, dealer, seat)


def stats_picture(title: str, subtitle: str, figures: Sequence[tuple[str, str]], points: Bankroll) -> bytes:
    from bot.art.shared import draw_stats

    return draw_stats(title, subtitle, figures, points)
