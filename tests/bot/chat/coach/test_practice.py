"""/blackjack practice."""

import pytest

from bot import locales
from bot.chat.coach.questions import reason_text
from domain.coach.questions import Reason, why
from domain.game.hand import Move
from tests.bot.chat.coach.learner import Screen
from tests.bot.chat.server import private_text, text_of
from tests.domain.coach.lessons import question, questions


async def test_each_answer_is_judged_at_once_above_the_next_hand(server, ann):
    screen = await Screen.of(server, ann, "practice")
    assert list(screen.buttons) == ["Hit", "Stand", "Double", "Split", "Surrender", "Progress"]
    await screen.answer()
    assert screen.text.startswith("✅")
    while not (asked := screen.question).margin:
        await screen.answer()
    cost = await screen.answer(right=False)
    best, made = (move.title() for move in asked.ranked[:2])
    assert f"**{best}** was best. {made} gives up **{cost:,}**." in screen.text
    assert reason_text(locales.choose("en"), asked, asked.ranked[1]) in screen.text
    assert "1 to review" in screen.text
    assert screen.question.cell != asked.cell
    assert await server.balance(ann) == 100_000


@pytest.mark.slow
async def test_progress_is_a_picture_that_survives_a_restart(server, ann):
    screen = await Screen.of(server, ann, "practice")
    await screen.answer()
    await server.restart()
    await screen.answer()
    progress = await screen.press("Progress")
    assert "2 hands practised" in private_text(progress)
    assert "0 known · 🟨 2 on the way · 🟥 0 missed · ⬛ 288 not met" in text_of(progress)
    [picture] = progress.response.attachments
    assert picture.description.startswith("Your chart")


@pytest.mark.slow
async def test_a_double_tap_answers_once_and_keeps_the_explanation(server, ann):
    screen = await Screen.of(server, ann, "practice")
    await screen.answer()
    shown = screen.text
    await screen.answer(right=False, at_once=True)
    assert screen.text == shown


@pytest.mark.slow
async def test_an_old_screen_catches_up_instead_of_answering(server, ann):
    await (await Screen.of(server, ann, "practice")).answer()  # until then, every screen has the same hand
    old, new = await Screen.of(server, ann, "practice"), await Screen.of(server, ann, "practice")
    await old.answer(right=False)
    assert old.text == new.text


@pytest.mark.slow
async def test_a_mistake_at_a_table_comes_back_in_practice_once(server, ann):
    await server.deal("AS 9D 7H TD", ann)
    await server.press(ann, "Stand")
    await server.wait(10)
    history = await server.slash(ann, "history")
    screen = Screen(server, ann, await server.press(ann, "Practice", history.response))
    assert "1 to review" in screen.text

    missed = question("AS 7H 9D").cell
    met = 0
    for _ in range(200):
        met += screen.question.cell == missed
        await screen.answer()
        if "to review" not in screen.text:
            break
    assert met == 2
    assert "to review" not in await server.say(ann, "blackjack practice")


@pytest.mark.slow
async def test_a_member_with_no_chips_can_practise_and_take_the_challenge(server, ann, mod):
    await server.slash(mod, "casino settings", starting_chips="100")
    await server.deal("TS TD 7H KD", ann)
    await server.press(ann, "Stand")
    await server.wait(10)
    assert await server.balance(ann) == 0
    for command in "practice", "challenge":
        screen = await Screen.of(server, ann, command)
        before = screen.cards
        await screen.answer()
        assert screen.cards != before


@pytest.mark.slow
async def test_practice_begins_afresh_after_an_erasure(server, ann):
    screen = await Screen.of(server, ann, "practice")
    await screen.answer()
    await server.confirm(ann, "privacy delete")
    await screen.answer()
    assert "0 hands practised" in private_text(await screen.press("Progress"))


@pytest.mark.slow
async def test_a_preset_brings_its_own_moves(server, ann):
    screen = await Screen.of(server, ann, "practice", rules="classic")
    await screen.answer()
    assert screen.text.startswith("✅")
    assert list(screen.buttons) == ["Hit", "Stand", "Progress"]


@pytest.mark.slow
async def test_free_bet_asks_free_hands_too_and_charts_them_apart(server, ann):
    screen = await Screen.of(server, ann, "practice", rules="free-bet")
    while not screen.question.cell.free:
        await screen.answer()
    await screen.answer()
    assert screen.text.startswith("✅")
    free = await server.press(ann, "Free hand's chart", (await screen.press("Progress")).response)
    assert "Free Bet · free hand" in text_of(free)
    assert "🟨 1 on the way" in text_of(free)


@pytest.mark.parametrize(
    ("cards", "made", "sentence"),
    [
        ("6S TH TD", "hit", "At best this hand loses 535 on average, and surrender costs only 500."),
        ("6S TH 7D", "stand", "Standing wins only 26% of the time, so a card is worth the 61% risk of going bust."),
        ("AS 7H 9D", "stand", "No card can bust you, and standing on soft 18 wins only 35% of the time."),
        ("5S 6H 6D", "hit", "With just one more card this hand wins 342 on average, so it pays"),
    ],
)
def test_the_reason_quotes_the_hands_own_figures(cards, made, sentence):
    assert reason_text(locales.choose("en"), question(cards), Move(made)).startswith(sentence)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["vegas", "free-bet", "european"])
def test_every_reason_says_only_what_its_figures_bear_out(preset):
    for asked in questions(preset):
        for made in asked.chips:
            reason, best, rival = why(asked, made)
            chips, (points, soft) = asked.chips, asked.total
            assert chips[best] >= chips[rival]
            assert {
                Reason.CUT_THE_LOSS: chips[rival] <= -500 and rival is asked.ranked[1],
                Reason.WINS_WITH_ONE_CARD: chips[best] > 0,
                Reason.LET_THE_DEALER_BUST: 12 <= points <= 16 and not soft,
                Reason.TOO_LIKELY_TO_BUST: asked.bust_risk > asked.improves,
                Reason.HARD_TO_IMPROVE: asked.improves < 0.5,
                Reason.CANNOT_BUST: best is Move.HIT and asked.stand_wins < 0.5,
                Reason.WORTH_THE_RISK: best is Move.HIT and asked.stand_wins < 0.5,
            }.get(reason, True), (asked, made)
