"""DMs and group chats, where the bot has nothing but the tokens of interactions."""

import asyncio

import pytest

from tests.process.host import Table, answered, told, until
from tests.rig import User
from tests.table_text import round_number, to_act

ON = {"HOLECARD_GROUP_CHATS": "on", "stacked": True}


async def press_on_the_newest(table, player, label):
    message = await until(lambda: next((it for it in reversed(table.messages) if f"[{label}]" in it.text), None))
    return await answered(table.rig.press(player, message, label))


async def stand_until(table, friends, is_over):
    async with asyncio.timeout(90):
        while not is_over():
            names = to_act(table.text)
            await (table.play(friends[names[0]], "Stand") if names else asyncio.sleep(0.05))


@pytest.mark.slow
async def test_three_friends_play_ten_rounds_and_a_duel_through_a_kill_and_an_expired_token(host):
    rig, friends = host.rig, {name: User(name) for name in ("ann", "bob", "cy")}
    bot, (ann, bob, _) = await host.start(**ON), friends.values()
    await told(rig.slash(ann, rig.channel(), "daily"))
    host.stack("TH TS TD 9C 9H 9S 9D 8C " * 12)
    table = Table(host, rig.group_chat(ann))
    await answered(rig.slash(ann, table.channel, "blackjack bet", amount="500"))

    for number in range(1, 11):
        for friend in friends.values():
            await press_on_the_newest(table, friend, "Same bet")
        if number == 1:
            await table.play(ann, "Deal")
        await until(lambda number=number: round_number(table.text) == number)
        if number == 4:
            await bot.kill()
            rig.expire_tokens()
            await bot.start(settle=0)
        await stand_until(table, friends, lambda: "Place your bets" in table.text)
    assert await table.chips(ann) == 105_000
    await told(rig.slash(ann, table.channel, "blackjack close"))

    host.stack("TS 9H JD 8C 9H TS 8C JD " * 3)
    await answered(rig.slash(ann, table.channel, "blackjack duel"))
    await press_on_the_newest(table, bob, "Accept")
    await stand_until(table, friends, lambda: "**ann** wins!" in table.text)

    assert (rig.rest.rejected, host.requests(f"/channels/{table.channel.id}")) == ([], [])
    assert (await host.audit()).faults == []


@pytest.mark.slow
async def test_a_press_that_overtakes_a_post_leaves_the_private_message_that_lent_its_token_alone(host, ann):
    rig, bob = host.rig, User("bob")
    bot = await host.start(**ON)
    await told(rig.slash(ann, rig.channel(), "daily"))
    host.stack("2H 2S TD 3C 3H 9S 2D 2C")
    table = Table(host, rig.group_chat(ann))
    await answered(rig.slash(ann, table.channel, "blackjack bet", amount="500"))
    await table.play(bob, "Same bet")
    await table.play(ann, "Deal")
    await bot.kill()
    await host.start(HOLECARD_GROUP_CHATS="on", module="tests.process.slow_drawing_bot")

    balance = (await answered(rig.slash(ann, table.channel, "balance"))).message
    said = balance.text
    await table.play(ann, "Stand")
    await until(lambda: to_act(table.text) == ["bob"])

    assert (rig.rest.rejected, balance.text, len(table.messages)) == ([], said, 1)


async def test_a_stranger_cannot_begin_a_casino_and_a_break_holds_in_every_chat(host, ann):
    rig = host.rig
    await host.start(**ON)
    first, second, server = rig.group_chat(ann), rig.group_chat(ann), rig.channel()
    assert "first play it in a server" in await told(rig.slash(ann, first, "daily"))
    assert host.sql("SELECT * FROM casinos WHERE casino_id < 0") == []

    for place in server, first:
        assert "have 110,000" in await told(rig.slash(ann, place, "daily"))
    question = (await answered(rig.slash(ann, server, "break", days=3))).message
    await told(rig.press(ann, question, "Confirm"))
    for chat in first, second:
        assert "on a break" in await told(rig.slash(ann, chat, "blackjack bet", amount="100"))

    question = (await answered(rig.slash(ann, second, "privacy delete"))).message
    await told(rig.press(ann, question, "In all my chats"))
    assert host.sql("SELECT casino_id FROM accounts WHERE user_id = ?", ann.id) == [(server.guild.id,)]
    assert rig.rest.rejected == []


async def test_they_are_not_offered_until_the_host_turns_them_on(host, ann):
    await host.start()
    with pytest.raises(ValueError, match="has no /daily"):
        host.rig.slash(ann, host.rig.group_chat(ann), "daily")
