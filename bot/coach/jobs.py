"""What the workers run. Each job imports what it needs, so that numpy and Pillow are loaded only once they are used."""

from collections.abc import Sequence

from domain.coach.verdicts import Decision, Played, Summary
from domain.game.hand import Move
from domain.game.round import Round
from domain.game.rules import Rules


def hint(round: Round) -> dict[Move, float]:
    from domain.coach.review import expected_chips

    return expected_chips(round, 0)


def house_edge(rules: Rules) -> float:
    from domain import odds

    return odds.house_edge(rules)


def strategy_chart(rules: Rules) -> bytes:
    from bot.art.strategy import draw_strategy
    from domain import odds

    chart = odds.strategy_chart(rules)
    return draw_strategy((chart.hard, chart.soft, chart.pairs))


def review(rounds: Sequence[Played]) -> list[list[Decision]]:
    from domain.coach.review import decisions

    return [decisions(played) for played in rounds]


def form(rounds: Sequence[Played]) -> Summary:
    from domain.coach.review import form

    return form(rounds)


def bankroll_chart(points: Sequence[tuple[float, int]]) -> bytes:
    from bot.art.bankroll import draw_bankroll

    return draw_bankroll(points)
