"""The coach's work with the exact odds: judging rounds already played, and finding what there is to teach."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain

import numpy as np

from domain.coach.questions import BET, Question, Syllabus
from domain.coach.strategy import Cell, Chart, Strategy
from domain.coach.verdicts import Decision, Habit, Played, Review, Situation
from domain.game.cards import total, value
from domain.game.hand import INSURANCE_MOVES, Hand, Move, has_free_hands, is_free
from domain.game.round import Game, Round, Stage
from domain.game.rules import Rules
from domain.odds import house_edge, insurance_value, move_values, strategy_chart
from domain.odds.dealer import chance_of_natural, endings
from domain.odds.deals import deals, free_hand_deals
from domain.odds.shoe import VALUES, card_worth, chance_of, fresh_shoe, without
from domain.odds.standing import beaten_and_pushed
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


def question_for(round: Round, chips: Mapping[Move, float]) -> Question | None:
    """A round's one hand as practice would ask it, so that a hint can give the same reason. None for insurance."""
    if round.stage is Stage.INSURANCE or len(chips) < 2:
        return None
    hand, upcard, bet = round.hand(0), value(round.dealer[0]), round.boxes[0].bet
    values = {move: worth / bet for move, worth in chips.items()}
    return _question(round.rules, hand, upcard, values, Cell("", upcard, "", hand.free), bet)


def review(played: Played, strategy: Strategy) -> Review:
    """A backer decides nothing, and there is no chart for play between members."""
    if played.backing or played.record.game is not Game.HOUSE:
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


def strategy_of(rules: Rules) -> Strategy:
    def chart(free_hand: bool) -> Chart:
        found = strategy_chart(rules, free_hand)
        return Chart(found.hard, found.soft, found.pairs)

    return Strategy(house_edge(rules), chart(False), chart(True) if has_free_hands(rules) else None)


def syllabus_of(rules: Rules, strategy: Strategy) -> Syllabus:
    """A hand whose exact cards overrule the chart is left out, so that nobody is marked wrong for knowing the chart."""
    questions: dict[Cell, list[Question]] = defaultdict(list)
    for deal in chain(deals(rules), free_hand_deals(rules) if strategy.free else ()):
        if len(deal.values) > 1 and (found := strategy.look_up(deal.hand, card_worth(deal.upcard), deal.values)):
            cell, advised = found
            if deal.values[advised] == max(deal.values.values()):
                questions[cell].append(_question(rules, deal.hand, deal.upcard, deal.values, cell, BET))
    return dict(questions)


def _question(rules: Rules, hand: Hand, upcard: int, values: Mapping[Move, float], cell: Cell, bet: int) -> Question:
    points = hand.total.points
    other_half_of_the_pair = hand.cards[:1] if hand.split else ()
    shoe = without(fresh_shoe(rules.decks), [upcard, *map(value, hand.cards + other_half_of_the_pair)])
    after_a_card = [(total((*hand.cards, card_worth(card))).points, chance_of(shoe, card)) for card in VALUES]
    beaten, pushed = beaten_and_pushed(shoe, np.array([points]), endings(upcard, rules.hit_soft_17, rules.push_22))
    played = 1 - chance_of_natural(shoe, upcard) if rules.hole_card == "peek" else 1
    ranked = sorted(values, key=lambda move: -values[move])
    return Question(
        cell,
        hand.cards,
        card_worth(upcard),
        chips={move: round(values[move] * bet) for move in ranked},
        free_moves=tuple(move for move in ranked if is_free(rules, hand, move)),
        bust_risk=sum(chance for then, chance in after_a_card if then > 21),
        improves=sum(chance for then, chance in after_a_card if points < then <= 21),
        stand_wins=(1 - chance_of_natural(shoe, upcard) - beaten.item() - pushed.item()) / played,
    )
