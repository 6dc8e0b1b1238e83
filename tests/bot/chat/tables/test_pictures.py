"""The felt, and the picture that ends an evening."""

import pytest

from bot.chat.tables import messages
from tests.bot.chat.server import components_of


def alt_text(server):
    """None where the table has no picture."""
    galleries = [part["items"][0] for part in components_of(server.table) if part["type"] == 12]
    assert len(server.table.attachments) == len(galleries)
    return galleries[0]["description"] if galleries else None


async def test_the_felt_is_redrawn_by_the_press_itself_and_keeps_the_hand_in_play_as_text(server, ann, bob):
    await server.deal("5S TH 9D 6S 8H 7D 2S", ann, bob, look="felt")
    before = len(server.table_writes())
    await server.press(ann, "Hit")
    assert [r.path.endswith("/callback") for r in server.table_writes()[before:]] == [True]
    assert alt_text(server) == "Dealer: 9♦ ? (9); ann: 5♠ 6♠ 2♠ (13), bet 100; bob: 10♥ 8♥ (18), bet 100"
    assert "`5♠ 6♠ 2♠` hard 13 against `9♦`" in server.text


async def test_where_all_play_at_once_each_undecided_hand_is_text_too(server, ann, bob):
    await server.deal("5S TH 9D 6S 8H 8D", ann, bob, look="felt", pace="together")
    assert [cards in server.text for cards in ("9♦ ??", "5♠ 6♠", "10♥ 8♥")] == [True] * 3
    for player in ann, bob:
        await server.press(player, "Stand")
    assert "❌\xa0ann\xa0**-100** · ✅\xa0bob\xa0**+100**" in server.text


async def test_a_picture_that_discord_refuses_gives_way_to_text(server, ann):
    await server.slash(ann, "blackjack open", look="felt")
    server.env.inject_error("PATCH", "/webhooks/*", status=403, code=50013)
    await server.slash(ann, "blackjack bet", amount="100")
    assert alt_text(server) is None
    assert "**ann** · bet 100" in server.text


async def test_the_setting_gives_every_table_a_felt_and_a_face_down_one_leaks_nothing(server, ann, mod):
    await server.slash(mod, "casino settings", look="felt")
    await server.deal("5S 9D 6S 7D", ann, rules="pitch")
    assert alt_text(server) == "Dealer: 9♦ ? (9); ann: ? ?, bet 100"
    assert "5♠" not in server.text


async def test_under_load_the_felt_is_text_for_the_rest_of_the_round(server, ann, monkeypatch):
    await server.deal("2S 9D 3S 8D 2H 2C TS TH TD TC", ann, look="felt")
    with monkeypatch.context() as patch:
        patch.setattr(messages, "BUSY_PRESSES", 0)
        await server.press(ann, "Hit")
    await server.press(ann, "Hit")
    assert alt_text(server) is None
    assert "# `9♦ ??` 9" in server.text
    for label in "Stand", "Same bet":
        await server.press(ann, label)
    assert "10♠ 10♦" in alt_text(server)


async def test_without_attach_files_the_felt_and_the_evening_are_text(server, ann):
    channel = server.bot.get_channel(server.channel.id)
    await channel.set_permissions(channel.guild.me, attach_files=False)
    await server.deal("TS TD 9S 7D", ann, look="felt")
    assert alt_text(server) is None
    await server.press(ann, "Stand")
    await server.slash(ann, "blackjack close")
    assert alt_text(server) is None
    assert "**ann** won the evening: **+100**" in server.text


@pytest.mark.parametrize("look", ["text", "felt"])
async def test_a_closed_table_ends_with_a_picture_of_who_won(server, ann, bob, look):
    await server.deal("TS 9S TD TH 8S 8D", bob, ann, look=look)
    for player in bob, ann:
        await server.press(player, "Stand")
    await server.slash(bob, "blackjack close")
    assert alt_text(server) == "The evening's results; bob: +100; ann: -100"
    assert "**bob** won the evening" in server.text
