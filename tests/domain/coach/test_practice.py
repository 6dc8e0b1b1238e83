"""Spaced repetition, tried on simulated learners."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from domain.coach.practice import Learner, Level, next_question
from domain.game.hand import Move
from tests.domain.coach.lessons import question, syllabus

SOFT_18 = "A,7"


def practise(learner, hands, randomness, errs_on=None):
    """The learner afterwards, and the cells that they met."""
    met = []
    for _ in range(hands):
        asked = next_question(learner, syllabus(), randomness)
        move = asked.ranked[-1] if asked.cell.row == errs_on else asked.ranked[0]
        learner = replace(learner.after(asked, move), question=asked)
        met.append(asked.cell)
    return learner, met


def share_of_soft_18(met):
    return sum(cell.row == SOFT_18 for cell in met) / len(met)


def test_a_learner_who_errs_on_soft_18_meets_it_markedly_more_often_until_they_learn_it():
    randomness = Random(18)
    _, by_a_sound_player = practise(Learner(), 400, randomness)
    learner, while_erring = practise(Learner(), 400, randomness, errs_on=SOFT_18)
    learner, _ = practise(learner, 100, randomness)
    learner, once_learnt = practise(learner, 400, randomness)

    assert share_of_soft_18(by_a_sound_player) < 0.06
    assert share_of_soft_18(while_erring) > 0.3
    assert share_of_soft_18(once_learnt) < 0.06
    assert all(earlier != later for earlier, later in pairwise(while_erring))


def test_one_mistake_comes_back_soon_without_crowding_out_new_hands():
    missed = question("AS 7H 9D")
    learner, randomness = Learner().after(missed, Move.STAND), Random(1)
    met = Counter(next_question(learner, syllabus(), randomness).cell for _ in range(500))
    assert 0.15 < met[missed.cell] / 500 < 0.4


def test_a_sound_player_comes_to_know_the_whole_chart():
    learner, _ = practise(Learner(), 1000, Random(2))
    assert {learner.level(cell) for cell in syllabus()} == {Level.KNOWN}


def test_a_missed_cell_takes_three_right_answers_to_be_known_and_one_wrong_to_be_missed_again():
    asked, learner, levels = question("AS 7H 9D"), Learner(), []
    for move in Move.HIT, Move.STAND, Move.HIT, Move.HIT, Move.HIT, Move.HIT, Move.STAND:
        learner = learner.after(asked, move)
        levels.append((learner.level(asked.cell), learner.run))
    assert levels == [(2, 1), (0, 0), (1, 1), (2, 2), (3, 3), (3, 4), (0, 0)]


@pytest.mark.slow
def test_what_is_learnt_carries_over_to_rules_with_the_same_answer():
    learner = Learner().after(question("6S TH 7D"), Move.HIT).after(question("6S TH TD"), Move.SURRENDER)
    assert learner.level(question("6S TH 7D", "free-bet").cell) is Level.LEARNT
    assert learner.level(question("6S TH TD", "free-bet").cell) is None
