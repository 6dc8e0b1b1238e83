"""Tournaments, and tables where everyone acts at once."""

from tests.bot.chat.server import refusal

# Seats 1 and 2 hold 20, seat 3 holds 19 and the rest hold 17, against the dealer's 18.
ROUND = "TS TH TD TC TS TH TD TC KD KS KH 9D 7C 7S 7H 7D 7C 8D "


async def test_eight_play_a_tournament_to_its_podium_with_a_restart_in_the_middle(server):
    players = [server.member(f"p{number}") for number in range(8)]
    server.shoes.stack(ROUND * 3)
    await server.slash(players[0], "blackjack night", rounds=3, chips="1000", pace="together")
    await server.press(players[0], "Join")
    assert "at least 2" in refusal(await server.press(players[0], "Start"))
    for player in players[1:]:
        await server.press(player, "Join")
    await server.press(players[0], "Start")

    for number in 1, 2, 3:
        await server.bet(players[2], 200)
        await server.wait(60 if number == 1 else 20)  # the others miss their bets, which makes them the minimum of 50
        assert f"Round {number} of 3" in server.text
        for place, player in enumerate(players):
            if (number, place) == (2, 4):
                await server.restart()
            assert not (await server.press(player, "Stand")).ephemeral
        assert "tandings" in server.text

    # The first seat rotates, so the winning boxes fall to p0-p2, then p1-p3, then p2-p4.
    podium = server.text.partition("Final standings\n")[2].splitlines()[:5]
    assert set(podium) == {
        "🥇 **p2** · 1,600",
        "🥈 **p1** · 1,050",
        "🥈 **p3** · 1,050",
        "`4` **p0** · 950",
        "`4` **p4** · 950",
    }
    assert await server.balance(players[2]) == 100_000
    board = await server.say(players[0], "leaderboard", by="nights")
    assert "`#1` **p2**\u00a0🏅 · 1" in board
    assert "#2" not in board


async def test_a_night_that_is_closed_early_has_no_winner(server, ann, bob, mod):
    await server.slash(ann, "blackjack night")
    for player in ann, bob:
        await server.press(player, "Join")
    await server.press(ann, "Start")
    await server.slash(mod, "blackjack close")
    assert "Table closed" in server.text
    assert "🥇" not in server.text
    assert "Nobody is ranked" in await server.say(ann, "leaderboard", by="nights")


async def test_a_break_puts_a_player_out_and_keeps_them_out(server, ann, bob, mod):
    await server.slash(ann, "blackjack night")
    for player in ann, bob, mod:
        await server.press(player, "Join")
    await server.press(ann, "Start")
    await server.confirm(bob, "break", days=1)
    await server.slash(mod, "blackjack close")
    assert "**bob** · 10,000 · left" in server.text
    await server.slash(ann, "blackjack night")
    assert "on a break" in refusal(await server.press(bob, "Join"))


async def test_at_once_a_neighbours_move_makes_no_press_stale_but_ones_own_does(server, ann, bob):
    await server.deal("2S 2H TD 3S 3H 7D 4S 5H 6C", ann, bob, pace="together")
    hit = server.id_of("Hit")
    assert not (await server.press_stale(bob, hit)).ephemeral
    assert not (await server.press_stale(ann, hit)).ephemeral
    assert "had moved on" in refusal(await server.press_stale(ann, hit))
    assert "`2♥ 3♥ 4♠` 9" in server.text
    assert "`2♠ 3♠ 5♥` 10" in server.text


async def test_closing_in_the_last_round_cannot_cancel_the_winner(server, ann, bob):
    server.shoes.stack("TS TH TD 6S KH 9D")
    await server.slash(ann, "blackjack night", rounds=1)
    for player, label in (ann, "Join"), (bob, "Join"), (ann, "Start"), (ann, "Same bet"), (bob, "Same bet"):
        await server.press(player, label)
    await server.slash(ann, "blackjack close")
    await server.wait(60)
    assert "🥇 **bob**" in server.text
    assert "Tournaments won: 1" in await server.say(bob, "stats")


async def test_players_who_have_walked_away_from_a_tournament_are_nudged_once_and_no_more(server, ann, bob):
    server.shoes.stack("TS TH TD 8S 8H 8D " * 5)
    await server.slash(ann, "blackjack night", rounds=5)
    for player, label in (ann, "Join"), (bob, "Join"), (ann, "Start"):
        await server.press(player, label)
    assert "minimum bet in this tournament is 500" in refusal(await server.bet(ann, 100))
    await server.wait(500)
    assert "Final standings" in server.text
    assert sum("it is your turn" in str(request.json) for request in server.env.http_requests) == 1
