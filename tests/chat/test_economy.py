"""Players' commands away from the table."""

import json

import msgspec

from domain.records import ShoeRecord
from domain.verify import differences
from tests.chat.club import buttons_of, refusal, text_of


async def set_chips(club, mod, member, chips):
    await club.slash(mod, "casino chips", action="set", member=member, amount=str(chips), reason="test")


async def test_the_first_number_of_a_balance_is_the_chips_free_to_bet(club, ann):
    other = club.member("007 agent")
    await club.slash(other, "blackjack bet", amount="500")
    assert (
        await club.say(ann, "balance", member=other)
        == "**99,500** chips free to bet · 500 on the tables · **007 agent**"
    )


async def test_the_daily_is_paid_once_a_utc_day_and_says_when_the_next_is_due(club, ann):
    midnight = "<t:1767312000:f>"  # the simulation begins on 1 January 2026
    assert midnight in await club.say(ann, "daily")
    await club.restart()
    assert f"You have had today's chips. The next are due {midnight}" in await club.say(ann, "daily")
    assert await club.balance(ann) == 110_000


async def test_gifts_are_off_until_turned_on_and_then_capped(club, ann, bob, mod):
    assert "Gifts are off" in refusal(await club.slash(ann, "give", member=bob, amount="10"))
    await club.slash(mod, "casino settings", transfers=True, transfer_cap="100")
    await club.slash(ann, "give", member=bob, amount="80")
    assert club.chatter == ["🎁 **ann** gives **bob** 80 chips."]
    assert "you have 20 of that left" in refusal(await club.slash(ann, "give", member=bob, amount="21"))
    assert "yourself" in refusal(await club.slash(ann, "give", member=ann, amount="1"))
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert "Bots have no chips" in refusal(await club.slash(ann, "give", member=robot, amount="1"))
    assert (await club.balance(ann), await club.balance(bob)) == (99_920, 100_080)


async def test_leaderboard_pages_share_ranks_show_the_callers_own_and_survive_a_restart(club, mod):
    members = [club.member(f"m{number}") for number in range(11)]
    for member, chips in zip(members, [900, 900, 800, 700, 600, 500, 400, 300, 200, 200, 50], strict=True):
        await set_chips(club, mod, member, chips)
    board = (await club.slash(members[-1], "leaderboard")).response
    assert "🥇 `#1` **m0** · 900\n🥇 `#1` **m1** · 900\n🥉 `#3` **m2**" in text_of(board)
    assert "Your rank: `#11` **m10** · 50" in text_of(board)
    await club.restart()
    await club.press(members[0], "Next", board)
    assert "Balance\n`#11` **m10** · 50" in text_of(board)
    assert buttons_of(board) == {"Previous": True, "Next": False}


async def test_a_leader_who_leaves_is_hidden_and_their_chips_wait(club, ann, bob, mod):
    await set_chips(club, mod, ann, 500_000)
    await club.slash(bob, "daily")
    club.guild.remove_member(ann)
    board = await club.say(bob, "leaderboard")
    assert "ann" not in board
    assert "`#1` **bob**" in board
    ann = club.guild.add_member(ann.user)
    assert await club.balance(ann) == 500_000
    assert "`#1` **ann**" in await club.say(bob, "leaderboard")


async def test_history_and_stats_mark_a_mistake_and_its_cost(club, ann):
    assert "no hands" in await club.say(ann, "stats")
    await club.deal("TS 6D 9S TD 5C 5S 6H 6S TH 9C 9H", ann, rules="vegas")
    await club.press(ann, "Stand")
    await club.press(ann, "Same bet")
    await club.press(ann, "Hit")
    await club.press(ann, "Stand")

    latest, earlier = (await club.say(ann, "history")).split("\n\n")
    assert "You: `5♠ 6♠ 9♣` · **20** · won\nDealer: `6♥ 10♥ 9♥` · **25** · bust" in latest
    assert "💡 Hit instead of Double (hard 11 against 6) costs 34.1 on average" in latest
    assert "💡" not in earlier
    stats = await club.slash(ann, "stats")
    assert "Hands: **2** · won 1 · pushed 0 · lost 1" in text_of(stats)
    assert "Accuracy: **66.7%** (2 of 3)" in text_of(stats)
    assert "Net **0** = luck +35, house edge -1, mistakes -34" in text_of(stats)
    assert [file.filename for file in stats.response.attachments] == ["bankroll.png"]


async def test_fairness_hands_over_a_shoe_only_once_it_is_retired_and_it_verifies(club, ann, bob):
    await club.slash(ann, "blackjack open", pace="together")
    promised = club.text.partition("Next shoe `")[2][:64]
    for player in ann, bob:
        await club.press(player, "Same bet")
    await club.wait(100)
    secret = next(club.bot.casino.sessions()).table.round.shoe.secret
    for live in await club.slash(ann, "fairness"), await club.slash(ann, "fairness", shoe=promised[:8]):
        assert live.response.attachments == []
    assert secret.encode() not in await (await club.slash(ann, "privacy export")).response.attachments[0].read()

    await club.wait(600)
    file = (await club.slash(ann, "fairness", shoe=promised[:8])).response.attachments[0]
    record = msgspec.json.decode(await file.read(), type=ShoeRecord)
    assert (record.commitment, record.secret, len(record.rounds)) == (promised, secret, 1)
    assert differences(record) == []


async def test_a_break_needs_a_confirmation_cancels_bets_and_cannot_be_shortened(club, ann):
    await club.slash(ann, "blackjack bet", amount="500")
    question = await club.slash(ann, "break", days=7)
    await club.press(ann, "Cancel", question.response)
    assert await club.balance(ann) == 99_500
    week = await club.confirm(ann, "break", days=7)
    assert await club.balance(ann) == 100_000
    assert "ann" not in club.text
    assert await club.confirm(ann, "break", days=1) == week
    assert "on a break" in refusal(await club.press(ann, "Same bet"))


async def test_an_export_holds_the_members_data_and_an_erasure_leaves_none(club, ann, bob):
    async def exported():
        return json.loads(await (await club.slash(ann, "privacy export")).response.attachments[0].read())

    await club.slash(ann, "daily")
    await club.deal("TS 9S TD TH 8S 8D", ann, bob)
    assert (await exported())["account"]["balance"] == 109_900
    await club.confirm(ann, "privacy delete")
    assert "ann" not in club.text
    await club.press(bob, "Stand")
    assert set(await exported()) == {"server_id", "user_id", "erased"}
    assert await club.balance(ann) == 0
    assert "You have had today's chips" in await club.say(ann, "daily")


async def test_nothing_crosses_from_one_server_to_another(club, ann, mod):
    other = club.env.create_guild()
    there, ann_there = other.create_text_channel("cards"), other.add_member(ann.user)
    await club.slash(mod, "casino settings", starting_chips="5000")
    await club.deal("TS TD 9S 7D", ann)
    stand, here = club.id_of("Stand"), club.channel
    assert await club.balance(ann_there, there) == 100_000
    assert "Nobody is ranked" in text_of(await club.slash(ann_there, "leaderboard", there))
    club.channel = there
    await club.slash(ann_there, "blackjack open")
    assert "has closed" in refusal(await club.press_stale(ann_there, stand))
    assert await club.balance(ann, here) == 4_900


async def test_a_leaderboard_topped_by_many_who_have_left_never_claims_to_be_empty(club, ann, mod):
    rows = "".join(f"{10**17 + number * 7919},{10**6 + number}\n" for number in range(1, 71))
    await club.confirm(mod, "casino import", file=("old.csv", f"user_id,balance\n{rows}{ann.id},5".encode()))
    assert "still finding out" in await club.say(ann, "leaderboard")
    assert "Balance\n🥇 `#1` **ann** · 5" in await club.say(ann, "leaderboard")
