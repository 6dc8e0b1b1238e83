"""Hints and charts, ahead of the turn and under Free Bet."""

import pytest

from tests.bot.chat.server import buttons_of, private_text, text_of


async def test_a_hint_can_be_had_before_ones_turn(server, ann, bob):
    await server.deal("TS 5S 6D 9H 6H TD", ann, bob)
    ahead = private_text(await server.press(bob, "Hint"))
    assert "Best move: Double" in ahead
    assert "Choose your first move now" in ahead
    assert "Choose your first move now" not in private_text(await server.press(ann, "Hint"))


@pytest.mark.slow
async def test_a_free_hand_gets_its_own_advice_and_is_reviewed_by_it(server, ann):
    await server.deal("7S 7D 7H TD TS TH", ann, rules="free-bet")
    assert "Best move: Free split" in private_text(await server.press(ann, "Hint"))
    await server.press(ann, next(label for label in server.buttons if "split" in label.lower()))
    paid = private_text(await server.press(ann, "Hint"))
    await server.press(ann, "Stand")
    free = private_text(await server.press(ann, "Hint"))
    await server.press(ann, "Stand")

    assert ("Best move: Stand" in paid, "free hand" in paid) == (True, False)
    assert ("Best move: Hit" in free, "free hand" in free) == (True, True)
    history = await server.say(ann, "history")
    assert history.count("💡") == 1
    assert "Stand instead of Hit (hard 17 against 7 · free hand)" in history


@pytest.mark.slow
async def test_only_free_bet_has_a_second_chart(server, ann):
    vegas = await server.slash(ann, "blackjack strategy")
    assert buttons_of(vegas.response) == {}
    await server.slash(ann, "blackjack open", rules="free-bet")
    paid = await server.slash(ann, "blackjack strategy")
    free = await server.press(ann, "Free hand's chart", paid.response)
    assert "Strategy: Free Bet · free hand" in text_of(free)
    assert len({await chart.response.attachments[0].read() for chart in (vegas, paid, free)}) == 3
