"""Two things that Discord says and discord.py does not pass on."""

from types import SimpleNamespace
from typing import Any

import aiohttp
import discord

_MESSAGE_TOO_OLD = 30046


def keep_last_message_ids(client: discord.Client) -> None:
    """Make `interaction.channel.last_message_id` true.

    An interaction carries it, but discord.py prefers its cached channel, which only the messages intent would update.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def update_and_parse(data: Any) -> None:
        if last_id := data.get("channel", {}).get("last_message_id"):
            guild = client.get_guild(int(data.get("guild_id", 0)))
            channel = guild and guild.get_channel_or_thread(int(data["channel"]["id"]))
            if isinstance(channel, discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread):
                channel.last_message_id = int(last_id)
        parse(data)

    parsers["INTERACTION_CREATE"] = update_and_parse


def old_message_trace() -> aiohttp.TraceConfig:
    """Raise the limit on editing old messages as an error. It comes as a 429, which discord.py would only wait out."""

    async def check(_: aiohttp.ClientSession, __: SimpleNamespace, ended: aiohttp.TraceRequestEndParams) -> None:
        response = ended.response
        if response.status == 429 and response.content_type == "application/json":
            body = await response.json()
            if body.get("code") == _MESSAGE_TOO_OLD:
                raise discord.HTTPException(response, body)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(check)
    return trace
