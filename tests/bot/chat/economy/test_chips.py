"""/balance, /daily, /give and the top-up."""

from tests.bot.chat.economy.moderator import set_chips
from tests.bot.chat.server import buttons_of, private_text, refusal, text_of


async def test_the_first_number_of_a_balance_is_the_chips_free_to_bet(server, ann):
    other = server.member("007 agent")
    await server.slash(other, "blackjack bet", amount="500")
    assert (
        await server.say(ann, "balance", member=other)
        == "**99,500** chips free to bet · 500 on the tables · **007 agent**"
    )


async def test_the_daily_is_paid_once_a_utc_day_and_says_when_the_next_is_due(server, ann):
    midnight = "<t:1767312000:f>"  # the simulation begins on 1 January 2026
    assert midnight in await server.say(ann, "daily")
    await server.restart()
    assert f"You have had today's chips. The next are due {midnight}" in await server.say(ann, "daily")
    assert await server.balance(ann) == 110_000


async def test_gifts_are_off_until_turned_on_and_then_capped(server, ann, bob, mod):
    assert "Gifts and stakes are off" in refusal(await server.slash(ann, "give", member=bob, amount="10"))
    await server.slash(mod, "casino settings", transfers=True, transfer_cap="100")
    await server.confirm(ann, "give", member=bob, amount="80")
    assert server.chatter == ["🎁 **ann** gives **bob** 80 chips."]
    assert "ann has 20 of that left" in refusal(await server.slash(ann, "give", member=bob, amount="21"))
    assert "yourself" in refusal(await server.slash(ann, "give", member=ann, amount="1"))
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    assert "Bots have no chips" in refusal(await server.slash(ann, "give", member=robot, amount="1"))
    assert (await server.balance(ann), await server.balance(bob)) == (99_920, 100_080)


async def test_nothing_crosses_from_one_server_to_another(server, ann, mod):
    other = server.env.create_guild()
    there, ann_there = other.create_text_channel("cards"), other.add_member(ann.user)
    await server.slash(mod, "casino settings", starting_chips="5000")
    await server.deal("TS TD 9S 7D", ann)
    stand, here = server.id_of("Stand"), server.channel
    assert await server.balance(ann_there, there) == 100_000
    assert "Nobody is ranked" in text_of(await server.slash(ann_there, "leaderboard", there))
    server.channel = there
    await server.slash(ann_there, "blackjack open")
    assert "has closed" in refusal(await server.press_stale(ann_there, stand))
    assert await server.balance(ann, here) == 4_900


async def test_a_gift_needs_both_members_in_the_server_and_the_ledger_names_both(server, ann, bob, mod):
    await server.slash(mod, "casino settings", transfers=True)
    question = await server.slash(ann, "give", member=bob, amount="80")
    assert "no top-up for 7 days" in private_text(question)
    await server.press(ann, "Confirm", question.response)
    assert "**ann** -80 · gift to bob" in await server.say(mod, "casino ledger", member=ann)
    assert "**bob** +80 · gift from ann" in await server.say(mod, "casino ledger", member=bob)
    await server.confirm(bob, "privacy delete")
    assert "gift to an erased member" in await server.say(mod, "casino ledger", member=ann)
    server.guild.remove_member(bob)
    assert "bob is not in this server" in refusal(await server.slash(ann, "give", member=bob.user, amount="1"))


async def test_a_broke_member_is_told_what_is_due_and_when_but_nothing_on_a_break(server, ann, mod):
    await server.slash(ann, "daily")
    await set_chips(server, mod, ann, 0)
    offer = await server.slash(ann, "blackjack bet", amount="100")
    assert "Your next daily chips are due <t:1767312000:R>" in private_text(offer)
    assert "/daily" not in private_text(offer)
    assert buttons_of((await server.slash(ann, "daily")).response) == {"Take 1,000": True}
    await server.press(ann, "Take 1,000", offer.response)
    assert await server.balance(ann) == 1000

    await set_chips(server, mod, ann, 0)
    assert "Your next top-up is due" in await server.say(ann, "balance")
    await server.confirm(ann, "break", days=1)
    assert await server.say(ann, "balance") == "**0** chips free to bet"


async def test_at_a_table_beyond_a_top_up_the_way_back_is_a_table_of_ones_own(server, ann, bob, mod):
    await server.slash(bob, "blackjack open", min_bet="5000")
    await set_chips(server, mod, ann, 0)
    offer = await server.slash(ann, "blackjack bet", amount="5000")
    assert "At a table of your own you can play from 100" in private_text(offer)
    assert "Play solo" in buttons_of(offer.response)
