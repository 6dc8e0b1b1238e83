"""The coach's verdict on rounds already played."""

import pytest

from domain.coach.analysis import review
from domain.coach.verdicts import Habit, Played, Situation, sum_up
from domain.fairness.records import RoundRecord
from domain.fairness.replay import Script, ScriptedSeat, replay
from domain.game.hand import Hand, Move
from domain.game.rules import PRESETS
from domain.odds import house_edge, move_values
from tests.domain.coach.lessons import played, strategy

VEGAS = PRESETS["vegas"]


def decisions(played, preset="vegas"):
    return review(played, strategy(preset)).decisions


def form(rounds):
    return sum_up([review(played, strategy()) for played in rounds])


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
    assert [decision.cost for decision in decisions(Played(1, 0, VEGAS, record, box=1))] == [0]


def test_a_hand_that_no_fresh_shoe_could_deal_is_passed_over():
    round = played("2S 2D 2H TD 2C 2S 9H", "hit", "hit", "stand", preset="classic")
    assert [decision.habit.made for decision in decisions(round, "classic")] == [Move.HIT, Move.HIT]


def test_the_net_is_luck_less_the_edge_and_the_mistakes():
    timid = played("5S 6D 6S TD KH", "stand")
    insured = played("9S AD 8S KD", insure=True)
    sound = played("TS 6D TH TD 5H", "stand", bet=300)
    [timid_cost], [insured_cost] = ([one.cost for one in decisions(round)] for round in (timid, insured))

    verdict = form([insured, timid, insured, insured, sound, timid])

    assert (verdict.rounds, verdict.decisions, verdict.mistakes, verdict.net) == (6, 6, 5, -100)
    assert verdict.edge_cost == round(8 * house_edge(VEGAS))
    assert verdict.mistakes_cost == round(2 * timid_cost + 3 * insured_cost)
    assert verdict.luck == -100 + verdict.edge_cost + verdict.mistakes_cost
    assert (verdict.habit.made, verdict.habit_times) == (Move.STAND, 2), "the costliest habit, not the commonest"
    assert verdict.habit_cost == pytest.approx(2 * timid_cost)


def test_no_rounds_give_an_empty_verdict():
    verdict = form([])
    assert (verdict.rounds, verdict.habit, verdict.luck) == (0, None, 0)


def test_a_player_who_is_short_is_judged_among_the_moves_that_they_had():
    [hit] = decisions(played("5S 6D 6S TD KH 5C", "hit", short=(0,)))
    [stood] = decisions(played("5S 6D 6S TD KH", "stand", short=(0,)))
    assert (hit.cost, stood.habit.best, stood.mistake) == (0, Move.HIT, True)
    assert decisions(played("9S AD 8S KD", short=(0,))) == [], "with no chips for insurance there is nothing to decide"


@pytest.mark.slow
def test_a_free_double_is_open_to_a_player_who_is_short():
    [hit] = decisions(played("5S 6D 6S TD KH 5C", "hit", preset="free-bet", short=(0,)), "free-bet")
    assert (hit.habit.best, hit.mistake) == (Move.DOUBLE, True)


def test_the_clock_is_not_judged_but_what_the_player_did_before_it_is():
    verdicts = decisions(played("5S 7D 6S TD 2H", "hit", "stand", by_clock=(1,)))
    assert [(one.habit.made, one.mistake) for one in verdicts] == [(Move.HIT, True)]


def test_both_the_chart_and_the_exact_cards_are_right_where_they_differ():
    [stood] = decisions(played("TS 4D 2H TD 5C", "stand"))
    [hit] = decisions(played("TS 4D 2H TD 9C 5C", "hit"))
    assert (stood.habit.best, stood.cost > 0, stood.mistake, hit.mistake) == (Move.HIT, True, False, False)
    assert form([played("TS 4D 2H TD 5C", "stand")]).mistakes == 0
