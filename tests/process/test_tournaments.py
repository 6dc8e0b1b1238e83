"""Tournaments in a real process: crashes, lost threads and lost permissions."""

import sys
import time

import pytest

from tests.process.entrants import Entrants
from tests.process.hasty_bot import HastyClock
from tests.process.host import ROOT, TOKEN, answered, table_messages, told, until
from tests.rig import User

boss = User("boss", admin=True)
in_the_casino = pytest.mark.asyncio(loop_scope="module")


def board(channel):
    """The tournament's message, which moves down once threads have buried it."""
    return table_messages(channel)[-1]


def said(channel, words):
    return [message for message in channel.messages.values() if words in message.text]


async def sign_up(rig, channel, users, **options):
    lobby = (await answered(rig.slash(boss, channel, "blackjack night", pace="together", **options))).message
    for press in [rig.press(user, lobby, "Join") for user in users]:
        await answered(press)
    await until(lambda: f"**{len(users)} joined" in lobby.text)
    return lobby


@pytest.mark.slow
async def test_thirty_with_one_absent_play_a_scheduled_tournament_through_three_kills(host):
    rig, since = host.rig, time.time()
    environment = {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(ROOT), "HASTY_SINCE": str(since)}
    bot = await rig.spawn([sys.executable, "-m", "tests.process.hasty_bot", "run"], environment, host.folder, settle=0)
    channel, entrants = rig.channel(await host.server()), Entrants(rig, 30, thinking_seconds=0.2)
    absent = entrants.users[7]
    lobby = await sign_up(rig, channel, entrants.users, rounds=3, starts="in 2h", prize="5000")
    form = (await answered(rig.press(boss, lobby, "Set time"))).modal
    await answered(rig.submit(boss, form, {"Or type it": f"<t:{round(HastyClock(since).now()) + 15}>"}))

    async with entrants.playing(absent=[absent]):
        for moment in (
            lambda: len(channel.threads) == 2,  # while the tables are opening
            lambda: any(said(thread, "Round 2") for thread in channel.threads),
            lambda: any(said(thread, "Round 3") for thread in channel.threads if "Final" in thread.name),
        ):
            await until(moment)
            await bot.kill()
            await bot.start(settle=0)
        await until(lambda: board(channel).pictures and not host.sql("SELECT * FROM tournaments"))

    [announcement], [reminder] = said(channel, "wins the tournament"), said(channel, "The tournament starts")
    [winner] = [user for user in entrants.users if user.id in announcement.pinged]
    assert reminder.pinged == entrants.called_to.keys()
    assert ":t>" in reminder.text  # a time of day, which cannot come to read "34 seconds ago"
    assert sorted(map(len, entrants.called_to.values())) == [1] * 22 + [2] * 8
    assert len(entrants.called_to[absent.id]) == 1
    [podium] = table_messages(channel)
    assert f"🥇 **{winner.name}**" in podium.text
    assert "29 of 30 entrants played" in podium.text
    assert host.sql("SELECT user_id, balance FROM accounts WHERE balance != 1000") == [(winner.id, 6000)]
    await until(lambda: all(thread.archived for thread in channel.threads if thread.messages))
    assert (await host.audit()).faults == []


async def nine_have_started(casino, **options):
    rig, entrants = casino.rig, Entrants(casino.rig, 9, thinking_seconds=0.2)
    channel = rig.channel(await casino.server())
    lobby = await sign_up(rig, channel, entrants.users, **options)
    await answered(rig.press(boss, lobby, "Start"))
    await until(lambda: all(entrants.called_to.values()) and all(map(table_messages, channel.threads)))
    await until(lambda: lobby not in table_messages(channel))
    return channel, board(channel), entrants


@in_the_casino
async def test_a_deleted_thread_is_played_again_and_a_second_loss_is_put_into_words(casino):
    channel, standings, entrants = await nine_have_started(casino)
    first, other = channel.threads
    casino.rig.delete(first)
    again = await until(lambda: next((thread for thread in channel.threads if said(thread, "afresh")), None))
    assert entrants.called_to[entrants.users[0].id] == [first, again]
    assert f"<#{again.id}>" in await told(casino.rig.press(entrants.users[0], standings, "My table"))
    casino.rig.delete(again)
    await until(lambda: "twice lost a table" in board(channel).text and other.archived)


@in_the_casino
async def test_a_bot_that_can_no_longer_see_the_channel_tells_of_the_end_at_the_next_press(casino):
    channel, standings, entrants = await nine_have_started(casino)
    casino.rig.deny(channel, "view_channel")
    question = (await answered(casino.rig.press(boss, standings, "Cancel"))).message
    await answered(casino.rig.press(boss, question, "Call it off"))
    assert "called off" not in standings.text
    await answered(casino.rig.press(entrants.users[0], standings, "My table"))
    assert "called off" in standings.text


@pytest.mark.slow
@in_the_casino
async def test_a_bot_that_may_no_longer_post_calls_it_off_in_the_message_that_it_has(casino):
    casino.stack("TH")
    channel, standings, entrants = await nine_have_started(casino, rounds=1)
    casino.rig.deny(channel, "send_messages", "send_messages_in_threads", "create_public_threads")
    async with entrants.playing():
        await until(lambda: "a missing permission" in standings.text)


@in_the_casino
async def test_a_deleted_channel_ends_its_tournament_and_its_tables(casino):
    channel, _, _ = await nine_have_started(casino)
    casino.rig.delete(channel)
    stored = "SELECT id FROM tournaments WHERE casino_id = ?1 UNION SELECT id FROM tables WHERE casino_id = ?1"
    await until(lambda: not casino.sql(stored, channel.guild.id))


@in_the_casino
async def test_without_attach_files_the_podium_is_in_words(casino):
    rig, entrants = casino.rig, Entrants(casino.rig, 2, thinking_seconds=0.05)
    channel = rig.channel(await casino.server())
    rig.deny(channel, "attach_files")
    casino.stack("TH TS TD KH KS 7D")
    lobby = await sign_up(rig, channel, entrants.users, rounds=1)
    await answered(rig.press(boss, lobby, "Start"))
    async with entrants.playing():
        await until(lambda: "🥇 **entrant1**" in lobby.text)
    assert lobby.pictures == []
