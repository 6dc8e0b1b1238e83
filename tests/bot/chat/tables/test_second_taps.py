"""The second half of a double tap, where the first has changed more than it seemed to."""

import pytest

from tests.bot.chat.server import refusal


@pytest.mark.parametrize("label", ["Same bet", "2× bet"])
async def test_it_does_not_bet_again_when_a_natural_ends_the_round_at_once(server, ann, mod, label):
    await server.slash(mod, "casino settings", reveal=False)
    await server.deal("TS TD 9S 7D AS 9D KS 7H", ann)
    await server.press(ann, "Stand")
    await server.wait(5)
    await server.press(ann, label)
    assert "blackjack!" in server.text
    assert "dealt already" in refusal(await server.press(ann, label))
    await server.wait(1)
    assert not (await server.press(ann, label)).ephemeral


async def test_in_a_backers_message_it_lands_on_no_button_that_moves_chips(server, ann, bob):
    def places():
        """Counted from the foot, where Discord anchors a message."""
        rows = [row if isinstance(row, dict) else row.to_dict() for row in reversed(backing.response.components)]
        return {(y, x): part["label"] for y, row in enumerate(rows) for x, part in enumerate(row["components"])}

    server.shoes.stack("5S 9D 6H 8D")
    await server.slash(ann, "blackjack bet", amount="100")
    backing = await server.slash(bob, "blackjack back", player=ann, amount="200")
    undealt = places()
    await server.press(ann, "Deal")
    await server.press(bob, "Check my bet", backing.response)
    dealt = places()
    assert "Same again: 200" in dealt.values()
    assert {(undealt[place], dealt[place]) for place in undealt.keys() & dealt.keys()} == {("Check my bet",) * 2}
