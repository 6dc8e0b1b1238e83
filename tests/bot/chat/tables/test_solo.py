"""/blackjack solo."""

from tests.bot.chat.server import buttons_of, refusal, text_of

WIN, LOSS = "TH TS 9H 7S", "TH TS 6H 9S"


async def test_it_is_dealt_at_once_in_private_beside_the_channels_table_and_counts(server, ann, bob):
    await server.slash(bob, "blackjack open")
    server.shoes.stack(WIN)
    table = await server.slash(ann, "blackjack solo", amount="500")
    assert (table.ephemeral, len(server.tables), "<t:" in text_of(table)) == (True, 1, False)
    assert "Best move: Stand" in text_of(await server.press(ann, "Hint", table.response))
    await server.press(ann, "Stand", table.response)
    assert "+500" in text_of(table)
    assert await server.balance(ann) == 100_500
    assert "+500" in await server.say(ann, "stats")


async def test_the_command_brings_a_hand_back_after_a_restart_and_bets_nothing_more(server, ann):
    server.shoes.stack(WIN)
    await server.slash(ann, "blackjack solo", amount="500")
    await server.restart()
    table = await server.slash(ann, "blackjack solo", server.guild.create_text_channel("lounge"), amount="9000")
    assert "still in play" in table.followups[0].content
    await server.press(ann, "Stand", table.response)
    assert await server.balance(ann) == 100_500


async def test_its_old_buttons_work_after_a_restart(server, ann):
    server.shoes.stack(WIN)
    table = await server.slash(ann, "blackjack solo", amount="500")
    await server.restart()
    await server.press(ann, "Stand", table.response)
    assert ("+500" in text_of(table), server.tables) == (True, [])


async def test_an_abandoned_hand_is_played_and_the_table_closes_without_a_word_in_the_channel(server, ann):
    server.shoes.stack(LOSS)
    await server.slash(ann, "blackjack solo", amount="500")
    await server.wait(1300)
    assert (await server.balance(ann), server.tables, server.chatter) == (99_500, [], [])
    assert list(server.bot.app.tables.sessions()) == []


async def test_without_an_amount_it_waits_for_a_bet_under_the_rules_asked_for(server, ann):
    server.shoes.stack(WIN)
    table = await server.slash(ann, "blackjack solo", rules="classic")
    await server.press(ann, "Same bet", table.response)
    assert buttons_of(table.response)["Stand"]
    assert "Classic" in await server.say(ann, "blackjack rules")
    await server.slash(ann, "blackjack leave")
    assert await server.balance(ann) == 100_100


async def test_it_keeps_to_the_servers_channels_and_limits(server, ann, mod):
    assert "from 100 to 50,000" in refusal(await server.slash(ann, "blackjack solo", amount="5"))
    await server.slash(mod, "casino settings", channels=f"<#{server.guild.create_text_channel('casino').id}>")
    assert "cannot open in this channel" in refusal(await server.slash(ann, "blackjack solo"))
    assert list(server.bot.app.tables.sessions()) == []
