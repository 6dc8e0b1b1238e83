"""The home screen."""

import pytest

from bot import locales
from tests.bot.chat.server import buttons_of, private_text, refusal, text_of

PAGES = {
    "Daily chips": "You collect",
    "Leaderboard": "Leaderboard",
    "Shop": "You wear one badge",
    "Challenge": "Dealer",
    "Practice": "Dealer",
    "My stats": "21 with five cards",
    "Duel": "Everyone antes",
    "How to play > Bank": "banker",
    "How to play > Rules": "House edge",
    "How to play > Strategy": "Strategy",
    "More > History": "played no hands",
    "More > Fairness": "A shoe that you can check",
    "More > Take a break > 7 days": "Take a break of",
    "More > My data": "all that is stored",
    "More > Erase me": "Erase your",
}


@pytest.mark.parametrize("code", locales.CODES)
async def test_each_page_replaces_the_last_and_leads_back(server, ann, code):
    server.locales[ann.id], t = "en-US" if code == "en" else code, locales.choose(code)
    home = (await server.slash(ann, "blackjack help")).response
    for path, words in PAGES.items():
        for label in path.split(" > "):
            await server.press(ann, t.plural("{count} day", "{count} days", 7) if label == "7 days" else t(label), home)
        assert code != "en" or words in text_of(home), path
        await server.press(ann, t("Back"), home)
        assert t("How to play") in buttons_of(home)
    assert len(server.private_messages(ann)) == 1


@pytest.mark.parametrize(
    ("path", "words"),
    [("Table", "Place your bets"), ("Tournament", "Blackjack night"), ("Duel > Challenge anyone", "challenges anyone")],
)
async def test_a_tap_begins_a_game(server, ann, path, words):
    home = (await server.slash(ann, "blackjack help")).response
    for label in path.split(" > "):
        await server.press(ann, label, home)
    assert words in server.text


async def test_a_leaderboard_changes_its_measure_and_period_on_the_message(server, ann, bob):
    board = (await server.slash(ann, "leaderboard")).response
    await server.pick(ann, board, "Net winnings")
    await server.pick(ann, board, "This week", menu=1)
    assert "Net winnings · This week" in text_of(board)
    assert "Naturals" in private_text(await server.pick(bob, board, "Naturals"))


async def test_a_member_cannot_fill_the_channel_with_tips(server, ann):
    await server.slash(ann, "blackjack open")
    tips = [await server.slash(ann, "blackjack tip", amount="1") for _ in range(20)]
    assert (len(server.chatter), "Try again" in refusal(tips[-1])) == (5, True)
