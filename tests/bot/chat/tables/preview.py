"""simcord's own page, as a second opinion on how Discord lays a message out."""

from simcord.preview._media import MediaInfo, MediaWorker

from bot.chat.emojis import NAMES, picture

EMOJI_PIXELS = 128


async def name_the_bot(bot):
    await bot.user.edit(username="Holecard")


async def preview_of(env, channel, viewers):
    """The page, with the cards. simcord throws emoji images away, so this leans on its internals twice."""
    pictures = {
        f"https://cdn.simcord.invalid/emojis/{emoji.id}.png": (f"{emoji.name}.png", picture(emoji.name))
        for emoji in await env.bot.fetch_application_emojis()
        if emoji.name in NAMES
    }
    preview = env.preview(channel, viewers=viewers, layout="channel", assets=pictures)
    preview._media_worker = KnownCards({image for _, image in pictures.values()})
    return preview


class KnownCards(MediaWorker):
    """The preview checks each image in a process of its own, eight at most, which would leave a table full of holes.

    The cards are our own drawing and need no check. Any other image still gets one.
    """

    def __init__(self, cards):
        super().__init__()
        self._cards = cards

    async def validate(self, key, blob, *, media_time=None):
        if blob not in self._cards:
            return await super().validate(key, blob, media_time=media_time)
        side = EMOJI_PIXELS
        return MediaInfo("PNG", side, side, 1, 4 * side * side, blob, "image/png", capture=blob, poster=blob)
