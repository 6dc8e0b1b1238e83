"""A duel and a bank game, as the players and the onlookers see them."""

from tests.bot.chat.server import buttons_of, private_text, refusal, text_of


def table_of(server):
    return next(message for message in server.tables if "My cards" in buttons_of(message))


async def test_a_duel_from_the_challenge_to_the_rematch(server, ann, bob, mod):
    server.shoes.stack("TS 9H JD 8C 9H TS 8C JD " * 3)
    await server.slash(ann, "blackjack duel", member=bob)
    assert "for someone else" in refusal(await server.press(mod, "Accept"))
    await server.press(bob, "Accept")
    await server.wait(6)
    panels = {who: (await server.press(who, "My cards", table_of(server))).response for who in (ann, bob)}
    assert ("J♦" in text_of(panels[ann]), "J♦" in text_of(panels[bob])) == (True, False)

    onlooker = [text_of(table_of(server)), private_text(await server.press(mod, "My cards", table_of(server)))]
    onlooker += [await server.say(mod, "history"), await server.say(mod, "casino ledger", member=ann)]
    onlooker.append((await (await server.slash(bob, "privacy export")).response.attachments[0].read()).decode())
    assert [text for text in onlooker if "J♦" in text or "JD" in text] == []

    while "Rematch" not in server.buttons:
        for who, panel in panels.items():
            if "Your turn" in text_of(panel):
                await server.press(who, "Stand", panel)
        await server.wait(1)
    assert "**ann** wins!" in server.text
    assert "All their duels: **ann** 1, **bob** 0" in server.text
    assert "J♦" in await server.say(bob, "history")
    assert "**ann**" in await server.say(bob, "leaderboard", by="rating")

    result = server.table
    for who in bob, ann:
        await server.press(who, "Rematch", result)
    await server.wait(6)
    assert "Round 1 of 6" in text_of(table_of(server))


async def test_a_secret_bust_is_told_to_stand_and_two_busts_are_explained(server, ann, bob):
    server.shoes.stack("TS 9H JD 8C KS KH")
    await server.slash(ann, "blackjack duel", member=bob)
    assert "Your balance is not touched." in server.text
    await server.press(bob, "Accept")
    await server.wait(6)
    panels = {who: (await server.press(who, "My cards", table_of(server))).response for who in (ann, bob)}
    for who, panel in sorted(panels.items(), key=lambda each: "Your turn" not in text_of(each[1])):
        assert "Press **Stand**" not in text_of(panel)
        await server.press(who, "Hit", panel)
        assert "Press **Stand**" in text_of(panel)
        await server.press(who, "Stand", panel)
        await server.wait(1)
    assert "a bust ties with a bust" in text_of(table_of(server))


async def test_a_duel_takes_a_thread_if_the_channel_has_a_table(server, ann, bob):
    await server.slash(ann, "blackjack open")
    await server.slash(ann, "blackjack duel")
    await server.press(bob, "Accept")
    await server.wait(8)
    (thread,) = server.channel.threads
    assert f"<#{thread.id}>" in server.text


async def test_a_bank_game_starts_in_two_taps_and_the_banker_opens_one_seat(server, ann, bob, mod):
    server.shoes.stack("TS 9H TD 8S 7H 6D 4C")
    await server.slash(ann, "blackjack night")
    lobby, everyone = server.table, (ann, bob, mod)
    for who in everyone:
        await server.press(who, "Join")
    for label in "Bank", "Start":
        await server.press(ann, label, lobby)
    await server.wait(62)
    banker = next(who for who in everyone if f"🎩 {who.name}" in text_of(table_of(server)))
    assert "♠" not in text_of(table_of(server))
    for who in (who for who in everyone if who is not banker):
        await server.press(who, "Stand", table_of(server))
    second = server.bot.app.tables.in_channel(server.guild.id, server.channel.id).view().round.boxes[1].name
    await server.pick(banker, table_of(server), second)
    assert ("9♥ 7♥" in text_of(table_of(server)), "10♠" in text_of(table_of(server))) == (True, False)
    await server.press(banker, "Hit", table_of(server))
    await server.press(banker, "Open all", table_of(server))
    assert "opened against 16" in server.text


async def test_start_on_a_lobby_that_has_a_time_asks_first(server, ann, bob, mod):
    await server.slash(mod, "blackjack night", starts="in 2d", repeat="weekly")
    for who in ann, bob:
        await server.press(who, "Join")
    assert "That week will then have no tournament" in private_text(await server.press(mod, "Start"))
    assert "Join" in server.buttons
