"""A refusal is private, names its cause and changes nothing."""

import pytest

from tests.bot.chat.server import private_text, refusal


async def test_a_press_out_of_turn_changes_nothing_and_an_onlookers_is_refused(server, ann, bob, mod):
    await server.deal("TS 9S TD 5H 8S 8D", ann, bob)
    before = server.text
    assert "when your turn comes" in private_text(await server.press(bob, "Hit"))
    assert "no hand in this round" in refusal(await server.press(mod, "Hint"))
    assert "no hand in this round" in refusal(await server.press(mod, "Hit"))
    assert server.text == before


async def test_the_second_half_of_a_double_tap_takes_no_card(server, ann):
    await server.deal("2S TD 3S 7D 4S 5S", ann)
    hit = server.id_of("Hit")
    await server.press(ann, "Hit")
    assert "had moved on" in refusal(await server.press_stale(ann, hit))
    assert "`2♠ 3♠ 4♠` hard 9" in server.text


async def test_last_rounds_hit_is_refused(server, ann):
    await server.deal("TS TD 9S 7D 2C 3C 4C 5C", ann)
    hit = server.id_of("Hit")
    await server.press(ann, "Stand")
    await server.press(ann, "Same bet")
    before = server.text
    assert "that round is over" in refusal(await server.press_stale(ann, hit)).lower()
    assert server.text == before


async def test_a_late_press_on_same_bet_does_not_bet_on_the_round_after(server, ann):
    await server.deal("TS TD 9S 7D 2C 3C 4C 5C", ann)
    await server.press(ann, "Stand")
    await server.wait(4)
    same_bet = server.id_of("Same bet")
    await server.press(ann, "Same bet")
    assert "dealt already" in refusal(await server.press_stale(ann, same_bet))
    assert await server.balance(ann) == 100_000


@pytest.mark.parametrize("custom_id", ["", "x", "hc:move", "hc:move:x", "hc:nothing:1", "hc:board:net:never:0"])
async def test_a_button_that_makes_no_sense_is_answered(server, ann, custom_id):
    await server.slash(ann, "blackjack open")
    assert "no longer works" in refusal(await server.press_stale(ann, custom_id))


async def test_a_closed_tables_button_does_not_reach_the_next_table(server, ann):
    await server.slash(ann, "blackjack open")
    same_bet = server.id_of("Same bet")
    await server.slash(ann, "blackjack close")
    await server.slash(ann, "blackjack open")
    assert "has closed" in refusal(await server.press_stale(ann, same_bet))
    assert await server.balance(ann) == 100_000


async def test_bad_bets_and_names_are_refused(server, ann, bob):
    await server.slash(bob, "blackjack bet", amount="100")
    for amount, name, cause in [
        ("abc", None, "not a number"),
        ("-50", None, "negative"),
        ("1.5", None, "whole"),
        ("50001", None, "from 100 to 50,000"),
        ("100", "BOB", "already taken"),
        ("100", "\u200b\u3164", "nothing visible"),
    ]:
        assert cause in refusal(await server.bet(ann, amount, name))
    assert "ann" not in server.text
    assert "ann** ·" not in await server.say(bob, "leaderboard")
    assert await server.balance(ann) == 100_000


async def test_a_player_with_no_chips_is_told_how_to_get_more(server, ann, mod):
    await server.slash(mod, "casino chips", action="set", member=ann, amount="0", reason="test")
    said = refusal(await server.slash(ann, "blackjack bet", amount="all"))
    assert "Not enough chips" in said
    assert "/daily" in said
    assert "/daily" in await server.say(ann, "balance")


async def test_a_ninth_player_is_refused(server, ann):
    for number in range(8):
        await server.slash(server.member(f"p{number}"), "blackjack bet", amount="100")
    assert "full" in refusal(await server.press(ann, "Bet"))
    assert "full" in refusal(await server.press(ann, "Same bet"))


async def test_reserved_seats_are_for_the_opener_and_those_mentioned(server, ann, bob, mod):
    assert "mention each member" in refusal(await server.slash(ann, "blackjack open", players="bob"))
    await server.slash(ann, "blackjack open", players=bob.mention)
    assert f"reserved for {ann.mention} {bob.mention}" in server.text
    assert "reserved" in refusal(await server.press(mod, "Same bet"))
    await server.press(bob, "Same bet")
    await server.press(ann, "Same bet")
    assert "**bob** · bet 100 🪙99,900\n🪑 **ann** · bet 100" in server.text


async def test_a_second_table_and_limits_outside_the_servers_are_refused(server, ann):
    assert "inside this server's" in refusal(await server.slash(ann, "blackjack open", min_bet="1"))
    assert "cannot be above" in refusal(await server.slash(ann, "blackjack open", min_bet="500", max_bet="200"))
    assert "has no table" in refusal(await server.slash(ann, "blackjack leave"))
    await server.slash(ann, "blackjack open")
    assert "has a table already" in refusal(await server.slash(ann, "blackjack open"))
    assert len(server.tables) == 1


async def test_a_missing_permission_is_named(server, ann):
    channel = server.bot.get_channel(server.channel.id)
    await channel.set_permissions(channel.guild.me, send_messages=False)
    assert "Send Messages" in refusal(await server.slash(ann, "blackjack open"))
    assert "Send Messages" in refusal(await server.slash(ann, "blackjack bet", amount="100"))
    assert await server.balance(ann) == 100_000


async def test_a_flood_is_slowed_for_that_member_alone(server, ann, bob):
    await server.slash(ann, "blackjack open")
    answers = [private_text(await ann.slash(server.channel, "balance")) for _ in range(14)]
    assert "too fast" not in answers[0]
    assert "too fast" in answers[-1]
    assert not (await bob.click(server.table, label="Same bet")).ephemeral
    await server.wait(1)
    assert not (await server.press(ann, "Same bet")).ephemeral
