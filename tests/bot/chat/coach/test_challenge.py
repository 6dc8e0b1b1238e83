"""/blackjack challenge."""

import json
import re

import pytest

from tests.bot.chat.coach.learner import DAY, Screen, skip, take_challenge
from tests.bot.chat.server import buttons_of, components_of, private_text, refusal, text_of


async def test_everyone_gets_the_same_ten_and_is_scored_by_the_chips_given_up(server, ann, bob):
    first, second = await Screen.of(server, ann, "challenge"), await Screen.of(server, bob, "challenge")
    hands, lost = [], 0
    for number in range(10):
        assert first.cards == second.cards
        assert f"{number + 1}/10" in second.text
        assert not re.search("[🟩🟨🟥✅❌]", second.text), "nothing is judged before the end"
        hands.append(first.cards.rpartition(" ")[0])
        await first.answer()
        lost += await second.answer(right=number < 8)

    assert "🟩" * 10 + "\n**1,000** points · 10 of 10 right" in first.text
    assert f"**{1000 - lost}** points · 8 of 10 right" in second.text
    assert "Place 2 of 2" in second.text
    assert await server.balance(bob) == 100_000

    await second.press("Explain")
    explained = second.text
    await second.press("Next")
    assert all(hand in explained + second.text for hand in hands)
    assert (explained.count("is right"), second.text.count("is right"), second.text.count("gives up")) == (5, 3, 2)
    await second.press("My result")
    assert "8 of 10 right" in second.text

    board = await server.say(bob, "leaderboard", by="challenge")
    assert re.search(rf"ann.*1,000.*\n.*bob.*{1000 - lost}", board)


@pytest.mark.slow
async def test_a_shared_result_spoils_nothing_and_invites_the_others(server, ann, bob):
    screen = await take_challenge(server, ann)
    shared = await screen.press("Share")
    assert not shared.ephemeral
    assert "**ann**" in text_of(shared)
    assert "🟩" * 10 in text_of(shared)
    assert not re.search("[♠♥♦♣]|Hit|Stand|Double|Split|Surrender", text_of(shared))
    assert "shared that a moment ago" in refusal(await screen.press("Share"))
    assert "1/10" in private_text(await server.press(bob, "Take the challenge", shared.response))


@pytest.mark.slow
async def test_neither_starting_again_nor_a_restart_nor_new_rules_give_a_second_try(server, ann, mod):
    first = await Screen.of(server, ann, "challenge")
    stale = await Screen.of(server, ann, "challenge")
    lost = await first.answer(right=False)
    await server.slash(mod, "casino rules", preset="classic")
    await server.restart()

    await stale.answer()
    again = await Screen.of(server, ann, "challenge")
    assert stale.text == again.text == first.text
    assert "Vegas" in (await Screen.of(server, mod, "challenge")).text
    await again.finish()
    await first.answer()
    assert first.text == (await Screen.of(server, ann, "challenge")).text
    assert f"**{max(1000 - lost, 0)}** points · 9 of 10" in first.text


@pytest.mark.slow
async def test_an_erasure_gives_no_second_try_and_leaves_nothing_else(server, ann):
    await take_challenge(server, ann)
    exported = json.loads(await (await server.slash(ann, "privacy export")).response.attachments[0].read())
    assert (exported["challenge"]["points"], len(exported["challenge"]["moves"])) == (1000, 10)
    assert len(exported["practice"]["levels"]) == 10

    await server.confirm(ann, "privacy delete")
    assert "had your try" in await server.say(ann, "blackjack challenge")
    count = "SELECT (SELECT count(*) FROM attempts) + (SELECT count(*) FROM learners)"
    assert await server.database.read(lambda db: db.exec_driver_sql(count).scalar()) == 0
    skip(server, DAY)
    assert "1/10" in await server.say(ann, "blackjack challenge")


@pytest.mark.slow
async def test_a_double_tap_answers_once_and_shares_nothing(server, ann):
    screen = await Screen.of(server, ann, "challenge")
    await screen.answer()
    await screen.answer(at_once=True)
    assert "2/10" in screen.text
    await screen.finish()
    await screen.press("Share", at_once=True)
    assert server.chatter == []


@pytest.mark.slow
async def test_a_move_that_the_hand_does_not_offer_is_refused(server, ann):
    screen = await Screen.of(server, ann, "challenge")
    hit = next(part["custom_id"] for part in components_of(screen.opened.response) if part.get("label") == "Hit")
    assert "not allowed" in refusal(await server.press_stale(ann, hit.replace("hit", "insure"), screen.opened.response))
    assert "1/10" in await server.say(ann, "blackjack challenge")


@pytest.mark.slow
async def test_a_streak_grows_across_midnights_and_restarts_and_ends_with_a_missed_day(server, ann, bob):
    assert "1-day streak" in (await take_challenge(server, ann)).text
    skip(server, 2 * DAY - server.clock.now() % DAY - 5)
    late = await Screen.of(server, ann, "challenge")
    await server.wait(10)
    await server.restart()
    await server.slash(bob, "blackjack challenge")
    await late.finish()
    assert "2-day streak" in late.text
    assert "3-day streak" in (await take_challenge(server, ann)).text
    assert "challenge is over" in refusal(await late.press("Share"))

    skip(server, 2 * DAY)
    broken = await take_challenge(server, ann)
    assert "1-day streak" in broken.text
    assert "longest streak 3" in broken.text
    assert "4,000" in await server.say(ann, "leaderboard", by="challenge", period="all")


@pytest.mark.slow
async def test_each_server_draws_its_own_hands(server, ann):
    elsewhere = server.env.create_guild()
    stranger, channel = server.member("stranger", guild=elsewhere), elsewhere.create_text_channel("cards")
    await server.slash(ann, "blackjack challenge")
    await server.slash(stranger, "blackjack challenge", channel)
    stored = await server.database.read(lambda db: db.exec_driver_sql("SELECT challenge FROM challenges").all())
    assert len(set(stored)) == 2


@pytest.mark.slow
async def test_a_member_on_a_break_can_take_it_but_is_invited_to_nothing(server, ann):
    screen = await take_challenge(server, ann)
    assert ("Practice" in screen.buttons, "The next opens" in screen.text) == (True, True)
    await server.confirm(ann, "break", days=7)
    result = await server.slash(ann, "blackjack challenge")
    assert list(buttons_of(result.response)) == ["Explain", "Share"]
    assert "The next opens" not in text_of(result)


async def test_the_command_after_midnight_gives_the_next_question_and_keeps_the_streak(server, ann, bob):
    await take_challenge(server, ann)
    skip(server, 2 * DAY - server.clock.now() % DAY - 120)
    late = await Screen.of(server, ann, "challenge")
    for _ in range(9):
        await late.answer()
    skip(server, 180)
    await server.slash(bob, "blackjack challenge")

    resumed = await Screen.of(server, ann, "challenge")
    assert "10/10" in resumed.text
    await resumed.answer()
    assert "2-day streak" in resumed.text
    assert "The next opens" not in resumed.text
    todays = Screen(server, ann, await resumed.press("Today's challenge"))
    await todays.finish()
    assert "3-day streak" in todays.text


async def test_a_score_of_nothing_is_ranked_and_what_was_given_up_is_called_a_total(server, ann):
    screen = await Screen.of(server, ann, "challenge")
    assert "double after a split" in screen.text
    lost = 0
    for _ in range(10):
        asked = screen.question
        lost += asked.cost(asked.ranked[-1])
        await screen.press(asked.ranked[-1].title())
    assert "**0** points" in screen.text
    assert f"In all, your ten moves gave up {lost:,} expected chips" in screen.text
    assert "**ann**" in await server.say(ann, "leaderboard", by="challenge")
