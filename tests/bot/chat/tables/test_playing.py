"""Rounds played through slash commands and real buttons."""

import re

import pytest

from bot import locales
from bot.chat.casinos.hello import hello_text
from tests.bot.chat.server import private_text, refusal, text_of


async def test_the_worked_example_is_played_and_its_balances_survive_a_restart(server, ann, bob):
    server.shoes.stack("2H 7C 3D 8S KS 9C AC 8D")
    await server.slash(ann, "blackjack open", rules="classic")
    await server.bet(ann, "10,000", name="pobi")
    assert "needs at least 2" in server.text
    await server.slash(bob, "blackjack bet", amount="20k", name="jason")
    await server.press(ann, "Deal")
    assert "3♦ ??" in server.text
    assert "# `2♥ 8♠` hard 10" in server.text
    assert "**pobi** to play" in server.text
    await server.press(ann, "Hit")
    assert "**jason** to play" in server.text
    await server.press(bob, "Stand")

    assert "✅ pobi `2♥ 8♠ A♣` 21 **+10,000**\n-# bet 10,000 · 🪙110,000" in server.text
    assert "❌ jason `7♣ K♠` 17 **-20,000**\n-# bet 20,000 · 🪙80,000" in server.text
    assert "Dealer\n# `3♦ 9♣ 8♦` 20" in server.text
    await server.restart()
    assert (await server.balance(ann), await server.balance(bob)) == (110_000, 80_000)
    assert len(server.tables) == 1


@pytest.mark.parametrize(
    ("cards", "presses", "shown", "net"),
    [
        ("5S TD 6S 7D 9S", ["Hit", "Stand"], "✅ **ann** **+100**\n# `5♠ 6♠ 9♠` 20", 100),
        ("TS TD 6S 7D 9S", ["Hit"], "💥 **ann** **-100**\n# `10♠ 6♠ 9♠` 25", -100),
        ("5S TD 6S 7D 9S", ["Double"], "**+200**\n# `5♠ 6♠ 9♠` 20\n-# bet 200", 200),
        ("8S 6D 8H TD 3S 9S TS KH", ["Split", "Double", "Stand"], "✅ `8♥ 10♠` 18 **+100**", 300),
        ("TS TD 6S 9D", ["Surrender"], "🏳️ **ann** **-50**", -50),
        ("TS AD 9S KD", ["Insure"], "insurance +100", 0),
        ("TS AD 9S 7D", ["No insurance", "Stand"], "✅ **ann** **+100**", 100),
        ("AS 9D KS 7D", [], "🌟 **ann** **+150**\n# `A♠ K♠` blackjack!", 150),
    ],
)
async def test_each_move_is_played_with_its_button(server, ann, cards, presses, shown, net):
    await server.deal(cards, ann)
    for label in presses:
        assert not (await server.press(ann, label)).ephemeral
    assert shown in server.text
    assert await server.balance(ann) == 100_000 + net


async def test_buttons_work_after_a_restart_in_the_middle_of_a_round(server, ann):
    await server.deal("TS TD 9S 7D", ann)
    await server.restart()
    await server.press(ann, "Stand")
    assert await server.balance(ann) == 100_100


async def test_a_bet_opens_a_table_where_there_is_none(server, ann):
    await server.slash(ann, "blackjack bet", amount="half")
    assert "**ann** · bet 50,000" in server.text
    assert await server.balance(ann) == 50_000


async def test_a_refused_bet_opens_no_table(server, ann):
    assert "from 100 to 50,000" in refusal(await server.slash(ann, "blackjack bet", amount="5"))
    assert server.tables == []


async def test_the_next_round_follows_on_the_same_message_after_the_result_has_been_seen(server, ann, bob):
    await server.deal("TS 9S TD TH 8S 8D 2C 3C 4C 5C 6C 7C", ann, bob)
    await server.choose(ann, "Same bet")
    await server.slash(bob, "blackjack bet", amount="300")
    assert "Next round: ann 100 · bob 300" in server.text
    await server.press(ann, "Stand")
    await server.press(bob, "Stand")
    await server.wait(3)
    assert "Round 1" in server.text
    await server.wait(1)
    assert "Round 2" in server.text
    assert "Last round: dealer had 18 · ann +100 · bob -100" in private_text(await server.choose(ann, "Shoe"))
    assert len(server.tables) == 1


async def test_the_clocks_deal_stand_an_absent_player_and_close_the_table(server, ann):
    server.shoes.stack("TS TD 6S 9D")
    await server.slash(ann, "blackjack bet", amount="100")
    await server.wait(20)
    assert "**ann** to play" in server.text
    await server.wait(30)
    assert "❌ **ann** **-100**" in server.text
    assert "The clock played for ann." in server.text
    assert await server.balance(ann) == 99_900
    await server.wait(600)
    assert "**Table closed** after ten minutes" in server.text
    assert server.buttons == {}


async def test_only_legal_moves_are_lit(server, ann):
    await server.deal("TS 9D 6S", ann, rules="european")
    moves = {
        label: on for label, on in server.buttons.items() if label in ("Hit", "Stand", "Double", "Split", "Surrender")
    }
    assert moves == {"Hit": True, "Stand": True, "Double": False}


async def test_a_double_that_cannot_be_afforded_is_offered_once_it_can_be(server, ann, mod):
    await server.slash(mod, "casino chips", action="set", member=ann, amount="150", reason="test")
    await server.deal("5S TD 6S 7D 9S", ann)
    assert not server.buttons["Double"]
    await server.slash(ann, "daily")
    assert server.buttons["Double"]


async def test_a_seats_chips_follow_another_table_and_a_late_double_is_refused_cleanly(server, ann, mod):
    await server.slash(mod, "casino chips", action="set", member=ann, amount="200", reason="test")
    await server.deal("5S TD 6S 7D 9S", ann)
    double = server.id_of("Double")
    await server.slash(ann, "blackjack bet", server.guild.create_text_channel("other"), amount="100")
    before = server.text
    assert not server.buttons["Double"]
    assert "that takes 100 more, and you have 0 free" in refusal(await server.press_stale(ann, double))
    assert server.text == before


async def test_face_down_cards_are_shown_to_their_owner_alone(server, ann, bob):
    await server.deal("8S 2C TD 8H 3C 7D 4H", ann, bob, rules="pitch")
    assert "8♠" not in server.text
    assert "16" not in server.text.partition(" s a turn")[0]
    assert "`8♠ 8♥` · **hard 16**" in private_text(await server.press(ann, "My cards"))
    await server.press(ann, "Hit")
    assert "?? ?? 4♥" in server.text
    assert server.buttons["Split"]
    assert "only two cards" in refusal(await server.press(ann, "Split"))


async def test_a_hint_is_private_and_does_not_depend_on_the_hole_card(server, ann):
    hints = []
    for hole_card in "9D", "2D":
        await server.deal(f"TS TD 6S {hole_card}", ann)
        hints.append(private_text(await server.press(ann, "Hint")).partition("\n👉")[0])
        await server.press(ann, "Surrender")
        await server.slash(ann, "blackjack close")
    assert hints[0] == hints[1]
    assert "Best move: Surrender" in hints[0]
    assert "Surrender -50.0 · Hit -53.5 · Stand -54.1" in hints[0]


async def test_leaving_hands_back_an_undealt_bet(server, ann):
    await server.slash(ann, "blackjack bet", amount="500")
    await server.choose(ann, "Leave")
    assert "ann" not in server.text
    assert await server.balance(ann) == 100_000


async def test_leaving_with_a_hand_to_play_is_asked_about_first(server, ann):
    await server.deal("5S TD 4S 7D", ann)
    panel = (await server.choose(ann, "Leave")).response
    assert "Your hand stands as it is" in text_of(panel)
    assert "Hit" in server.buttons
    await server.press(ann, "Leave", panel)
    assert await server.balance(ann) == 99_900


async def test_show_moves_the_table_and_its_buttons_go_on_working(server, ann):
    await server.deal("TS TD 9S 7D", ann)
    old = server.table.id
    await server.slash(ann, "blackjack show")
    assert [table.id != old for table in server.tables] == [True]
    await server.press(ann, "Stand")
    assert "✅ **ann**" in server.text


async def test_closing_lets_the_round_finish_and_frees_the_channel(server, ann, bob, mod):
    await server.deal("TS 9S TD TH 8S 8D", ann, bob)
    assert "only the opener" in refusal(await server.slash(bob, "blackjack close"))
    assert "closes after this round" in await server.say(mod, "blackjack close")
    await server.press(ann, "Stand")
    await server.slash(bob, "blackjack leave")
    assert "**Table closed.**" in server.text
    assert (await server.balance(ann), await server.balance(bob)) == (100_100, 99_900)
    assert not (await server.slash(bob, "blackjack open")).ephemeral


async def test_a_tip_is_thanked_in_public(server, ann):
    await server.slash(ann, "blackjack open")
    await server.slash(ann, "blackjack tip", amount="1k")
    assert server.chatter == ["🎩 **ann** tips the dealer 1,000 chips. Thank you kindly!"]
    assert await server.balance(ann) == 99_000


async def test_the_rules_the_chart_and_the_help_are_given_in_private(server, ann):
    await server.slash(ann, "blackjack open", rules="classic")
    assert "House edge: 1.928%" in private_text(await server.slash(ann, "blackjack rules"))
    chart = await server.slash(ann, "blackjack strategy")
    assert "Strategy: Classic" in private_text(chart)
    assert [file.filename for file in chart.response.attachments] == ["strategy.png"]
    home = await server.slash(ann, "blackjack help")
    assert "Get closer to 21" in private_text(await server.press(ann, "How to play", home.response))


async def test_a_command_that_an_answer_names_is_clickable(server, ann):
    assert re.search(r"</blackjack open:\d+>", await server.say(ann, "blackjack close"))


async def test_the_hello_does_not_promise_that_the_help_names_every_command(server, ann):
    assert "/privacy" not in await server.say(ann, "blackjack help")
    assert not re.search("all else|所有功能", hello_text(locales.choose("en")) + hello_text(locales.choose("zh-CN")))


@pytest.mark.parametrize("locale", ["en-US", "ko"])
async def test_the_rules_give_each_side_bets_edge_in_one_message(server, ann, locale):
    server.locales[ann.id] = locale
    said = await server.say(ann, "blackjack rules")
    assert len(re.findall(r"\d\.\d+%", said)) == 4
    assert len(said) <= 2000
