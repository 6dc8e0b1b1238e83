"""The dealer's play, a card at a time."""

import re

import pytest

from bot.chat.tables import messages
from bot.chat.throttle import Pacer
from tests.bot.chat.server import private_text, text_of

NINETEEN_AGAINST_SIX_CARDS = "TS 2D 9S 3D 2C 4C 2H 5H"


@pytest.fixture(autouse=True)
def _watch_each_step(server):
    server.skips_reveal = False


def dealer(server):
    return re.search(r"\n# `(.*?)`", server.text)[1]


def writes(server):
    return len(server.table_writes())


async def test_the_hole_card_turns_then_come_the_draws_then_the_result_in_four_edits(server, ann):
    await server.deal(NINETEEN_AGAINST_SIX_CARDS, ann)
    before, seen = writes(server), []
    await server.press(ann, "Stand")
    for _ in range(3):
        seen.append(dealer(server))
        assert not re.search(r"✅|[+-]100|100,[01]00", server.text)
        await server.wait(1)
    assert seen == ["2♦ 3♦", "2♦ 3♦ 2♣ 4♣ 2♥", "2♦ 3♦ 2♣ 4♣ 2♥ 5♥"]
    assert "✅ **ann** **+100**" in server.text
    assert writes(server) - before == 4


async def test_a_bet_during_the_reveal_adds_no_edit_and_the_menu_gives_nothing_away(server, ann, bob):
    await server.deal(NINETEEN_AGAINST_SIX_CARDS, ann)
    before = writes(server)
    await server.press(ann, "Stand")
    menu = private_text(await server.press(ann, "☰"))
    assert "**99,900**" in menu
    assert "Last round" not in menu
    await server.press_stale(bob, server.id_of("500").replace(":500", ":300"))
    await server.wait(3)
    assert writes(server) - before == 4 + 1  # his press's own answer
    assert "**bob** · bet 300" in server.text


async def test_a_lone_player_who_bets_ahead_sees_the_result_before_the_next_deal(server, ann):
    await server.deal("TS TD 9S 7D 2S 3S 4S 5S", ann)
    await server.wait(1)
    await server.choose(ann, "Same bet")
    await server.press(ann, "Stand")
    await server.wait(1)
    for _ in range(3):
        assert "✅ **ann** **+100**" in server.text
        await server.wait(1)
    await server.wait(1.5)
    assert "Round 2" in server.text


async def test_a_table_that_closes_with_its_round_still_shows_the_dealer_play(server, ann):
    await server.deal(NINETEEN_AGAINST_SIX_CARDS, ann)
    await server.slash(ann, "blackjack close")
    await server.press(ann, "Stand")
    assert "closed" not in server.text
    await server.wait(3)
    assert "✅ **ann** **+100**" in server.text
    assert "**Table closed.**" in server.text
    assert list(server.bot.app.tables.sessions()) == []


async def test_a_crash_skips_to_the_result(server, ann):
    await server.deal(NINETEEN_AGAINST_SIX_CARDS, ann)
    await server.press(ann, "Stand")
    await server.restart()
    assert "**+100**" in server.text


async def test_a_clean_stop_shows_the_result_first(server, ann):
    await server.deal(NINETEEN_AGAINST_SIX_CARDS, ann)
    await server.press(ann, "Stand")
    await server.bot.close()
    assert "**+100**" in server.text


async def test_without_a_token_a_busy_bot_gives_the_result_in_one_edit(server, ann, monkeypatch):
    await server.deal(NINETEEN_AGAINST_SIX_CARDS, ann)
    await server.restart()
    monkeypatch.setattr(Pacer, "is_backed_up", True)
    await server.wait(29.5)
    before = writes(server)
    await server.wait(0.7)
    assert "**+100**" in server.text
    await server.wait(5)
    assert writes(server) - before == 1


@pytest.mark.parametrize("command", ["balance", "history", "stats", "leaderboard", "blackjack help", "shop"])
async def test_no_answer_comes_before_the_table_has_shown_the_result(server, ann, command):
    await server.deal(NINETEEN_AGAINST_SIX_CARDS, ann)
    await server.press(ann, "Stand")
    asked = await server.slash(ann, command)
    assert not (asked.response and text_of(asked))
    await server.wait(3)
    assert "**+100**" in server.text
    assert text_of(asked)


async def test_a_busy_process_skips_to_the_result(server, ann, monkeypatch):
    await server.deal(NINETEEN_AGAINST_SIX_CARDS, ann)
    monkeypatch.setattr(messages, "BUSY_PRESSES", 1)
    await server.press(ann, "Stand")
    assert "**+100**" in server.text


async def test_a_server_can_turn_it_off(server, ann, mod):
    await server.slash(mod, "casino settings", reveal=False)
    await server.deal(NINETEEN_AGAINST_SIX_CARDS, ann)
    await server.press(ann, "Stand")
    assert "**+100**" in server.text


async def test_the_bet_form_does_not_give_the_result_away_by_the_balance(server, ann):
    await server.deal(NINETEEN_AGAINST_SIX_CARDS, ann)
    await server.press(ann, "Stand")
    assert "100,100" not in str((await server.press_stale(ann, server.id_of("Bet"))).modal)
    await server.wait(3)
    assert "100,100" in str((await server.press(ann, "Bet")).modal)
