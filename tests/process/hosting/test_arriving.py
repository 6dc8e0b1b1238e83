"""The bot's first moments in a server: the hello, /casino check, and an install that left the bot out."""

import re
import time
from datetime import UTC, datetime
from importlib.metadata import version

import pytest

from bot.chat.permissions import INVITE
from tests.process.host import refusals, told, until
from tests.rig import Channel, Guild, User, model
from tests.rig.gateway import GUILDS
from tests.rig.model import PERMISSIONS, Role

MOD = User("mod", admin=True)
with_the_running_bot = pytest.mark.asyncio(loop_scope="module")


def said(channel):
    return [message.text for message in channel.messages.values() if not message.only_for]


@pytest.fixture
def _joining_now(monkeypatch):
    monkeypatch.setattr(model, "STAMP", datetime.now(UTC).isoformat())


@with_the_running_bot
async def test_the_hello_is_said_once_in_the_first_channel_that_allows_it(casino, _joining_now):
    gateway, guild = casino.rig.gateway, Guild("ko")
    closed, first, second = Channel(guild, denied=model.PERMISSIONS["send_messages"]), Channel(guild), Channel(guild)
    for channel in closed, first, second:
        gateway.channels[channel.id] = guild.channels[channel.id] = channel
    gateway.guilds.append(guild)
    for _ in range(2):
        gateway.dispatch(guild, "GUILD_CREATE", gateway.guild_wire(guild) | {"unavailable": None}, GUILDS)

    await until(lambda: said(first))
    await told(casino.rig.slash(MOD, first, "balance"))

    (hello,) = said(first)
    assert "안녕하세요" in hello
    assert re.findall(r"</([a-z ]+):\d+>", hello) == ["blackjack help", "casino settings"]
    assert (said(closed), said(second)) == ([], [])


@pytest.mark.slow
async def test_a_server_that_invited_the_bot_before_its_first_start_is_greeted_and_not_again(host, _joining_now):
    channel = host.rig.channel()
    bot = await host.start()
    await until(lambda: said(channel))
    await bot.kill()
    await bot.start(settle=0)
    await until(lambda: bot.log.count("Ready") == 2)
    await told(host.rig.slash(MOD, channel, "daily"))
    assert len(said(channel)) == 1


@with_the_running_bot
async def test_check_says_what_works_and_what_each_permission_would_add(casino):
    rig = casino.rig
    channel = rig.channel()
    all_well = await told(rig.slash(MOD, channel, "casino check"))
    assert ("❌" in all_well, f"Holecard {version('holecard')}" in all_well) == (False, True), all_well
    assert 0 <= time.time() + 1 - int(re.search(r"started <t:(\d+):R>", all_well)[1]) < 600

    rig.deny(channel, "create_public_threads", "attach_files")
    lacking = await told(rig.slash(MOD, channel, "casino check"))
    assert "✅ Tables in this channel" in lacking
    assert re.search(r"❌ .*big tournaments.*\n.*Create Public Threads", lacking)
    assert re.search(r"❌ .*Pictures.*\n.*Attach Files", lacking)

    rig.deny(channel, "send_messages")
    assert re.search(r"❌ .*Tables in.*\n.*Send Messages", await told(rig.slash(MOD, channel, "casino check")))


@with_the_running_bot
async def test_a_listed_category_covers_its_channels_and_their_threads(casino, ann):
    rig, guild = casino.rig, casino.rig.guild()
    category = rig.channel(guild, type=model.CATEGORY)
    inside, outside = rig.channel(guild, category=category), rig.channel(guild)
    await told(rig.slash(MOD, outside, "casino settings", channels=f"<#{category.id}>"))
    for channel in inside, rig.thread(inside):
        assert await refusals(rig.slash(ann, channel, "blackjack open")) == []
    assert "cannot open in this channel" in await told(rig.slash(ann, outside, "blackjack open"))


@with_the_running_bot
async def test_where_only_the_commands_were_installed_the_answer_is_the_invite_link(casino):
    channel = casino.rig.channel(Guild())  # a server that the gateway never tells of
    casino.rig.deny(channel, "view_channel", "send_messages")
    link = rf"<https://discord.com/oauth2/authorize\?\S*scope=bot\S*permissions={INVITE.value}&guild_id={channel.guild.id}>"
    for command in "blackjack open", "casino check":
        answer = await told(casino.rig.slash(MOD, channel, command))
        assert ("without me" in answer, "View Channel" in answer) == (True, False)
        assert re.search(link, answer), answer


@with_the_running_bot
async def test_such_a_server_is_not_purged_while_its_commands_are_used(casino, ann):
    channel, month_ago = casino.rig.channel(Guild()), int(time.time()) - 29 * 86400
    casino.sql("INSERT INTO casinos (casino_id, removed_at) VALUES (?, ?)", channel.guild.id, month_ago)
    await told(casino.rig.slash(ann, channel, "daily"))
    since = "SELECT removed_at FROM casinos WHERE casino_id = ?"
    await until(lambda: casino.sql(since, channel.guild.id)[0][0] > time.time() - 600)


@pytest.mark.asyncio(loop_scope="module")
async def test_a_role_that_may_open_a_channel_hidden_from_the_bot_is_refused(casino):
    rig, guild = casino.rig, Guild(roles=[role := Role("staff")])
    for channel in Channel(guild), Channel(guild, denied=PERMISSIONS["view_channel"], opened_to=role):
        rig.gateway.channels[channel.id] = guild.channels[channel.id] = channel
    rig.gateway.guilds.append(guild)
    rig.gateway.dispatch(guild, "GUILD_CREATE", rig.gateway.guild_wire(guild) | {"unavailable": None}, GUILDS)
    said = await told(rig.slash(MOD, next(iter(guild.channels.values())), "casino rewards", champion_role=role))
    assert ("cannot tell what staff opens" in said, "[Make a role for me]" in said) == (True, True)
