"""Starting and archiving the threads that tables are played in."""

import discord
import pytest

from domain.refusal import Refusal


async def start(server, channel_id):
    thread_id = await server.bot.app.runtime.chat.start_thread(channel_id, "A table")
    await server.env.settle()
    return server.bot.get_channel(thread_id)


async def test_a_thread_asked_for_from_a_thread_goes_beside_it(server):
    first = await start(server, server.channel.id)
    second = await start(server, first.id)
    assert (second.parent_id, second.type) == (server.channel.id, discord.ChannelType.public_thread)


@pytest.mark.parametrize(
    ("permission", "name"),
    [("create_public_threads", "Create Public Threads"), ("send_messages_in_threads", "Send Messages in Threads")],
)
async def test_a_missing_permission_is_named(server, permission, name):
    channel = server.bot.get_channel(server.channel.id)
    await channel.set_permissions(channel.guild.me, **{permission: False})
    await server.env.settle()
    with pytest.raises(Refusal, match=name):
        await start(server, channel.id)
    assert server.channel.threads == []


@pytest.mark.parametrize(("status", "code", "why"), [(400, 160006, "as many active"), (503, 0, "Try again")])
async def test_discords_refusal_is_put_into_words(server, status, code, why):
    server.env.inject_error("POST", "/channels/*/threads", status=status, code=code)
    with pytest.raises(Refusal, match=why):
        await start(server, server.channel.id)


async def test_the_bots_own_thread_is_archived_when_its_table_has_closed(server, ann):
    channel = server.bot.get_channel(server.channel.id)
    thread = await channel.create_thread(name="A table", type=discord.ChannelType.public_thread)
    [handle] = server.channel.threads
    await server.slash(ann, "blackjack open", handle)
    assert not (await server.bot.fetch_channel(thread.id)).archived
    await server.slash(ann, "blackjack close", handle)
    assert (await server.bot.fetch_channel(thread.id)).archived
