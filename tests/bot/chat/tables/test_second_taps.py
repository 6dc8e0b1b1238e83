"""A double tap never plays twice, wherever its second half lands. A second press, half a second later, always works."""

import pytest

from tests.bot.chat.server import buttons_of, text_of
from tests.table_text import hand_in_play, round_number


async def test_hit_draws_one_card(server, ann):
    await server.deal("2S TD 3S 7D 2H 2D", ann)
    await server.press(ann, "Hit")
    assert (await server.tap_again(ann, "Hit")).acknowledged
    assert hand_in_play(server.text)[0] == 7
    await server.press(ann, "Hit")
    assert hand_in_play(server.text)[0] == 9


@pytest.mark.parametrize("move", ["Stand", "Double"])
async def test_the_next_split_hand_is_not_played(server, ann, move):
    await server.deal("8S 6D 8H TD 3S 2S 2H KH 9H", ann)
    for label in "Split", move:
        await server.press(ann, label)
    await server.tap_again(ann, move)
    assert hand_in_play(server.text)[0] == 10
    await server.press(ann, move)
    assert "Place your bets" in server.text


async def test_a_toggle_is_not_undone(server, ann, bob):
    await server.slash(ann, "blackjack bet", amount="100")
    backing = await server.slash(bob, "blackjack back", player=ann, amount="200")
    await server.press(bob, "Follow", backing.response)
    await server.tap_again(bob, "Stay flat", backing.response)
    assert "You follow" in text_of(backing)


async def test_it_does_not_bet_again_when_a_natural_ends_the_round_at_once(server, ann, mod):
    await server.slash(mod, "casino settings", reveal=False)
    await server.deal("TS TD 9S 7D AS 9D KS 7H", ann)
    await server.press(ann, "Stand")
    await server.wait(5)
    await server.press(ann, "Same bet")
    await server.tap_again(ann, "Same bet")
    assert ("blackjack!" in server.text, "next" in server.text, round_number(server.text)) == (True, False, 2)
    await server.press(ann, "Same bet")
    assert await server.balance(ann) == 100_150


async def test_another_members_press_in_the_same_instant_counts(server, ann, bob):
    await server.slash(ann, "blackjack open")
    await server.press(ann, "100")
    await server.tap_again(bob, "500")
    assert "**bob** · bet 500" in server.text


async def test_no_button_that_stakes_chips_is_ever_in_the_foot_row(server, ann, bob):
    """Discord anchors a message at its foot, so that row is where a harmless button has just been."""
    costly, feet = {"Double", "Split", "Surrender", "Insure", "Same bet", "½ bet", "2× bet", "100", "500"}, set()
    await server.deal("8S 9H AD 8H 9C 4D 3S 2S TD TD", ann, bob)
    panel = await server.panel(ann)
    for who, label in (
        (ann, "Insure"),
        (bob, "No insurance"),
        (ann, "Split"),
        (ann, "Stand"),
        (ann, "Stand"),
        (bob, "Stand"),
    ):
        await server.press(who, label)
        for message in server.table, panel.response:
            foot = message.components[-1]
            feet |= {part["label"] for part in (foot if isinstance(foot, dict) else foot.to_dict())["components"]}
    assert {"Hit", "Bet", "No insurance"} <= feet
    assert feet.isdisjoint(costly)
    assert "Same bet" in buttons_of(panel.response)
