"""Players' commands away from the table."""

import json

from tests.bot.chat.server import buttons_of, refusal, text_of


async def set_chips(server, mod, member, chips):
    await server.slash(mod, "casino chips", action="set", member=member, amount=str(chips), reason="test")


async def test_the_first_number_of_a_balance_is_the_chips_free_to_bet(server, ann):
    other = server.member("007 agent")
    await server.slash(other, "blackjack bet", amount="500")
    assert (
        await server.say(ann, "balance", member=other)
        == "**99,500** chips free to bet · 500 on the tables · **007 agent**"
    )


async def test_the_daily_is_paid_once_a_utc_day_and_says_when_the_next_is_due(server, ann):
    midnight = "<t:1767312000:f>"  # the simulation begins on 1 January 2026
    assert midnight in await server.say(ann, "daily")
    await server.restart()
    assert f"You have had today's chips. The next are due {midnight}" in await server.say(ann, "daily")
    assert await server.balance(ann) == 110_000


async def test_gifts_are_off_until_turned_on_and_then_capped(server, ann, bob, mod):
    assert "Gifts are off" in refusal(await server.slash(ann, "give", member=bob, amount="10"))
    await server.slash(mod, "casino settings", transfers=True, transfer_cap="100")
    await server.slash(ann, "give", member=bob, amount="80")
    assert server.chatter == ["🎁 **ann** gives **bob** 80 chips."]
    assert "you have 20 of that left" in refusal(await server.slash(ann, "give", member=bob, amount="21"))
    assert "yourself" in refusal(await server.slash(ann, "give", member=ann, amount="1"))
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    assert "Bots have no chips" in refusal(await server.slash(ann, "give", member=robot, amount="1"))
    assert (await server.balance(ann), await server.balance(bob)) == (99_920, 100_080)


async def test_leaderboard_pages_share_ranks_show_the_callers_own_and_survive_a_restart(server, mod):
    members = [server.member(f"m{number}") for number in range(11)]
    for member, chips in zip(members, [900, 900, 800, 700, 600, 500, 400, 300, 200, 200, 50], strict=True):
        await set_chips(server, mod, member, chips)
    board = (await server.slash(members[-1], "leaderboard")).response
    assert "🥇 `#1` **m0** · 900\n🥇 `#1` **m1** · 900\n🥉 `#3` **m2**" in text_of(board)
    assert "Your rank: `#11` **m10** · 50" in text_of(board)
    await server.restart()
    await server.press(members[-1], "Next", board)
    assert "Balance\n`#11` **m10** · 50" in text_of(board)
    assert buttons_of(board) == {"Previous": True, "Next": False}


async def test_a_leader_who_leaves_is_hidden_and_their_chips_wait(server, ann, bob, mod):
    await set_chips(server, mod, ann, 500_000)
    await server.slash(bob, "daily")
    server.guild.remove_member(ann)
    board = await server.say(bob, "leaderboard")
    assert "ann" not in board
    assert "`#1` **bob**" in board
    ann = server.guild.add_member(ann.user)
    assert await server.balance(ann) == 500_000
    assert "`#1` **ann**" in await server.say(bob, "leaderboard")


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


async def test_a_break_needs_a_confirmation_cancels_bets_and_cannot_be_shortened(server, ann):
    await server.slash(ann, "blackjack bet", amount="500")
    question = await server.slash(ann, "break", days=7)
    await server.press(ann, "Cancel", question.response)
    assert await server.balance(ann) == 99_500
    week = await server.confirm(ann, "break", days=7)
    assert await server.balance(ann) == 100_000
    assert "ann" not in server.text
    assert await server.confirm(ann, "break", days=1) == week
    assert "on a break" in refusal(await server.press(ann, "Same bet"))


async def test_an_export_holds_the_members_data_and_an_erasure_leaves_none(server, ann, bob):
    async def exported():
        return json.loads(await (await server.slash(ann, "privacy export")).response.attachments[0].read())

    await server.slash(ann, "daily")
    await server.deal("TS 9S TD TH 8S 8D", ann, bob)
    assert (await exported())["account"]["balance"] == 109_900
    await server.confirm(ann, "privacy delete")
    assert "ann" not in server.text
    await server.press(bob, "Stand")
    assert set(await exported()) == {"server_id", "user_id", "erased"}
    assert await server.balance(ann) == 0
    assert "You have had today's chips" in await server.say(ann, "daily")


async def test_nothing_crosses_from_one_server_to_another(server, ann, mod):
    other = server.env.create_guild()
    there, ann_there = other.create_text_channel("cards"), other.add_member(ann.user)
    await server.slash(mod, "casino settings", starting_chips="5000")
    await server.deal("TS TD 9S 7D", ann)
    stand, here = server.id_of("Stand"), server.channel
    assert await server.balance(ann_there, there) == 100_000
    assert "Nobody is ranked" in text_of(await server.slash(ann_there, "leaderboard", there))
    server.channel = there
    await server.slash(ann_there, "blackjack open")
    assert "has closed" in refusal(await server.press_stale(ann_there, stand))
    assert await server.balance(ann, here) == 4_900


async def test_a_leaderboard_topped_by_many_who_have_left_never_claims_to_be_empty(server, ann, mod):
    rows = "".join(f"{10**17 + number * 7919},{10**6 + number}\n" for number in range(1, 71))
    await server.confirm(mod, "casino import", file=("old.csv", f"user_id,balance\n{rows}{ann.id},5".encode()))
    assert "still finding out" in await server.say(ann, "leaderboard")
    assert "Balance\n🥇 `#1` **ann** · 5" in await server.say(ann, "leaderboard")


async def import_balances(server, mod, balances):
    rows = "".join(f"{member.id},{chips}\n" for member, chips in balances.items())
    await server.confirm(mod, "casino import", file=("old.csv", f"user_id,balance\n{rows}".encode()))


async def test_turning_someone_elses_board_gives_a_private_one_and_leaves_theirs(server, ann, bob, mod):
    await import_balances(server, mod, {server.member(f"m{number}"): 100 - number for number in range(11)})
    public = (await server.slash(ann, "leaderboard")).response
    before = text_of(public)
    server.locales[bob.id] = "ko"
    own = await server.press(bob, "Next", public)
    assert own.ephemeral
    assert "순위표 · 잔액\n`#11` **m10**" in text_of(own)
    await server.press(bob, "이전", own.response)
    assert "`#1` **m0**" in text_of(own)
    assert text_of(public) == before


async def test_a_bot_holds_no_place_and_its_chips_can_be_taken(server, ann, mod):
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    await import_balances(server, mod, {robot: 900, ann: 5})
    assert "Balance\n🥇 `#1` **ann** · 5\n-#" in await server.say(ann, "leaderboard")
    assert "now has 0" in await server.say(mod, "casino chips", action="set", member=robot, amount="0", reason="a bot")
    other = server.guild.add_member(server.env.create_user("android", bot=True))
    assert "no chips here" in await server.say(mod, "casino chips", action="give", member=other, amount="5", reason="x")


async def test_a_leader_who_comes_back_without_a_word_is_shown_within_a_minute(server, ann, bob, mod):
    await import_balances(server, mod, {ann: 900, bob: 5})
    server.guild.remove_member(ann)
    assert "ann" not in await server.say(bob, "leaderboard")
    server.guild.add_member(ann.user)
    await server.wait(60)
    assert "`#1` **ann**" in await server.say(bob, "leaderboard")


async def test_look_ups_are_shared_between_requests_and_bounded(server, ann, mod):
    def look_ups():
        return sum(call.method == "GET" and "/members/" in call.path for call in server.env.http_requests)

    rows = "".join(f"{10**17 + number * 7919},{10**6 + number}\n" for number in range(1, 31))
    await server.confirm(mod, "casino import", file=("old.csv", f"user_id,balance\n{rows}{ann.id},5".encode()))
    for _ in range(3):
        await server.slash(ann, "leaderboard")
    assert look_ups() == 31
    await server.wait(60)
    await server.slash(ann, "leaderboard")
    assert look_ups() == 31 + 11


async def test_a_weeks_board_is_its_winnings(server, ann):
    await server.deal("TS TD 9S 7D", ann)
    await server.press(ann, "Stand")
    assert "Net winnings · This week\n🥇 `#1` **ann** · +100" in await server.say(ann, "leaderboard", period="week")


async def test_a_gift_needs_both_members_in_the_server_and_the_ledger_names_both(server, ann, bob, mod):
    await server.slash(mod, "casino settings", transfers=True)
    await server.slash(ann, "give", member=bob, amount="80")
    assert "**ann** -80 · gift to bob" in await server.say(mod, "casino ledger", member=ann)
    assert "**bob** +80 · gift from ann" in await server.say(mod, "casino ledger", member=bob)
    await server.confirm(bob, "privacy delete")
    assert "gift to an erased member" in await server.say(mod, "casino ledger", member=ann)
    server.guild.remove_member(bob)
    assert "bob is not in this server" in refusal(await server.slash(ann, "give", member=bob.user, amount="1"))


async def test_a_broke_member_is_told_what_is_due_and_when_but_nothing_on_a_break(server, ann, mod):
    await server.slash(ann, "daily")
    await set_chips(server, mod, ann, 0)
    offer = await server.slash(ann, "blackjack bet", amount="100")
    assert "Your next daily chips are due <t:1767312000:R>" in refusal(offer)
    assert "/daily" not in refusal(offer)
    assert buttons_of((await server.slash(ann, "daily")).response) == {"Take 1,000": True}
    await server.press(ann, "Take 1,000", offer.response)
    assert await server.balance(ann) == 1000

    await set_chips(server, mod, ann, 0)
    assert "Your next top-up is due" in await server.say(ann, "balance")
    await server.confirm(ann, "break", days=1)
    assert await server.say(ann, "balance") == "**0** chips free to bet"


async def test_a_moderators_export_has_the_changes_that_they_made(server, ann, mod):
    await server.slash(mod, "casino chips", action="give", member=ann, amount="5", reason="quiz")
    data = json.loads(await (await server.slash(mod, "privacy export")).response.attachments[0].read())
    assert [(made["member"], made["amount"], made["note"]) for made in data["changes_made"]] == [("ann", 5, "quiz")]
