"""Setting and scoring the daily challenge."""

from collections import Counter
from random import Random

import pytest

from domain.coach.challenge import Attempt, Challenge, Grade, Streak, set_challenge
from domain.game.hand import Move
from domain.game.rules import PRESETS
from tests.domain.coach.lessons import question, syllabus


def days(preset, count):
    randomness = Random(7)
    return [set_challenge(day, PRESETS[preset], syllabus(preset), randomness) for day in range(count)]


@pytest.mark.parametrize("preset", ["vegas", "classic", pytest.param("free-bet", marks=pytest.mark.slow)])
def test_ten_different_decisions_run_from_easy_to_close(preset):
    for challenge in days(preset, 30):
        margins = [asked.margin for asked in challenge.questions]
        assert len({asked.cell for asked in challenge.questions}) == 10
        assert margins == sorted(margins, reverse=True)
        assert margins[0] > 150
        assert 0 < margins[-1] < 30


def test_each_day_is_different_and_no_one_button_gets_far():
    challenges = days("vegas", 60)
    assert len({tuple(asked.cell for asked in challenge.questions) for challenge in challenges}) == 60
    best = Counter(asked.ranked[0] for challenge in challenges for asked in challenge.questions)
    assert len(best) == 5
    assert max(best.values()) < 0.35 * best.total()


def test_the_score_is_a_thousand_less_the_expected_chips_given_up():
    hands = question("5S 6H 6D"), question("6S TH TD"), question("AS 7H 9D")
    attempt = Attempt(Challenge(0, PRESETS["vegas"], hands), (Move.DOUBLE, Move.SURRENDER, Move.STAND))
    assert (attempt.given_up, attempt.points) == (183 - 98, 915)
    assert attempt.grades == [Grade.BEST, Grade.BEST, Grade.WRONG]
    assert Attempt(Challenge(0, PRESETS["vegas"], (question("4S 5H 3D"),)), (Move.HIT,)).grades == [Grade.NEAR]


def test_no_score_is_below_nothing():
    [challenge] = days("vegas", 1)
    attempt = Attempt(challenge, tuple(asked.ranked[-1] for asked in challenge.questions))
    assert (attempt.question, attempt.points) == (None, 0)


def test_a_missed_day_ends_a_streak_but_not_its_record():
    streak = Streak().finished(100).finished(101).finished(102)
    assert (streak.days, streak.longest) == (3, 3)
    assert streak.finished(104) == Streak(104, days=1, longest=3)
