"""The coach's verdict on rounds already played: which moves it would have made otherwise, and what they cost."""

from collections.abc import Iterator

from domain.coach.strategy import Strategy
from domain.coach.verdicts import Decision, Habit, Played, Review, Situation
from domain.game.cards import value
from domain.game.hand import INSURANCE_MOVES, Move
from domain.game.round import Round, Stage
from domain.odds import insurance_value, move_values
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


def review(played: Played, strategy: Strategy) -> Review:
    """A backer decides nothing, so there is nothing of theirs to judge."""
    if played.backing:
        return Review(played, [], 0)
    return Review(played, list(_decisions(played, strategy)), played.bet * strategy.house_edge / 100)


def _decisions(played: Played, strategy: Strategy) -> Iterator[Decision]:
    """The player's own choices, each judged among the moves that they could pay for."""
    record = played.record
    for place, (round, (index, move)) in enumerate(zip(record.steps(played.rules), record.moves, strict=False)):
        if index != played.box or place in record.by_clock:
            continue
        try:
            chips = expected_chips(round, index)
        except Refusal:
            continue  # a hand from a refilled shoe, which no fresh shoe could give
        if place in record.short:
            chips = {open: worth for open, worth in chips.items() if open is move or not round.price(index, open)}
        if len(chips) > 1:
            yield _judge(round, index, move, chips, strategy)


def _judge(round: Round, index: int, move: Move, chips: dict[Move, float], strategy: Strategy) -> Decision:
    box, upcard = round.boxes[index], round.dealer[0]
    best = max(chips, key=chips.__getitem__)
    if chips[best] - chips[move] < _TIE * box.bet:
        best = move
    cost = chips[best] - chips[move]
    if move in INSURANCE_MOVES:
        return Decision(Habit(None, move, best), cost)
    hand = box.hands[box.active or 0]
    pair = value(hand.cards[0]) if Move.SPLIT in (move, best) else None
    situation = Situation(hand.total.points, hand.total.soft, pair, value(upcard), hand.free)
    cell, advised = strategy.look_up(hand, upcard, chips) or (None, None)
    return Decision(Habit(situation, move, best), cost, cell, by_the_chart=move is advised)
