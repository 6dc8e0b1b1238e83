"""/leaderboard."""

import pytest

from bot.chat import throttle
from tests.bot.chat.economy.moderator import import_balances, set_chips
from tests.bot.chat.server import buttons_of, refusal, text_of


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


@pytest.mark.slow
async def test_a_leaderboard_topped_by_many_who_have_left_never_claims_to_be_empty(server, ann, mod):
    rows = "".join(f"{10**17 + number * 7919},{10**6 + number}\n" for number in range(1, 71))
    await server.confirm(mod, "casino import", file=("old.csv", f"user_id,balance\n{rows}{ann.id},5".encode()))
    assert "ask again to go on" in await server.say(ann, "leaderboard")
    assert "Balance\n🥇 `#1` **ann** · 5" in await server.say(ann, "leaderboard")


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


@pytest.mark.slow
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


async def test_look_ups_do_not_queue_with_the_tables(server, ann, monkeypatch):
    await server.slash(ann, "daily")
    monkeypatch.setattr(throttle, "MOST_IN_THE_BACKGROUND", 0)
    assert "Too much is waiting" in refusal(await server.slash(ann, "leaderboard"))
