"""/history and /stats: what they judge, and what can be shared."""

import re

import pytest

from bot import locales
from bot.chat.coach.buttons import OpenHistory, OpenStats, OpenStrategy
from bot.chat.coach.history import history_text
from bot.chat.layout.markup import length
from domain.coach.analysis import review
from domain.coach.verdicts import Review
from tests.bot.chat.server import buttons_of, private_text, refusal, text_of
from tests.domain.coach.lessons import played, strategy

SETTLED = 10  # seconds, for the dealer's cards to have been shown


async def play(server, who, cards, *moves, **options):
    await server.deal(cards, who, **options)
    for move in moves:
        await server.press(who, move)
    await server.wait(SETTLED)


async def test_history_and_stats_mark_a_mistake_and_its_cost(server, ann):
    assert "no hands" in await server.say(ann, "stats")
    await server.deal("TS 6D 9S TD 5C 5S 6H 6S TH 9C 9H", ann, rules="vegas")
    await server.press(ann, "Stand")
    await server.press(ann, "Same bet")
    await server.press(ann, "Hit")
    await server.press(ann, "Stand")

    latest, earlier = (await server.say(ann, "history")).split("\n\n")
    assert "You: `5♠ 6♠ 9♣` · **20** · won\nDealer: `6♥ 10♥ 9♥` · **25** · bust" in latest
    assert "💡 Hit instead of Double (hard 11 against 6) costs 34.1 on average" in latest
    assert "💡" not in earlier
    stats = await server.slash(ann, "stats")
    assert "Hands: **2** · won 1 · pushed 0 · lost 1" in text_of(stats)
    assert "Accuracy: **66.7%** (2 of 3)" in text_of(stats)
    assert "Net **0** = luck +35, house edge -1, mistakes -34" in text_of(stats)
    assert [file.filename for file in stats.response.attachments] == ["bankroll.png"]


async def test_a_double_that_could_not_be_paid_for_is_no_mistake(server, ann, mod):
    await server.slash(mod, "casino settings", starting_chips="1000")
    await server.deal("5S 6D 6H TD KH 5C", ann, bet=1000)
    assert "Best move: Hit" in private_text(await server.press(ann, "Hint"))
    await server.press(ann, "Hit")
    assert "💡" not in await server.say(ann, "history")
    assert "Accuracy: **100.0%** (1 of 1)" in await server.say(ann, "stats")


async def test_the_clocks_moves_are_nobodys_mistake(server, ann):
    await server.deal("5S 6D 6H TD 2H 5C", ann, turn_seconds=20)
    await server.wait(25)
    history = await server.say(ann, "history")
    assert "Played for you, so not judged: Hit, Stand" in history
    assert "💡" not in history
    assert "(0 of 0)" in await server.say(ann, "stats")


async def test_the_stand_of_a_player_who_left_is_not_put_down_to_the_clock(server, ann):
    await server.deal("5S 6D 6H TD 2H 5C", ann)
    await server.slash(ann, "blackjack leave")
    await server.wait(SETTLED)
    assert "Played for you, so not judged: Stand" in await server.say(ann, "history")


async def test_following_the_chart_is_no_mistake_and_the_exact_cards_are_named(server, ann):
    await play(server, ann, "TS 4D 2H TD 5C", "Stand", bet=10_000)
    history = await server.slash(ann, "history")
    assert "Stand follows the chart, so it is no mistake. Your exact cards make Hit better by 7.5." in text_of(history)
    assert "Practice" not in buttons_of(history.response)
    assert "Accuracy: **100.0%** (1 of 1)" in await server.say(ann, "stats")


@pytest.mark.slow
async def test_a_break_hides_the_invitation_to_practise(server, ann):
    await play(server, ann, "AS 9D 7H TD", "Stand")
    for command in "history", "stats":
        assert "Practice" in buttons_of((await server.slash(ann, command)).response)
    await server.confirm(ann, "break", days=1)
    for command in "history", "stats":
        assert "Practice" not in buttons_of((await server.slash(ann, command)).response)


async def test_a_round_is_shared_as_a_picture_with_alt_text(server, ann):
    await play(server, ann, "TS TD 9H 7D", "Stand")
    shared = await server.press(ann, "Share 1", (await server.slash(ann, "history")).response)
    [picture] = shared.response.attachments
    assert not shared.ephemeral
    assert text_of(shared).startswith("**ann** · **+100** · bet 100")
    assert picture.description == "ann: 10♠ 9♥ · 19 · won\nDealer: 10♦ 7♦ · 17"
    assert (await picture.read()).startswith(b"\xff\xd8")


@pytest.mark.slow
@pytest.mark.slow
async def test_only_ones_own_settled_rounds_can_be_shared(server, ann, bob):
    await play(server, bob, "TS TD 9H 7D", "Stand")
    await server.slash(bob, "blackjack close")
    await play(server, ann, "KS KD QH 8D 2S 2D 3H 3D", "Stand", rules="pitch")
    await server.slash(ann, "blackjack bet", amount="100")
    await server.wait(SETTLED)
    assert "2♠" in private_text(await server.press(ann, "My cards"))
    history = await server.slash(ann, "history")
    assert list(buttons_of(history.response)) == ["Share 1"]
    assert "2♠" not in text_of(history)
    for bobs_or_live in 1, 3:
        refused = await server.press_stale(ann, f"hc:shareround:{bobs_or_live}", history.response)
        assert "no longer in your" in refusal(refused)


@pytest.mark.slow
@pytest.mark.slow
async def test_ones_own_stats_are_shared_as_a_picture_with_alt_text(server, ann, bob):
    await play(server, ann, "TS TD 9H 7D", "Stand")
    assert buttons_of((await server.slash(bob, "stats", member=ann)).response) == {}
    shared = await server.press(ann, "Share", (await server.slash(ann, "stats")).response)
    [picture] = shared.response.attachments
    assert not shared.ephemeral
    assert "Net +100 · Hands 1 · Win rate 100.0% · Accuracy 100.0%" in picture.description


@pytest.mark.slow
@pytest.mark.parametrize(("denied", "said"), [("send_messages", "cannot post"), ("attach_files", "Attach Files")])
async def test_nothing_is_shared_that_the_member_could_not_post(server, ann, denied, said):
    await play(server, ann, "TS TD 9H 7D", "Stand")
    stats = await server.slash(ann, "stats")
    channel = server.bot.get_channel(server.channel.id)
    await channel.set_permissions(channel.guild.default_role, **{denied: False})
    assert said in refusal(await server.press(ann, "Share", stats.response))


@pytest.mark.slow
async def test_side_bets_are_itemised_and_the_parts_add_up(server, ann):
    server.shoes.stack("8S 6D 8H TD 5C")
    await server.slash(ann, "blackjack bet", amount="333", pairs="100", bust="100")
    await server.press(ann, "Deal")
    await server.press(ann, "Stand")
    assert re.search(
        r"\*\*\+167\*\* · bet 333.*✨ Mixed pair \+600 · Dealer bust -100", await server.say(ann, "history"), re.S
    )
    line = re.search(r"Net \*\*.*", await server.say(ann, "stats"))[0]
    net, *parts = map(int, re.findall(r"[+-]?\d+", line))
    assert (net, sum(parts), parts[-1]) == (167, 167, 500)


@pytest.mark.slow
async def test_a_bet_behind_is_in_the_backers_history_and_stats_but_not_judged(server, ann, bob):
    server.shoes.stack("AS 9D 7H TD")
    await server.slash(ann, "blackjack bet", amount="100")
    await server.slash(bob, "blackjack back", player=ann, amount="250")
    await server.press(ann, "Deal")
    await server.press(ann, "Stand")
    history = await server.slash(bob, "history")
    assert re.search(r"\*\*-250\*\* · 250 behind.*\nBacked: `A♠ 7♥`", text_of(history))
    assert "💡" not in text_of(history)
    assert "Net **-250** = luck 0, house edge 0, mistakes 0, bets behind -250" in await server.say(bob, "stats")
    assert (await server.press(bob, "Share 1", history.response)).response.attachments


@pytest.mark.parametrize("code", locales.CODES)
def test_three_of_the_longest_rounds_fit_a_message(code):
    moves = ["split"] * 3 + (["hit"] * 8 + ["stand"]) * 4
    cards = "2S AD 2H 6D 2D 2C" + " AS AH AD AC 2S 2H 2D 2C 3S" * 4 + " TD" * 4
    bet = 10**12
    long = review(played(cards, *moves, bet=bet, insure=True, pairs=bet, poker=bet, bust=bet), strategy())
    assert sum(decision.mistake for decision in long.decisions) > 3
    assert length(history_text(locales.choose(code), [long] * 3)) <= 2000


def test_a_dealers_22_that_pushes_is_not_called_a_bust():
    pushed = Review(played("TS 6D TH TD 6C", "stand", preset="free-bet"), [], 0)
    assert history_text(locales.choose("en"), [pushed]).endswith("· push\nDealer: `6♦ 10♦ 6♣` · 22 pushes")


async def test_a_member_cannot_fill_a_channel_by_sharing_one_round_after_another(server, ann):
    await play(server, ann, "TS TD 9H 7D " * 3, "Stand")
    for _ in range(2):
        await server.slash(ann, "blackjack bet", amount="100")
        await server.press(ann, "Stand")
    history, stats = await server.slash(ann, "history"), await server.slash(ann, "stats")
    for number in 1, 2, 3:
        assert not (await server.press(ann, f"Share {number}", history.response)).ephemeral
    assert "several times just now" in refusal(await server.press(ann, "Share", stats.response))
    await server.wait(60)
    assert not (await server.press(ann, "Share", stats.response)).ephemeral


@pytest.mark.parametrize(
    ("press", "command"),
    [(OpenStats(), "stats"), (OpenHistory(), "history"), (OpenStrategy(), "blackjack strategy")],
)
async def test_a_button_opens_the_same_screen_as_its_command(server, ann, press, command):
    await play(server, ann, "TS TD 9H 7D", "Stand")
    assert private_text(await server.press_stale(ann, press.id)) == private_text(await server.slash(ann, command))
