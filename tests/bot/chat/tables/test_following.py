"""The table stays in view while people talk, and each player has one private panel."""

import pytest

from bot import locales
from bot.chat.throttle import Pacer
from tests.bot.chat.server import buttons_of, refusal, text_of

ROUND = "TS 5S TD 9S 6H 7D "


async def talk(server, who, lines):
    for _ in range(lines):
        await who.send(server.channel, "hello")


async def deal_by_buttons(server, *players):
    server.shoes.stack(ROUND * 10)
    await server.slash(players[0], "blackjack open")
    for player in players:
        await server.press(player, "Same bet")
    await server.press(players[0], "Deal")


@pytest.mark.parametrize("ahead", [0, -3600, 3600], ids=["true clock", "an hour behind", "an hour ahead"])
@pytest.mark.parametrize(("lines", "moves"), [(2, False), (3, True)])
async def test_the_next_turn_is_drawn_silently_at_the_foot_once_talk_has_buried_it(
    server, ann, bob, lines, moves, ahead
):
    server.clock.ahead = ahead
    await deal_by_buttons(server, ann, bob)
    before = server.table.id
    await talk(server, bob, lines)
    await server.wait(6)
    assert server.table.id == before
    await server.press(ann, "Stand")
    assert (server.table.id != before, server.table.flags.silent, len(server.tables)) == (moves, moves, 1)
    assert "**bob** to play" in server.text


async def test_it_is_redrawn_where_it_is_while_the_bots_calls_are_queued_and_moves_later(server, ann, bob, monkeypatch):
    await deal_by_buttons(server, ann, bob)
    before = server.table.id
    await talk(server, bob, 3)
    await server.wait(6)
    with monkeypatch.context() as busy:
        busy.setattr(Pacer, "is_backed_up", True)
        await server.press(ann, "Stand")
        assert (server.table.id, "**bob** to play" in server.text) == (before, True)
    await server.press(bob, "Hit")
    assert (server.table.id > before, len(server.tables)) == (True, 1)


async def test_the_old_copy_goes_even_if_discord_fails_to_delete_it_at_first(server, ann, bob):
    await deal_by_buttons(server, ann, bob)
    await talk(server, bob, 3)
    await server.wait(6)
    server.env.inject_error("DELETE", "/channels/*/messages/*", status=503, times=2)
    await server.press(ann, "Stand")
    assert len(server.tables) == 2
    await server.wait(5)
    assert len(server.tables) == 1


async def test_it_moves_at_most_once_in_five_seconds_and_a_press_on_the_old_copy_counts(server, ann, bob, mod):
    await server.slash(mod, "casino settings", reveal=False)
    await deal_by_buttons(server, ann, bob)
    await talk(server, bob, 3)
    await server.press(ann, "Stand")
    moved = server.table.id
    await talk(server, ann, 3)
    await server.press(bob, "Stand")
    assert (server.table.id, "**+100**" in server.text) == (moved, True)
    await server.wait(5)
    assert (server.table.id > moved, len(server.tables)) == (True, 1)


async def test_an_idle_table_stays_where_it_is_and_so_does_any_once_following_is_off(server, ann, bob, mod):
    await deal_by_buttons(server, ann, bob)
    before = server.table.id
    await server.slash(mod, "casino settings", follow=False)
    await talk(server, bob, 8)
    for player in ann, bob:
        await server.press(player, "Stand")
    await server.slash(mod, "casino settings", follow=True)
    await talk(server, bob, 8)
    await server.wait(60)
    assert server.table.id == before


async def test_a_lobby_follows_the_talk_when_someone_joins(server, ann, bob):
    await server.slash(ann, "blackjack night")
    before = server.table.id
    await talk(server, bob, 3)
    await server.press(bob, "Join")
    assert (server.table.id > before, len(server.tables), "joined:** bob" in server.text) == (True, 1, True)


async def test_ten_rounds_of_hints_choosing_ahead_and_refusals_leave_one_private_message(server, ann, bob):
    await deal_by_buttons(server, ann, bob)
    for _ in range(10):
        first, second = (ann, bob) if "**ann** to play" in server.text else (bob, ann)
        await server.press(second, "Hint")
        await server.press(second, "Stand")
        await server.press(first, "Hint")
        await server.press(first, "Stand")
        assert refusal(await server.slash(first, "blackjack bet", amount="1"))
        for player in ann, bob:
            await server.press(player, "Same bet")
        await server.wait(5)
    assert "Round 11" in server.text
    assert [len(server.private_messages(player)) for player in (ann, bob)] == [1, 1]


async def test_a_whole_round_is_played_from_the_panel_in_the_players_own_language(server, ann, bob):
    server.locales = {ann.id: "ko", bob.id: "zh-CN"}
    server.shoes.stack("5S TD 6S 7D 9S")
    await server.slash(ann, "blackjack open")
    panel, t = (await server.panel(bob)).response, locales.choose("zh-CN")
    for label in "100", t("Deal"), t("Double"):
        await server.press(bob, label, panel)
    assert ("+200" in text_of(panel), t("Same bet") in buttons_of(panel), "딜러" in server.text) == (True, True, True)


async def test_a_press_on_a_panel_that_a_restart_left_behind_refreshes_it(server, ann, bob):
    await deal_by_buttons(server, ann, bob)
    panel = (await server.panel(bob)).response
    await server.restart()
    await server.press(ann, "Stand")
    assert "Your turn" not in text_of(panel)
    await server.press(bob, "Hint", panel)
    assert "Your turn" in text_of(panel)


async def test_names_that_begin_alike_can_be_told_apart(server):
    players = [server.member(f"Christopher Columbus {letter}") for letter in "AB"]
    await server.deal(ROUND, *players)
    assert ("…A" in server.text, "…B" in server.text) == (True, True)


async def test_the_dealer_remarks_on_a_streak_and_announces_a_badge(server, ann):
    await server.deal("TS TD 9S 7D " * 3 + "2S TS 3S 7S 4S 5S 7H", ann)
    for _ in range(3):
        await server.press(ann, "Stand")
        said = server.text
        await server.press(ann, "Same bet")
        await server.wait(5)
    assert "That is 3 in a row for ann." in said
    for _ in range(3):
        await server.press(ann, "Hit")
    assert "A badge for ann" in server.text


@pytest.mark.parametrize("verb", ["close", "leave", "show"])
async def test_with_a_solo_table_too_the_member_is_asked_which_they_mean(server, mod, verb):
    await server.slash(mod, "blackjack bet", amount="100")
    await server.slash(mod, "blackjack solo")
    question = await server.slash(mod, f"blackjack {verb}")
    await server.press(mod, "My solo table", question.response)
    assert "**mod** · bet 100" in server.text
