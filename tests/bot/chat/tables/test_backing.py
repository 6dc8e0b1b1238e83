"""Betting behind, and adding words to a shoe."""

import json

from domain.game.shoe import seed_of
from tests.bot.chat.server import buttons_of, private_text, refusal, text_of

DOUBLE_THAT_WINS = "5S TD 6H 8D TC"


async def test_a_backer_is_told_the_cost_of_following_and_sees_their_own_result(server, ann, bob):
    server.shoes.stack(DOUBLE_THAT_WINS)
    await server.slash(ann, "blackjack bet", amount="100")
    backing = await server.slash(bob, "blackjack back", player=ann, amount="200")
    assert "stay flat" in private_text(backing)
    assert "up to 1,400 more" in text_of(backing)
    await server.press(bob, "Follow", backing.response)
    stay_flat = server.id_of("Stay flat", backing.response)
    await server.press(ann, "Deal")
    assert "before the deal" in refusal(await server.press_stale(bob, stay_flat, backing.response))
    assert "200 behind **ann** is in play" in text_of(backing)

    server.skips_reveal = False
    await server.press(ann, "Double")
    assert "400" not in text_of(backing)
    await server.wait(1.1)
    assert "**+400**" in text_of(backing)
    assert await server.balance(bob) == 100_400
    assert "+400" in await server.say(bob, "history")
    assert "+400" in await server.say(bob, "leaderboard", by="net")
    await server.press(bob, "Same again: 200", backing.response)
    assert "200 behind **ann**'s next hand.\nYou follow" in text_of(backing)


async def test_backing_from_the_table_and_taking_it_back(server, ann, bob):
    await server.slash(ann, "blackjack bet", amount="100")
    menu = await server.choose(bob, "Back a player")
    await bob.submit_modal(await server.press(bob, "ann", menu.response), {"amount": "2k"})
    assert ("2,000 behind **ann**" in text_of(menu), "2,000" in server.text) == (True, True)
    assert list(buttons_of(menu.response)) == ["Follow", "Take my bet back", "☰"]
    await server.press(bob, "Take my bet back", menu.response)
    assert await server.balance(bob) == 100_000


async def test_a_backing_that_cannot_be_taken_says_why(server, ann, bob, mod):
    async def back(who, player, amount="100"):
        return refusal(await server.slash(who, "blackjack back", player=player, amount=amount))

    assert "has no table" in await back(bob, ann)
    await server.slash(ann, "blackjack bet", amount="100")
    assert "has no seat" in await back(bob, mod)
    assert "You have a seat" in await back(ann, ann)
    assert "from 100 to 50,000" in await back(bob, ann, "99")


async def test_a_players_words_reach_the_shoes_record_and_only_their_hash_is_shown(server, ann, bob):
    await server.slash(ann, "blackjack bet", amount="100")
    assert seed_of("open sesame") in private_text(await server.slash(ann, "blackjack seed", words="open sesame"))
    assert "already" in refusal(await server.slash(ann, "blackjack seed", words="again"))
    await server.bet(bob, 100)
    menu = await server.choose(bob, "Shoe")
    await bob.submit_modal(await server.press(bob, "Add a seed", menu.response), {"words": "abracadabra"})
    shown = server.text
    await server.wait(120)
    await server.slash(ann, "blackjack close")
    [file] = (await server.slash(bob, "fairness")).response.attachments
    record = json.loads(await file.read())
    assert record["seeds"] == [seed_of("open sesame"), seed_of("abracadabra")]
    assert (record["seeds_hash"][:16] in shown, "sesame" in shown) == (True, False)


async def test_taking_back_the_next_bet_leaves_the_one_in_play_following(server, ann, bob):
    server.shoes.stack(DOUBLE_THAT_WINS)
    await server.slash(ann, "blackjack bet", amount="100")
    first = await server.slash(bob, "blackjack back", player=ann, amount="200", follow=True)
    take_back = server.id_of("Take my bet back", first.response)
    await server.press(ann, "Deal")
    assert "stays in play" in refusal(await server.press_stale(bob, take_back, first.response))
    second = await server.slash(bob, "blackjack back", player=ann, amount="500")
    await server.press(bob, "Take my bet back", second.response)
    assert "has been handed back" in text_of(second)
    await server.press(ann, "Double")
    assert await server.balance(bob) == 100_400


async def test_an_old_take_my_bet_back_does_not_unseat_a_backer_who_has_sat_down(server, ann, bob):
    await server.slash(ann, "blackjack bet", amount="100")
    backing = await server.slash(bob, "blackjack back", player=ann, amount="200")
    take_back = server.id_of("Take my bet back", backing.response)
    panel = await server.slash(bob, "blackjack bet", amount="300")
    assert refusal(await server.press_stale(bob, take_back, panel.response))
    assert "**bob** · bet 300" in server.text


async def test_the_menu_takes_a_backers_bet_back(server, ann, bob):
    await server.slash(ann, "blackjack bet", amount="100")
    await server.slash(bob, "blackjack back", player=ann, amount="200")
    assert "200 behind was not dealt, and has been handed back" in text_of(await server.choose(bob, "Take my bet back"))
    assert await server.balance(bob) == 100_000


async def test_a_backer_whose_player_leaves_sees_the_refund_and_not_the_bet_before(server, ann, bob, mod):
    server.shoes.stack("TS TD 9S 7D")
    await server.slash(ann, "blackjack bet", amount="100")
    backing = await server.slash(bob, "blackjack back", player=ann, amount="300")
    for label in "Deal", "Stand":
        await server.press(ann, label)
    assert "**+300**" in text_of(backing)
    await server.press(bob, "Same again: 300", backing.response)
    await server.slash(ann, "blackjack leave")
    assert ("300 behind was not dealt" in text_of(backing), "+300" in text_of(backing)) == (True, False)
