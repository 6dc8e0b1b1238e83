"""Answering within Discord's three seconds."""

import discord

from bot.chat import reply
from tests.balances import read_balances


def deferrals(server):
    answers = [request.json for request in server.env.http_requests if request.path.endswith("/callback")]
    return [answer["type"] for answer in answers].count(discord.InteractionResponseType.deferred_channel_message.value)


async def test_a_large_file_is_uploaded_only_after_the_command_has_been_acknowledged(server, mod, monkeypatch):
    monkeypatch.setattr(reply, "ACKNOWLEDGE_SECONDS", 600)  # so that a busy machine defers nothing
    await server.slash(mod, "casino export")
    assert deferrals(server) == 0

    rows = "".join(f"{812_345_678_901_234_567 + number},{'한' * 32},{number}\n" for number in range(1200))
    imports = server.bot.app.imports
    preview = await imports.preview(server.guild.id, read_balances(f"user_id,name,balance\n{rows}".encode()))
    await imports.hold(server.guild.id, 1, preview)
    await imports.apply(server.guild.id, 1, None, 1)
    exported = await server.slash(mod, "casino export")
    assert deferrals(server) == 1
    assert exported.ephemeral
    assert (await exported.response.attachments[0].read()).count(b"\n") == 1201
