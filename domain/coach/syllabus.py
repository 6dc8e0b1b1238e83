"""What there is to teach under a set of rules: its charts, and every two-card hand with its figures."""

from collections import defaultdict
from itertools import chain

import numpy as np

from domain.coach.questions import BET, Question, Syllabus
from domain.coach.strategy import Cell, Chart, Strategy
from domain.game.cards import total, value
from domain.game.hand import has_free_hands, is_free
from domain.game.rules import Rules
from domain.odds import house_edge, strategy_chart
from domain.odds.dealer import chance_of_natural, endings
from domain.odds.deals import Deal, deals, free_hand_deals
from domain.odds.shoe import VALUES, card_worth, chance_of, fresh_shoe, without
from domain.odds.standing import beaten_and_pushed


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
                questions[cell].append(_question(rules, deal, cell))
    return dict(questions)


def _question(rules: Rules, deal: Deal, cell: Cell) -> Question:
    hand, upcard, points = deal.hand, deal.upcard, deal.hand.total.points
    other_half_of_the_pair = hand.cards[:1] if hand.split else ()
    shoe = without(fresh_shoe(rules.decks), [upcard, *map(value, hand.cards + other_half_of_the_pair)])
    after_a_card = [(total((*hand.cards, card_worth(card))).points, chance_of(shoe, card)) for card in VALUES]
    beaten, pushed = beaten_and_pushed(shoe, np.array([points]), endings(upcard, rules.hit_soft_17, rules.push_22))
    ranked = sorted(deal.values, key=lambda move: -deal.values[move])
    return Question(
        cell,
        hand.cards,
        card_worth(upcard),
        chips={move: round(deal.values[move] * BET) for move in ranked},
        free_moves=tuple(move for move in ranked if is_free(rules, hand, move)),
        bust_risk=sum(chance for then, chance in after_a_card if then > 21),
        improves=sum(chance for then, chance in after_a_card if points < then <= 21),
        stand_wins=(1 - chance_of_natural(shoe, upcard) - beaten.item() - pushed.item()) / deal.played,
    )
