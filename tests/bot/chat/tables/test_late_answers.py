"""Interactions that have used up much of Discord's three seconds before there is a table to show."""

import asyncio

from bot.chat import reply
from tests.bot.chat.server import buttons_of, text_of

WIN = "TH TS 9H 7S"


def make_solo_late(server, monkeypatch):
    bettors = server.bot.app.bettors
    play = bettors.play_solo

    async def slowly(*arguments):
        await asyncio.sleep(0.01)
        return await play(*arguments)

    monkeypatch.setattr(reply, "ACKNOWLEDGE_SECONDS", 0)
    monkeypatch.setattr(bettors, "play_solo", slowly)


async def test_a_late_press_is_answered_in_text_and_does_not_wait_for_the_felt(server, ann, monkeypatch):
    await server.deal("5S 9D 6S 7D 2S", ann, look="felt")
    monkeypatch.setattr(reply, "PREPARE_SECONDS", 0)
    await server.press(ann, "Hit")
    assert (server.table.attachments, "hard 13" in server.text) == ([], True)


async def test_a_deferred_play_solo_brings_the_table_in_a_message_of_its_own(server, ann, bob, mod, monkeypatch):
    await server.slash(ann, "blackjack open", players=f"<@{mod.id}>")
    offer = await server.slash(bob, "blackjack bet", amount="100")
    make_solo_late(server, monkeypatch)
    table = await server.press(bob, "Play solo", offer.response)
    assert table.response.id != offer.response.id
    assert (table.ephemeral, "Solo" in text_of(table)) == (True, True)


async def test_a_deferred_solo_table_is_not_overwritten_by_the_remark_on_it(server, ann, monkeypatch):
    server.shoes.stack(WIN)
    await server.slash(ann, "blackjack solo", amount="500")
    make_solo_late(server, monkeypatch)
    table = await server.slash(ann, "blackjack solo", amount="9000")
    assert "still in play" in table.followups[0].content
    assert (buttons_of(table.response)["Stand"], "still in play" in text_of(table)) == (True, False)
