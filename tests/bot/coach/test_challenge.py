"""The challenge and practice against each database, with answers that race."""

import asyncio

import pytest

from domain.coach.challenge import Attempt
from domain.game.hand import Move
from domain.game.rules import PRESETS
from domain.refusal import Refusal
from tests.bot.harness import ANN, BOB, together

VEGAS = PRESETS["vegas"]
YEAR = 365 * 86_400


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


async def answer_first(harness, member):
    attempt = await harness.app.challenge.open(member, VEGAS)
    return await harness.app.challenge.answer(member, attempt.challenge.day, 0, attempt.question.ranked[0])


async def test_a_clock_that_was_a_year_ahead_blocks_nobody_and_costs_nobody_their_attempt(harness):
    begun, now = await answer_first(harness, BOB), harness.clock.now
    harness.clock.now = lambda: now() + YEAR
    await answer_first(harness, ANN)
    harness.clock.now = now
    assert await answer_first(harness, ANN) == begun
    assert await harness.app.challenge.open(BOB, VEGAS) == begun


async def test_a_look_or_a_refusal_stores_nothing_about_the_member(harness):
    app = harness.app
    attempt, turn = await app.challenge.open(ANN, VEGAS), await app.practice.open(ANN, VEGAS)
    with pytest.raises(Refusal, match="not allowed"):
        await app.challenge.answer(ANN, attempt.challenge.day, 0, Move.INSURE)
    with pytest.raises(Refusal, match="not allowed"):
        await app.practice.answer(ANN, VEGAS, turn.number, Move.INSURE)
    assert await app.practice.answer(ANN, VEGAS, turn.number + 1, Move.HIT) == turn
    await app.practice.progress(ANN, VEGAS, free_hand=False)
    stored = await harness.dump()
    assert (stored["accounts"], stored["attempts"], stored["learners"]) == ([], [], [])


COSTLY = {
    "stats": lambda app, member: app.past_play.stats(member, member),
    "history": lambda app, member: app.past_play.page(member, 0),
    "practice": lambda app, member: app.practice.open(member, VEGAS),
    "progress": lambda app, member: app.practice.progress(member, VEGAS, free_hand=False),
    "strategy": lambda app, member: app.coach.strategy_chart(member, VEGAS, free_hand=False),
}


@pytest.mark.parametrize("request_", COSTLY)
async def test_a_costly_request_is_made_one_at_a_time_and_holds_up_no_other_member(harness, request_):
    [refusal] = await together(*(COSTLY[request_](harness.app, member) for member in (ANN, ANN, BOB)))
    assert "still working" in str(refusal)


async def test_costly_requests_have_one_limit_between_them(harness):
    for _ in range(20):
        await COSTLY["history"](harness.app, ANN)
    for ask in COSTLY.values():
        with pytest.raises(Refusal, match="several times just now"):
            await ask(harness.app, ANN)
    await harness.wait(2)
    await COSTLY["stats"](harness.app, ANN)
