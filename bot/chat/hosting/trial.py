"""`holecard doctor --channel`: posting, editing and deleting each sample, to learn what Discord refuses."""

import io
from collections.abc import AsyncIterator
from typing import Any

import discord

from bot.chat.hosting.samples import Sample, samples
from bot.chat.layout.hands import Faces
from bot.hosting.findings import Finding, fault, ok

_GIVE_PERMISSIONS = "`/casino check` in that channel names the permissions that the bot lacks."
_ABOUT_THE_CHANNEL = {
    10003: "Turn on Developer Mode in Discord, and use Copy Channel ID in the channel's menu.",
    50001: f"Add the bot to that server, and let it view the channel. {_GIVE_PERMISSIONS}",
    50008: "Choose a text channel.",
}
"""Errors that every sample would meet."""
_BY_CODE = {
    **_ABOUT_THE_CHANNEL,
    50013: _GIVE_PERMISSIONS,
    200000: "The server's AutoMod blocked it. Exempt the bot's role, or the channel.",
}
_OUR_FAULT = "If it happens again, it is a bug in Holecard: please report it, with this output."


async def try_samples(client: discord.Client, channel_id: int, faces: Faces) -> AsyncIterator[Finding]:
    channel, every = client.get_partial_messageable(channel_id), samples(faces)
    refused: dict[tuple[str, int, str], list[str]] = {}
    for sample in every:
        if refusal := await _try(channel, sample):
            step, error = refusal
            reason = " ".join(error.text.split())
            if error.code in _ABOUT_THE_CHANNEL:
                detail = f"The bot cannot {step} in {channel_id}: {reason} (code {error.code})."
                yield fault("channel", detail, _BY_CODE[error.code])
                return
            refused.setdefault((step, error.code or error.status, reason), []).append(sample.name)
    for (step, code, reason), names in refused.items():
        detail = f"Discord refused to {step} {len(names)} of {len(every)} samples ({'; '.join(names)})"
        yield fault("channel", f"{detail}: {reason} (code {code}).", _BY_CODE.get(code, _OUR_FAULT))
    if not refused:
        yield ok("channel", f"All {len(every)} samples were posted, edited and deleted.")


async def _try(channel: discord.PartialMessageable, sample: Sample) -> tuple[str, discord.HTTPException] | None:
    def files() -> list[discord.File]:
        return [discord.File(io.BytesIO(file.content), file.name) for file in sample.files]

    body: dict[str, Any] = {"content": sample.text, "view": sample.view}
    body = {key: value for key, value in body.items() if value} | {"allowed_mentions": discord.AllowedMentions.none()}
    try:
        message = await channel.send(**body, files=files(), silent=True)
    except discord.HTTPException as error:
        return "post", error
    refusal = None
    try:
        await message.edit(**body, attachments=files())
    except discord.HTTPException as error:
        refusal = "edit", error
    try:
        await message.delete()
    except discord.HTTPException as error:
        return refusal or ("delete", error)
    return refusal
