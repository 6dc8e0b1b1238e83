"""The cards as application emojis. Until all 53 exist, cards are text."""

import asyncio
import logging

import discord

from bot.chat.failures import FAILURES, diagnose
from bot.chat.layout.hands import Faces
from bot.errors import Transient
from bot.retry import Backoff, retry
from bot.runtime.clock import Clock
from domain.game.cards import DECK, Card

log = logging.getLogger(__name__)

NAMES: dict[str, Card | None] = {**{card: card for card in DECK}, "BACK": None}
_RETRIES = Backoff(first=60, longest=60, tries=30)


class CardEmojis:
    def __init__(self) -> None:
        self.faces: Faces = {}

    async def provide(self, client: discord.Client, clock: Clock, *, upload: bool) -> None:
        """Find the emojis, and with `upload`, add those that are missing. Of several processes, one uploads."""

        async def find() -> Faces:
            try:
                found = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
                for name in [name for name in NAMES if name not in found] if upload else ():
                    image = await asyncio.to_thread(picture, name)
                    found[name] = await client.create_application_emoji(name=name, image=image)
            except FAILURES as error:
                diagnose(error, "Card emojis:")
                raise Transient from None
            if not (faces := faces_among(found)):
                raise Transient
            return faces

        try:
            self.faces = await retry(find, _RETRIES, clock.sleep)
        except Transient:
            log.warning("The card emojis could not be had, so cards stay text until the next start")


def faces_among(found: dict[str, discord.Emoji]) -> Faces:
    """All of them, or none."""
    return {card: str(found[name]) for name, card in NAMES.items()} if NAMES.keys() <= found.keys() else {}


def picture(name: str) -> bytes:
    from bot.art.cards import draw_back, draw_face  # Pillow is needed on the first start only

    card = NAMES[name]
    return draw_face(card) if card else draw_back()
