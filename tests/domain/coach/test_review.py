"""The coach's verdict on rounds already played."""

import pytest

from domain.coach.review import decisions, form
from domain.coach.verdicts import Habit, Played, Situation
from domain.fairness.records import RoundRecord
from domain.fairness.replay import Script, ScriptedSeat, replay
from domain.game.hand import Hand, Move
from domain.game.rules import PRESETS
from domain.odds import house_edge, move_values

VEGAS = PRESETS["vegas"]


def played(cards, *moves, bet=100, insure=False, preset="vegas"):
    round = replay(Script(cards, (ScriptedSeat(bet, moves=moves, insure=insure),), {"preset": preset}))
    return Played(0, round.rules, RoundRecord.of(1, round), box=0)


def test_the_best_move_costs_nothing_even_when_it_loses():
    [decision] = decisions(played("5S 6D 6S TD 2S 5H", "double"))
    assert (decision.habit.best, decision.cost) == (Move.DOUBLE, 0)


def test_a_mistake_costs_its_expected_chips_even_when_it_wins():
    [decision] = decisions(played("5S 6D 6S TD KH", "stand", bet=200))
    values = move_values(VEGAS, Hand(("5S", "6S")), "6D")
    assert decision.habit == Habit(Situation(11, soft=False, pair=None, upcard=6), Move.STAND, Move.DOUBLE)
    assert decision.cost == pytest.approx(200 * (values[Move.DOUBLE] - values[Move.STAND]))


def test_insurance_costs_what_the_tens_left_in_the_shoe_say():
    [decision] = decisions(played("9S AD 8S KD", insure=True))
    assert decision.habit == Habit(None, Move.INSURE, Move.DECLINE)
    assert decision.cost == pytest.approx(50 * (1 - 3 * 96 / 309))


def test_a_pair_is_named_only_where_splitting_is_the_question():
    verdicts = decisions(played("TS 6D KS TD QS 9S KH", "split", "stand", "stand"))
    assert [(one.habit.situation.pair, one.habit.best) for one in verdicts] == [
        (10, Move.STAND),
        (None, Move.STAND),
        (None, Move.STAND),
    ]


def test_only_the_members_own_decisions_are_judged():
    seats = (ScriptedSeat(100, moves=("stand",)), ScriptedSeat(100, moves=("stand",)))
    record = RoundRecord.of(1, replay(Script("5S TS 6D 6S TH TD KH", seats)))
    assert [decision.cost for decision in decisions(Played(0, VEGAS, record, box=1))] == [0]


def test_a_hand_that_no_fresh_shoe_could_deal_is_passed_over():
    round = played("2S 2D 2H TD 2C 2S 9H", "hit", "hit", "stand", preset="classic")
    assert [decision.habit.made for decision in decisions(round)] == [Move.HIT, Move.HIT]


def test_the_net_is_luck_less_the_edge_and_the_mistakes():
    timid = played("5S 6D 6S TD KH", "stand")
    insured = played("9S AD 8S KD", insure=True)
    sound = played("TS 6D TH TD 5H", "stand", bet=300)
    [timid_cost], [insured_cost] = ([one.cost for one in decisions(round)] for round in (timid, insured))

    verdict = form([insured, timid, insured, insured, sound, timid])

    assert (verdict.rounds, verdict.decisions, verdict.mistakes, verdict.net) == (6, 6, 5, -100)
    assert verdict.luck == pytest.approx(-100 + 8 * house_edge(VEGAS) + 2 * timid_cost + 3 * insured_cost)
    assert (verdict.habit.made, verdict.habit_times) == (Move.STAND, 2), "the costliest habit, not the commonest"
    assert verdict.habit_cost == pytest.approx(2 * timid_cost)


def test_no_rounds_give_an_empty_verdict():
    verdict = form([])
    assert (verdict.rounds, verdict.habit, verdict.luck) == (0, None, 0)
