"""The challenge and practice against each database, with answers that race."""

import asyncio

from domain.coach.challenge import Attempt
from domain.game.hand import Move
from domain.game.rules import PRESETS
from domain.refusal import Refusal
from tests.bot.harness import ANN, BOB

VEGAS = PRESETS["vegas"]


async def test_members_who_come_at_once_get_one_challenge_and_each_answer_counts_once(harness):
    daily = harness.app.challenge
    first, again, other = await asyncio.gather(*(daily.open(member, VEGAS) for member in (ANN, ANN, BOB)))
    assert first == again == other

    day = first.challenge.day
    for number, question in enumerate(first.challenge.questions):
        await harness.wait(1)
        best, worse = question.ranked[:2]
        answers = (ANN, best), (ANN, worse), (BOB, Move.INSURE), (BOB, worse)
        ann, twice, refused, bob = await asyncio.gather(
            *(daily.answer(member, day, number, move) for member, move in answers), return_exceptions=True
        )
        assert (ann, type(refused)) == (twice, Refusal)
        assert isinstance(bob, Attempt) == (number < 9)

    assert (ann.attempt.points, ann.place) == (1000, 1)
    assert (bob.attempt.given_up, bob.place, bob.finishers) == (sum(q.margin for q in first.challenge.questions), 2, 2)


async def test_a_hand_of_practice_is_answered_once(harness):
    practice = harness.app.practice
    turn = await practice.open(ANN, VEGAS)
    best, worse = turn.question.ranked[:2]
    first, second = await asyncio.gather(*(practice.answer(ANN, VEGAS, turn.number, move) for move in (best, worse)))
    assert first == second
    assert (first.run, first.last_answer) == (1, (turn.question, best))
