"""A refusal is private, names its cause and changes nothing."""

import pytest

from tests.chat.club import refusal


async def test_a_press_out_of_turn_or_from_an_onlooker_is_refused(club, ann, bob, mod):
    await club.deal("TS 9S TD 5H 8S 8D", ann, bob)
    before = club.text
    assert "not your turn" in refusal(await club.press(bob, "Hit"))
    assert "not your turn" in refusal(await club.press(bob, "Hint"))
    assert "no hand in this round" in refusal(await club.press(mod, "Hit"))
    assert club.text == before


async def test_the_second_half_of_a_double_tap_takes_no_card(club, ann):
    await club.deal("2S TD 3S 7D 4S 5S", ann)
    hit = club.id_of("Hit")
    await club.press(ann, "Hit")
    assert "had moved on" in refusal(await club.press_stale(ann, hit))
    assert "`2♠ 3♠ 4♠` · **hard 9**" in club.text


async def test_last_rounds_hit_is_refused(club, ann):
    await club.deal("TS TD 9S 7D 2C 3C 4C 5C", ann)
    hit = club.id_of("Hit")
    await club.press(ann, "Stand")
    await club.press(ann, "Same bet")
    before = club.text
    assert "that round is over" in refusal(await club.press_stale(ann, hit)).lower()
    assert club.text == before


async def test_a_double_tap_on_same_bet_does_not_bet_on_the_round_after(club, ann):
    await club.deal("TS TD 9S 7D 2C 3C 4C 5C", ann)
    await club.press(ann, "Stand")
    same_bet = club.id_of("Same bet")
    await club.press(ann, "Same bet")
    assert "dealt already" in refusal(await club.press_stale(ann, same_bet))
    assert "dealt already" in refusal(await club.press(ann, "Same bet"))  # this tap met the redrawn button
    assert await club.balance(ann) == 100_000
    await club.wait(1)
    await club.press(ann, "Same bet")
    assert await club.balance(ann) == 99_900


@pytest.mark.parametrize("custom_id", ["", "x", "hc:move", "hc:move:x", "hc:nothing:1", "hc:board:net:never:0"])
async def test_a_button_that_makes_no_sense_is_answered(club, ann, custom_id):
    await club.slash(ann, "blackjack open")
    assert "no longer works" in refusal(await club.press_stale(ann, custom_id))


async def test_a_closed_tables_button_does_not_reach_the_next_table(club, ann):
    await club.slash(ann, "blackjack open")
    same_bet = club.id_of("Same bet")
    await club.slash(ann, "blackjack close")
    await club.slash(ann, "blackjack open")
    assert "has closed" in refusal(await club.press_stale(ann, same_bet))
    assert await club.balance(ann) == 100_000


async def test_bad_bets_and_names_are_refused(club, ann, bob):
    await club.slash(bob, "blackjack bet", amount="100")
    for amount, name, cause in [
        ("abc", None, "not a number"),
        ("-50", None, "negative"),
        ("1.5", None, "whole"),
        ("50001", None, "from 100 to 50,000"),
        ("100", "BOB", "already taken"),
        ("100", "\u200b\u3164", "nothing visible"),
    ]:
        assert cause in refusal(await club.bet(ann, amount, name))
    assert "ann" not in club.text
    assert "ann** ·" not in await club.say(bob, "leaderboard")
    assert await club.balance(ann) == 100_000


async def test_a_player_with_no_chips_is_told_how_to_get_more(club, ann, mod):
    await club.slash(mod, "casino chips", action="set", member=ann, amount="0", reason="test")
    said = refusal(await club.slash(ann, "blackjack bet", amount="all"))
    assert "Not enough chips" in said
    assert "/daily" in said
    assert "/daily" in await club.say(ann, "balance")


async def test_a_ninth_player_is_refused(club, ann):
    for number in range(8):
        await club.slash(club.member(f"p{number}"), "blackjack bet", amount="100")
    assert "full" in refusal(await club.press(ann, "Bet"))
    assert "full" in refusal(await club.press(ann, "Same bet"))


async def test_reserved_seats_are_for_the_opener_and_those_mentioned(club, ann, bob, mod):
    assert "mention each member" in refusal(await club.slash(ann, "blackjack open", players="bob"))
    await club.slash(ann, "blackjack open", players=bob.mention)
    assert f"reserved for {ann.mention} {bob.mention}" in club.text
    assert "reserved" in refusal(await club.press(mod, "Same bet"))
    await club.press(bob, "Same bet")
    await club.press(ann, "Same bet")
    assert "**bob** 100 · **ann** 100" in club.text


async def test_a_second_table_and_limits_outside_the_servers_are_refused(club, ann):
    assert "inside this server's" in refusal(await club.slash(ann, "blackjack open", min_bet="1"))
    assert "cannot be above" in refusal(await club.slash(ann, "blackjack open", min_bet="500", max_bet="200"))
    assert "has no table" in refusal(await club.slash(ann, "blackjack leave"))
    await club.slash(ann, "blackjack open")
    assert "has a table already" in refusal(await club.slash(ann, "blackjack open"))
    assert len(club.tables) == 1


async def test_a_missing_permission_is_named(club, ann):
    channel = club.bot.get_channel(club.channel.id)
    await channel.set_permissions(channel.guild.me, send_messages=False)
    assert "Send Messages" in refusal(await club.slash(ann, "blackjack open"))
    assert "Send Messages" in refusal(await club.slash(ann, "blackjack bet", amount="100"))
    assert await club.balance(ann) == 100_000


async def test_a_flood_is_slowed_for_that_member_alone(club, ann, bob):
    await club.slash(ann, "blackjack open")
    answers = [refusal(await ann.click(club.table, label="Leave")) for _ in range(14)]
    assert "too fast" not in answers[0]
    assert "too fast" in answers[-1]
    assert not (await bob.click(club.table, label="Same bet")).ephemeral
    await club.wait(1)
    assert not (await club.press(ann, "Same bet")).ephemeral
