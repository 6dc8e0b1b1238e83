"""The week's honours and the season's post: each is made once, whatever happens around it."""

import itertools
import json

import discord
import pytest
from msgspec.structs import replace

from bot.chat import roles
from bot.economy.leaderboards import TRUSTED_SECONDS
from bot.errors import StorageError
from bot.ledger.members import Member
from bot.ledger.postings import HANDS_TO_RANK
from bot.outbox import store as outbox
from bot.runtime.days import Calendar
from domain.table.commands import Close
from tests.bot.chat.coach.learner import Screen, take_challenge
from tests.bot.chat.server import refusal, text_of
from tests.bot.fakes import DAY
from tests.bot.harness import LOSS, NATURAL, Harness

pytestmark = pytest.mark.slow

MINUTE, HOUR = 60, 3600
_interaction_ids = itertools.count(1)


@pytest.fixture
async def news(server):
    return server.guild.create_text_channel("news")


@pytest.fixture
async def crown(server, mod, news):
    """The champion's role, in a server that also has announcements and a prize of 5,000."""
    role = server.guild.create_role("Champion")
    await server.env.settle()
    await server.bot.get_guild(server.guild.id).get_role(role.id).edit(position=1)
    said = await server.say(mod, "casino rewards", announcements=news, prize="5k", champion_role=role)
    assert "⚠️" not in said
    return role


async def play(server, who, *, losses=0, hands=HANDS_TO_RANK, bet=100):
    """Naturals and losses, dealt by the real tables from a second process: through Discord they would take long."""
    await server.bot.app.casinos.change(server.guild.id, lambda settings: replace(settings, reveal=False))
    harness = Harness(server.url)
    harness.clock.time, harness.new_id = server.clock.now(), _interaction_ids.__next__
    await harness.start()
    member = Member(server.guild.id, who.id, who.name)
    table = await harness.play(member, *[LOSS] * losses, *[NATURAL] * (hands - losses), amount=bet)
    await table.play(Close(who.id, moderator=True), harness.new_id())
    await harness.tables.retire(table)
    await harness.close()


async def down_until(server, moment):
    await server.bot.app.stop()
    await server.wait(moment - server.clock.now())
    await server.restart()
    await server.wait(5)


def monday(server):
    return Calendar().start_of_week(Calendar().week(server.clock.now()) + 1).timestamp()


def posts(channel):
    return [message.content for message in channel.history() if not message.flags.ephemeral]


async def holders(server, role, *members):
    guild = server.bot.get_guild(server.guild.id)
    return [member for member in members if (await guild.fetch_member(member.id)).get_role(role.id)]


async def prizes(server, mod):
    lines = (await server.say(mod, "casino ledger")).splitlines()
    return [line.removesuffix(" · prize") for line in reversed(lines) if line.endswith("prize")]


async def test_three_weeks_with_restarts_across_midnight_and_monday(server, ann, bob, mod, news, crown):
    await down_until(server, monday(server) + HOUR)

    # The first week ends while the bot is running. Bob wins more chips, and Ann more bets.
    await play(server, ann)
    await play(server, bob, losses=1, bet=1000)
    await server.slash(ann, "daily")
    await take_challenge(server, ann)
    await down_until(server, server.clock.now() + DAY)
    assert "You collect" in await server.say(ann, "daily")
    interrupted = await Screen.of(server, ann, "challenge")
    await interrupted.answer()
    await server.restart()
    await interrupted.finish()
    assert "2-day streak" in interrupted.text
    await down_until(server, monday(server) - MINUTE)
    assert posts(news) == []
    await server.wait(2 * MINUTE)
    (first,) = posts(news)
    assert "👑 Champion: **ann** · +30.0 bets · prize 5,000\n🥈 `#2` **bob** · +27.5 bets" in first
    assert "Net winnings: **bob** · +27,500" in first
    assert "Daily challenge: **ann** · 2,000 points" in first
    assert await holders(server, crown, ann, bob) == [ann]
    assert "**bob**\xa0🔥 · +27,500\n🥈 `#2` **ann**\xa0🔥 · +3,000" in await server.say(
        ann, "leaderboard", period="last_week"
    )

    # The second ends while it is down, and it is restarted twice after that.
    await play(server, bob)
    await take_challenge(server, bob)
    await down_until(server, monday(server) + 2 * DAY)
    await down_until(server, server.clock.now() + DAY)
    await server.restart()
    await server.wait(2 * MINUTE)
    assert len(posts(news)) == 2
    assert "Champion: **bob**" in posts(news)[1]
    assert "Daily challenge: **bob** · 1,000 points" in posts(news)[1]

    # Nobody plays in the third.
    await down_until(server, monday(server) + HOUR)
    assert len(posts(news)) == 2
    assert await holders(server, crown, ann, bob) == [bob]
    assert await prizes(server, mod) == ["**ann** +5,000", "**bob** +5,000"]
    assert "**ann** · +3,000" in await server.say(ann, "leaderboard", by="net")
    board = await server.say(ann, "leaderboard", by="challenge")
    assert "**ann**\xa0🔥 · 2,000 points\n🥈 `#2` **bob**\xa0🔥 · 1,000" in board


async def test_a_week_is_honoured_however_long_the_bot_was_down_and_a_tie_is_shared(server, ann, bob, mod, news, crown):
    await play(server, ann)
    await play(server, bob, bet=200)
    await down_until(server, monday(server) + 15 * DAY)
    (post,) = posts(news)
    assert post.count("prize 2,500") == 2
    assert await holders(server, crown, ann, bob) == [ann, bob]

    assert (
        len(json.loads((await server.bot.app.privacy.export(Member(server.guild.id, ann.id, ""))).content)["weeks_won"])
        == 1
    )
    await server.confirm(ann, "privacy delete")
    assert await holders(server, crown, ann, bob) == [bob]
    await server.slash(mod, "casino rewards", turn_off="champion_role")
    assert await holders(server, crown, ann, bob) == []


async def test_honours_begin_with_the_week_in_which_they_were_turned_on(server, ann, mod, news):
    await play(server, ann, hands=1)
    await down_until(server, monday(server) + DAY)
    await server.slash(mod, "casino rewards", announcements=news, prize="5k")
    await play(server, ann, hands=2)
    await server.wait(2 * MINUTE)
    assert posts(news) == []
    await down_until(server, monday(server))
    (post,) = posts(news)
    assert "Nobody played the 20 hands" in post
    assert "Naturals: **ann** · 2" in post
    assert await prizes(server, mod) == []


@pytest.mark.parametrize("may_read_history", [True, False])
async def test_a_post_that_reached_discord_just_before_a_crash_is_not_repeated(
    server, ann, mod, news, crown, monkeypatch, may_read_history
):
    def fail(*_):
        raise StorageError(OSError("killed"))

    if not may_read_history:
        denied = str(discord.Permissions(read_message_history=True).value)
        await server.bot.http.edit_channel_permissions(news.id, server.guild.id, "0", denied, 0)
    await play(server, ann)
    await down_until(server, monday(server) - 10)
    with monkeypatch.context() as killed:
        killed.setattr(outbox, "remove", fail)
        while not posts(news):
            await server.wait(1)
        await server.bot.app.stop()
    await down_until(server, server.clock.now() + DAY)
    assert (len(posts(news)), await prizes(server, mod)) == (1, ["**ann** +5,000"])
    assert await server.database.read(outbox.waiting, server.guild.id) == []


async def test_a_role_refused_for_want_of_two_factor_authentication_names_that_cause(server, ann, mod, news, crown):
    server.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=60003, times=None)
    await play(server, ann)
    await down_until(server, monday(server))
    assert "two-factor" in await server.say(mod, "casino rewards")


async def test_nobody_is_crowned_until_discord_says_who_is_there(server, ann, bob, mod, news, crown):
    await play(server, ann)
    await play(server, bob, losses=1)
    server.guild.remove_member(ann)
    server.env.inject_error("GET", f"/guilds/*/members/{ann.id}", status=503)
    await down_until(server, monday(server))
    assert posts(news) == []
    await server.wait(MINUTE)
    assert "Champion: **bob**" in posts(news)[0]


async def test_a_slow_answer_about_the_runner_up_does_not_cost_the_leader_the_title(
    server, ann, bob, mod, news, crown, monkeypatch
):
    find_member = roles.find_member

    async def slow_for_bob(bot, guild, user_id):
        if user_id == bob.id:
            await server.clock.sleep(TRUSTED_SECONDS + 5)
        return await find_member(bot, guild, user_id)

    await play(server, ann)
    await play(server, bob, losses=1)
    monkeypatch.setattr(roles, "find_member", slow_for_bob)
    await down_until(server, monday(server))
    await server.wait(TRUSTED_SECONDS + 10)
    assert await prizes(server, mod) == ["**ann** +5,000"]


async def test_missing_permissions_are_reported_once_and_stop_nothing_else(server, ann, mod, news, crown):
    guild = server.bot.get_guild(server.guild.id)
    await guild.edit(system_channel=guild.get_channel(server.channel.id))
    await play(server, ann)
    server.env.inject_error("POST", f"/channels/{news.id}/messages", status=403, code=50013, times=3)
    server.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=50013, times=3)
    await guild.get_channel(news.id).set_permissions(guild.me, send_messages=False)
    await down_until(server, monday(server))
    await down_until(server, server.clock.now() + HOUR)
    cannot_post, cannot_move = posts(server.channel)
    assert "Send Messages" in cannot_post
    assert "Manage Roles" in cannot_move
    assert await prizes(server, mod) == ["**ann** +5,000"]
    assert (await server.say(mod, "casino rewards")).count("⚠️") == 2

    guild = server.bot.get_guild(server.guild.id)
    await guild.get_channel(news.id).set_permissions(guild.me, send_messages=True)
    assert "⚠️" not in await server.say(mod, "casino rewards")
    assert (len(posts(news)), await holders(server, crown, ann)) == (1, [ann])


async def test_a_role_that_grants_anything_is_refused_then_or_later(server, ann, mod, news, crown):
    powerful = server.guild.create_role("Kickers", permissions=discord.Permissions(kick_members=True))
    insider = server.guild.create_role("Insiders")
    server.guild.create_text_channel("secret", overwrites={insider: discord.PermissionOverwrite(view_channel=True)})
    for role in powerful, insider:
        assert "must grant none" in refusal(await server.slash(mod, "casino rewards", champion_role=role))
    assert "does not let me" in await server.say(mod, "casino rewards", champion_role=server.guild.default_role)

    await play(server, ann)
    role = server.bot.get_guild(server.guild.id).get_role(crown.id)
    await role.edit(permissions=discord.Permissions(ban_members=True))
    await down_until(server, monday(server))
    assert await holders(server, crown, ann) == []
    assert "while it grants any permission" in posts(news)[1]


async def test_a_seasons_post_waits_for_its_last_hand_through_a_restart(server, ann, bob, mod, news):
    await server.slash(mod, "casino rewards", announcements=news)
    await play(server, bob, hands=1)
    await server.deal("TS TD 9S 7D", ann, bet=1000, turn_seconds=300)
    await server.confirm(mod, "casino season")
    await down_until(server, server.clock.now() + HOUR)
    assert posts(news) == []
    await server.press(ann, "Stand")
    await server.wait(MINUTE)
    await server.restart()
    await server.wait(MINUTE)
    (post,) = posts(news)
    assert "`#1` **ann** · 101,000\n🥈 `#2` **bob**" in post
    assert server.chatter.count(post) == 1


async def test_a_leader_who_has_just_come_back_wins_the_season(server, ann, bob, mod):
    await play(server, ann, hands=2)
    await play(server, bob, hands=1)
    server.guild.remove_member(ann)
    assert "ann" not in await server.say(bob, "leaderboard")
    server.guild.add_member(ann.user)
    await server.confirm(mod, "casino season")
    assert "`#1` **ann**" in server.chatter[-1]


async def test_a_season_ends_as_it_was_shown_or_is_asked_again(server, ann, mod):
    await server.slash(ann, "daily")
    question = (await server.slash(mod, "casino season")).response
    await server.slash(mod, "casino settings", starting_chips="5")
    await server.press(mod, "Confirm", question)
    assert "out of date" in text_of(question)
    assert "every balance becomes 5**" in text_of(question)
    await server.press_stale(mod, "hc:season:1:7", question)
    assert await server.balance(ann) == 110_000
    await server.press(mod, "Confirm", question)
    assert await server.balance(ann) == 5


async def test_a_season_that_has_ended_is_not_denied_when_its_post_must_wait(server, ann, mod, monkeypatch):
    def fail(*_):
        raise StorageError(OSError("the disk is away"))

    await play(server, ann, hands=1)
    question = (await server.slash(mod, "casino season")).response
    with monkeypatch.context() as outage:
        outage.setattr(outbox, "waiting", fail)
        pressed = await server.press(mod, "Confirm", question)
    assert "Season 1 is over" in text_of(question)
    assert pressed.followups == []
    await server.wait(MINUTE)
    assert "`#1` **ann**" in server.chatter[-1]
