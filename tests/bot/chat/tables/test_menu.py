"""The private menu, choosing a move ahead, the quick bets and the Bet form."""

import discord
import pytest

from tests.bot.chat.server import buttons_of, components_of, private_text, refusal, text_of

NINETEEN_AND_ELEVEN = "TS 5H TD 9S 6H 7D 9H"


def rows(message):
    return [[b["label"] for b in row["components"]] for row in components_of(message) if row["type"] == 1]


def fields(form):
    return {row["component"]["custom_id"]: row for row in form.modal["components"]}


async def test_a_move_pressed_ahead_is_private_costs_nothing_survives_a_restart_and_is_played(server, ann, bob):
    await server.deal(NINETEEN_AND_ELEVEN, ann, bob)
    before = server.text
    assert "**Double** will be played" in private_text(await server.press(bob, "Double"))
    assert server.text == before
    assert await server.balance(bob) == 99_900
    await server.restart()
    await server.press(ann, "Stand")
    assert await server.balance(bob) == 100_200


async def test_a_choice_can_be_changed_and_taken_back_in_the_menu(server, ann, bob):
    await server.deal(NINETEEN_AND_ELEVEN, ann, bob)
    menu = await server.press(bob, "Stand")
    await server.press(bob, "Hit", menu.response)
    assert "✓ Hit" in buttons_of(menu.response)
    assert "Best move: Double" in private_text(await server.press(bob, "Hint", menu.response))
    await server.press(bob, "Decide on my turn", menu.response)
    await server.press(ann, "Stand")
    assert "**bob** to play · bet 100\n# `5♥ 6♥`" in server.text
    await server.press(bob, "Stand", menu.response)
    assert "❌ bob" in server.text


async def test_the_clock_still_redraws_the_table_after_a_private_answer(server, ann, bob):
    await server.deal(NINETEEN_AND_ELEVEN, ann, bob)
    menu = await server.press(bob, "Hit")
    assert "**Hit** will be played" in text_of(menu)
    await server.wait(30)
    assert "**bob** to play" in server.text
    assert "**hard 20** against `10♦`\n👉 **Your turn.**" in text_of(menu)


@pytest.mark.parametrize("rules", ["vegas", "pitch"])
async def test_a_waiting_players_split_is_in_her_panel_and_does_not_light_the_tables(server, ann, bob, rules):
    tables, panels = [], []
    for cards in "TS 8H TD 9S 8C 7D", "TS 8H TD 9S 7C 7D":
        await server.deal(cards, ann, bob, rules=rules)
        tables.append(server.buttons)
        panels.append(buttons_of((await server.panel(bob)).response))
        for player in ann, bob:
            await server.slash(player, "blackjack leave")
        await server.slash(ann, "blackjack close")
    assert ["Split" in buttons for buttons in panels] == [True, False]
    assert tables[0] == tables[1]


async def test_the_panel_has_the_balance_and_leads_to_the_whole_of_the_rules_and_codes(server, ann):
    await server.deal("TS TD 9S 7D", ann)
    (session,) = server.bot.app.tables.sessions()
    assert "**99,900**" in private_text(await server.panel(ann))
    codes = private_text(await server.choose(ann, "Shoe"))
    assert (session.view().shoe.commitment in codes, session.view().next_commitment in codes) == (True, True)
    assert "House edge" in private_text(await server.choose(ann, "Rules"))


async def test_sitting_out_keeps_the_seat_and_holds_nobody_up(server, ann, bob):
    await server.deal("TS 9S TD TH 8S 8D 2C 3C 4C 5C", ann, bob)
    await server.choose(bob, "Sit out")
    for player in ann, bob:
        await server.press(player, "Stand")
    await server.press(ann, "Same bet")
    assert "99,900 · sitting out" in server.text
    await server.wait(4)
    assert "Round 2" in server.text
    assert "🪑 **bob**" in server.text


async def test_leaving_a_tournament_asks_first(server, ann, bob, mod):
    await server.slash(ann, "blackjack night")
    lobby = server.table
    for player in ann, bob, mod:
        await server.press(player, "Join", lobby)
    await server.press(ann, "Start", lobby)
    await server.wait(5)
    menu = await server.choose(bob, "Leave")
    assert "**bob**" in server.text
    await server.press(bob, "Leave", menu.response)
    assert "**bob**" not in server.text


async def test_only_the_buttons_of_the_moment_are_shown_in_two_rows(server, ann):
    await server.slash(ann, "blackjack open")
    server.shoes.stack("TS AD 2S 7D 3S")
    seen = [rows(server.table)]
    for label in "Same bet", "Deal", "No insurance", "Hit", "Stand":
        await server.press(ann, label)
        seen.append(rows(server.table))
    between = [["Same bet", "100", "500", "2,500"], ["Bet", "Deal", "☰"]]
    in_play = [["Double", "Surrender"], ["Hit", "Stand", "Hint", "☰"]]
    assert seen == [between, between, [["Insure"], ["No insurance", "Hint", "☰"]], in_play, in_play, between]


async def test_the_form_shows_the_balance_and_the_limits(server, ann):
    await server.slash(ann, "blackjack bet", amount="500")
    assert fields(await server.press(ann, "Bet"))["amount"]["description"] == "You have 100,000 · From 100 to 50,000"


@pytest.mark.parametrize("silenced", [True, False], ids=["no Send Messages", "the setting"])
async def test_a_member_who_may_not_type_a_name_sits_under_their_own(server, ann, bob, mod, silenced):
    await server.slash(bob, "blackjack open")
    earlier = await server.press(ann, "Bet")
    if silenced:
        channel = server.bot.get_channel(server.channel.id)
        await server.env.bot.http.edit_channel_permissions(
            channel.id, ann.id, "0", str(discord.Permissions(send_messages=True).value), 1
        )
    else:
        await server.slash(mod, "casino settings", typed_names=False)
    await ann.submit_modal(earlier, {"amount": "100", "name": "rude"})
    assert "name" not in fields(await server.press(ann, "Bet"))
    typed = await server.slash(ann, "blackjack bet", amount="200", name="rude")
    assert "your own name" in text_of(typed)
    assert "**ann** · bet 200" in server.text


async def test_side_bets_are_placed_in_the_form_celebrated_and_repeated(server, ann):
    server.shoes.stack("8S 8D 8H TD")
    await server.slash(ann, "blackjack open")
    form = await server.press(ann, "Side bets", (await server.panel(ann)).response)
    assert "Pays 5:1 to 100:1" in fields(form)["poker"]["label"]
    await server.submit(ann, form, amount="100", pairs="10", poker="20", bust="0")
    assert "bet 100+30" in server.text
    await server.press(ann, "Deal")
    assert [line[-8:] for line in server.text.splitlines() if line.startswith("🎉")] == ["**+600**", " **+60**"]
    await server.press(ann, "Stand")
    assert await server.balance(ann) == 100_000 - 100 + 660
    assert (
        fields(await server.press(ann, "Side bets", (await server.panel(ann)).response))["poker"]["component"]["value"]
        == "20"
    )


async def test_a_face_down_hit_is_not_celebrated_before_the_cards_turn(server, ann, mod):
    await server.slash(mod, "casino rules", face_down=True)
    server.shoes.stack("8S TD 8H 9D")
    await server.slash(ann, "blackjack bet", amount="100", pairs="10")
    await server.press(ann, "Deal")
    assert "🎉" not in server.text
    await server.press(ann, "Stand")
    assert "🎉" in server.text


async def test_side_bets_are_neither_asked_for_nor_taken_where_they_are_off(server, ann, mod):
    await server.slash(mod, "casino settings", side_bets=False)
    await server.slash(ann, "blackjack open")
    assert list(fields(await server.press(ann, "Bet"))) == ["amount", "name"]
    assert "side bets" in refusal(await server.slash(ann, "blackjack bet", amount="100", bust="10"))


async def test_a_button_says_when_it_is_free(server, ann):
    await server.deal("5S TD 5H 9D", ann, rules="free-bet")
    assert {"Free double", "Free split"} <= set(server.buttons)


async def test_a_push_on_22_is_explained_and_lost_side_bets_are_shown_apart(server, ann):
    server.shoes.stack("TS TD 9H 6D 6C")
    await server.slash(ann, "blackjack open", rules="free-bet")
    assert "bet 100 · Pairs 30" in await server.say(ann, "blackjack bet", amount="100", pairs="30")
    for label in "Deal", "Stand":
        await server.press(ann, label)
    assert "22 for the dealer is a push" in server.text
    assert "💥" not in server.text
    assert "hand ±0 · Pairs -30" in server.text


async def test_a_backer_sees_whom_they_back_and_the_table_sums_them_up(server, ann, bob):
    server.shoes.stack("TS TD 9H 9D")
    await server.slash(ann, "blackjack bet", amount="100")
    await server.slash(bob, "blackjack back", player=ann, amount="300")
    assert "300 behind **ann**'s next hand" in private_text(await server.press(bob, "☰"))
    for label in "Deal", "Stand":
        await server.press(ann, label)
    assert "🤝 **ann** **±0**" in server.text
    assert "👥 1 backer · bet 300 · **±0**" in server.text


async def test_a_server_can_keep_tables_to_its_own_rules(server, ann, mod):
    await server.slash(mod, "casino rules", decks=2)
    await server.slash(mod, "casino settings", house_rules_only=True)
    assert "rules" in refusal(await server.slash(ann, "blackjack open", rules="vegas"))
    await server.slash(ann, "blackjack open")
    assert "House rules" in server.text
