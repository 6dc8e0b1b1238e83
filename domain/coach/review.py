"""The coach's verdict on rounds already played: which moves it would have made otherwise, and what they cost."""

from collections import Counter
from collections.abc import Iterator, Sequence

from domain.coach.verdicts import Decision, Habit, Played, Situation, Summary
from domain.game.cards import value
from domain.game.hand import INSURANCE_MOVES, Move
from domain.game.round import Round, Stage
from domain.odds import house_edge, insurance_value, move_values
from domain.refusal import Refusal

# Closer than this, in chips for each chip bet, two moves are equally good.
_TIE = 1e-9


def expected_chips(round: Round, index: int) -> dict[Move, float]:
    """What each legal move of a box is worth. Only its hand, the up card and a fresh shoe are taken into account."""
    box = round.boxes[index]
    hand = box.hands[box.active or 0]
    if round.stage is Stage.INSURANCE:
        return {Move.INSURE: insurance_value(round.rules, hand) * round.price(index, Move.INSURE), Move.DECLINE: 0.0}
    values = move_values(round.rules, hand, round.dealer[0], len(box.hands))
    return {move: worth * box.bet for move, worth in values.items()}


def decisions(played: Played) -> list[Decision]:
    return list(_decisions(played))


def form(rounds: Sequence[Played]) -> Summary:
    made = [decision for played in rounds for decision in _decisions(played)]
    mistakes = [decision for decision in made if decision.cost]
    costs: dict[Habit, float] = {}
    for mistake in mistakes:
        costs[mistake.habit] = costs.get(mistake.habit, 0) + mistake.cost
    worst = max(costs, key=costs.__getitem__, default=None)
    edge = sum(played.record.bets[played.box] * house_edge(played.rules) / 100 for played in rounds)
    return Summary(
        rounds=len(rounds),
        decisions=len(made),
        mistakes=len(mistakes),
        net=sum(played.record.nets[played.box] for played in rounds),
        edge_cost=edge,
        mistakes_cost=sum(costs.values()),
        habit=worst,
        habit_times=Counter(mistake.habit for mistake in mistakes)[worst] if worst else 0,
        habit_cost=costs[worst] if worst else 0,
    )


def _decisions(played: Played) -> Iterator[Decision]:
    for round, (index, move) in zip(played.record.steps(played.rules), played.record.moves, strict=False):
        if index != played.box:
            continue
        try:
            chips = expected_chips(round, index)
        except Refusal:
            continue  # a hand from a refilled shoe, which no fresh shoe could give
        box = round.boxes[index]
        best = max(chips, key=chips.__getitem__)
        if chips[best] - chips[move] < _TIE * box.bet:
            best = move
        hand = box.hands[box.active or 0]
        if move in INSURANCE_MOVES:
            situation = None
        else:
            pair = value(hand.cards[0]) if Move.SPLIT in (move, best) else None
            situation = Situation(hand.total.points, hand.total.soft, pair, value(round.dealer[0]))
        yield Decision(Habit(situation, move, best), chips[best] - chips[move])
