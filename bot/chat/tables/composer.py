"""Turns a view of a table into a message, with a picture where it has one and the bot can afford it."""

import asyncio
import io
from collections.abc import Callable
from typing import NamedTuple

import discord

from bot.chat.layout.components import Drawing
from bot.chat.tables.layout.message import PICTURE_FILE, Style, table_message
from bot.chat.tables.layout.pictures import picture_of
from bot.chat.tables.location import Location
from bot.runtime.workers import Worker
from domain.ids import CasinoId
from domain.refusal import Refusal
from domain.table.view import TableView

MOST_WAITING = 4
_PATIENCE_SECONDS = 1.5


class TableMessage(NamedTuple):
    view: Drawing
    picture: bytes | None

    def files(self) -> list[discord.File]:
        """Sending uses a File up, so each try needs its own."""
        return [discord.File(io.BytesIO(self.picture), PICTURE_FILE)] if self.picture else []


class Painter:
    """Draws every table's pictures, on one thread."""

    def __init__(self, worker: Worker, is_busy: Callable[[], bool]) -> None:
        self._worker, self._is_busy, self._waiting = worker, is_busy, 0

    async def paint(self, server: CasinoId, draw: Callable[[], bytes], ready_by: float | None) -> bytes | None:
        """None under load, or if it is not ready in time. `ready_by` is for a picture in a first response."""
        patience = _PATIENCE_SECONDS if ready_by is None else ready_by - asyncio.get_running_loop().time()
        if patience <= 0 or self._waiting >= MOST_WAITING or self._is_busy():
            return None
        self._waiting += 1
        try:
            async with asyncio.timeout(patience):
                return await self._worker.run(server, draw)
        except (TimeoutError, Refusal):
            return None
        finally:
            self._waiting -= 1


class Composer:
    def __init__(self, location: Location, painter: Painter) -> None:
        self.names = True
        """Off once Discord has blocked the table's text."""
        self.may_attach = False
        """Known only from an interaction, so a table is text from a restart until its next press."""
        self._location, self._painter = location, painter
        self._text_round: int | None = None

    def keep_to_text(self, round_number: int) -> None:
        """For the rest of the round, so that the table does not flicker between its two looks."""
        self._text_round = round_number

    async def compose(self, view: TableView, ready_by: float | None, *, blocked: bool) -> TableMessage:
        bot, place, t = self._location.bot, self._location.place, self._location.language
        allowed = self.may_attach and self.names and self._text_round != view.round_number
        picture = picture_of(view, t) if allowed else None
        content = await self._painter.paint(place.casino_id, picture.draw, ready_by) if picture else None
        if picture and not content:
            self.keep_to_text(view.round_number)
        style = Style(
            t,
            bot.card_emojis.faces,
            hints=bot.app.casinos.settings(place.casino_id).hints,
            names=self.names,
            notice=t("I have lost my permission to post in this channel.") if blocked else None,
            picture=picture.description if picture and content else None,
            link_commands=bot.link_commands,
        )
        return TableMessage(table_message(place.table_id, view, style), content)
