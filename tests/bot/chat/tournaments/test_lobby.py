"""A tournament's sign-up, its schedule, and who may run it."""

import discord
import pytest

from tests.bot.chat.server import buttons_of, private_text, refusal, text_of

MINUTE, WEEK = 60, 7 * 86_400


async def sign_up(server, organiser, *players, **options):
    await server.slash(organiser, "blackjack night", **options)
    lobby = server.table
    for player in players:
        assert not (await server.press(player, "Join", lobby)).ephemeral
    return lobby


def requests(server):
    return sum(request.method != "GET" for request in server.env.http_requests)


async def test_joining_and_leaving_each_cost_one_request(server, ann, bob):
    await sign_up(server, ann, ann)
    before = requests(server)
    await server.press(bob, "Join")
    assert "**2 joined:** ann, bob" in server.text
    await server.press(ann, "Leave")
    await server.wait(60)
    assert ("**1 joined:** bob" in server.text, requests(server) - before) == (True, 2)


async def test_the_organiser_starts_it_without_playing_and_a_player_cannot(server, ann, bob, mod):
    cat = server.member("cat")
    await sign_up(server, ann, bob, cat)
    for label in "Start", "Set time", "Cancel":
        assert "organiser or a moderator" in refusal(await server.press(bob, label))
    await server.press(ann, "Start")
    assert server.chatter == [f"<@{bob.id}> <@{cat.id}>, your table is ready. Place your bets!"]
    assert "only a moderator" in refusal(await server.press(ann, "Cancel", server.tables[0]))
    assert "only a moderator" in refusal(await server.slash(ann, "blackjack close"))
    question = await server.press(mod, "Cancel", server.tables[0])
    await server.press(mod, "Call it off", question.response)
    assert "called off" in text_of(server.tables[0])
    assert [buttons_of(message) for message in server.tables] == [{}, {}]


@pytest.mark.slow
async def test_a_lobby_outlives_ten_minutes_and_says_why_it_closes(server, ann):
    await sign_up(server, ann, ann)
    await server.wait(29 * MINUTE)
    assert "Join" in server.buttons
    await server.wait(61)
    assert ("half an hour" in server.text, server.chatter) == (True, [])


async def test_a_night_beside_an_open_table_is_played_in_a_thread(server, ann, bob):
    await server.slash(bob, "blackjack open")
    await sign_up(server, ann, ann, bob)
    await server.press(ann, "Start")
    await server.wait(10)
    [thread] = server.channel.threads
    assert f"<#{thread.id}>" in server.text
    assert f"<#{thread.id}>" in private_text(await server.press(bob, "My table"))


async def test_without_threads_sign_up_stops_at_eight_and_says_why(server, ann):
    channel = server.bot.get_channel(server.channel.id)
    await channel.set_permissions(channel.guild.me, create_public_threads=False)
    await sign_up(server, ann, *(server.member(f"p{number}") for number in range(8)))
    words = refusal(await server.press(ann, "Join"))
    assert "stops at 8" in words
    assert "Create Public Threads" in words


@pytest.mark.slow
async def test_an_old_lobby_moves_down_though_the_hosts_clock_is_an_hour_behind(server, ann, bob):
    server.clock.ahead = -3600
    await sign_up(server, ann, ann, bob, starts=f"<t:{round(server.clock.now()) + 51 * MINUTE}>")
    lobby = server.table.id
    await server.wait(51 * MINUTE + 10)
    [standings] = [message for message in server.tables if "My table" in buttons_of(message)]
    assert standings.id != lobby


@pytest.mark.slow
async def test_a_scheduled_night_leaves_the_channel_free_reminds_once_and_starts_by_itself(server, ann, bob):
    starts_at = round(server.clock.now()) + 51 * MINUTE
    await sign_up(server, ann, ann, bob, starts=f"<t:{starts_at}>")
    assert f"**Starts <t:{starts_at}:F>**" in server.text
    assert not (await server.slash(bob, "blackjack open")).ephemeral
    await server.wait(starts_at - 300 - server.clock.now())
    await server.restart()
    await server.wait(200)
    [reminder] = server.chatter
    assert reminder.endswith(f"<@{ann.id}> <@{bob.id}>")
    await server.wait(110)
    assert "your table is ready" in server.chatter[-1]
    # The lobby was over 50 minutes old, so the standings have moved down and it is gone.
    assert ["My table" in buttons_of(message) for message in server.tables].count(True) == 1
    assert not any("Join" in buttons_of(message) for message in server.tables)


async def test_starts_is_read_in_the_servers_time_zone_and_can_be_moved(server, ann, mod):
    await server.slash(mod, "casino settings", timezone="Asia/Seoul")
    await sign_up(server, ann, starts="2026-01-02 20:00")
    assert "<t:1767351600:F>" in server.text
    answer = await ann.submit_modal(await server.press(ann, "Set time"), {"starts": "8:00"})
    assert "morning or evening" in refusal(answer)
    await ann.submit_modal(await server.press(ann, "Set time"), {"starts": "sat 9pm"})
    assert "<t:1767441600:F>" in server.text


async def test_a_weekly_night_comes_back_until_it_is_cancelled_for_good(server, ann, mod):
    assert "Only a moderator" in refusal(await server.slash(ann, "blackjack night", starts="in 2h", repeat="weekly"))
    starts_at = round(server.clock.now()) + MINUTE
    await sign_up(server, mod, ann, starts=f"<t:{starts_at}>", repeat="weekly", prize="5k")
    await server.wait(MINUTE)
    assert "too few had joined" in server.chatter[-1]
    assert f"<t:{starts_at + WEEK}:F>" in server.text
    await server.press(mod, "This week only", (await server.press(mod, "Cancel")).response)
    assert f"<t:{starts_at + 2 * WEEK}:F>" in server.text
    assert "**5,000** chips" in server.text
    await server.press(mod, "Every week", (await server.press(mod, "Cancel")).response)
    assert ("called off" in server.text, server.bot.app.tournaments.registry.all()) == (True, [])


@pytest.mark.parametrize(
    ("command", "words"),
    [("blackjack night", "organising a tournament already"), ("blackjack show", "tournament is here")],
)
async def test_a_command_that_is_refused_points_to_the_lobby_and_brings_a_deleted_one_back(
    server, ann, bob, command, words
):
    lobby = await sign_up(server, ann, bob)
    moderator = server.guild.create_role("janitor", permissions=discord.Permissions(manage_messages=True))
    await server.guild.add_member(server.env.create_user("janitor"), roles=[moderator]).delete(lobby)
    assert words in refusal(await server.slash(ann, command))
    await server.wait(10)
    assert "**1 joined:** bob" in server.text


async def test_the_leave_command_leaves_a_lobby(server, ann):
    await sign_up(server, ann, ann)
    assert "left the tournament" in private_text(await server.slash(ann, "blackjack leave"))
    await server.wait(10)
    assert "Nobody has joined" in server.text


async def test_a_break_or_an_erasure_takes_the_name_off_the_lobby(server, ann, bob, mod):
    await sign_up(server, mod, ann, bob)
    await server.confirm(ann, "break", days=1)
    await server.confirm(bob, "privacy delete")
    await server.wait(10)
    assert "Nobody has joined" in server.text
    assert "on a break" in refusal(await server.press(ann, "Join"))


async def test_my_table_tells_whoever_has_left_that_they_have(server, ann, bob, mod):
    await server.slash(bob, "blackjack open")
    await sign_up(server, ann, ann, bob, mod)
    await server.press(ann, "Start")
    await server.wait(10)
    [thread] = server.channel.threads
    question = (await server.slash(bob, "blackjack leave", thread)).response
    await server.press(bob, "Leave", question)
    assert "You have left the tournament" in private_text(await server.press(bob, "My table"))


async def test_a_post_whose_message_is_said_to_be_gone_is_tried_again_after_pauses(server, ann, bob):
    await sign_up(server, ann, ann)
    for _ in range(3):
        await bob.send(server.channel, "hello")
    server.env.inject_error("POST", "/channels/*/messages", status=404, code=10008, times=None)
    before = len(server.env.http_requests)
    await server.press(bob, "Join")
    await server.wait(10)
    posts = [it for it in server.env.http_requests[before:] if it.method == "POST" and it.path.endswith("/messages")]
    assert 2 <= len({post.json["nonce"] for post in posts}) == len(posts) <= 5
