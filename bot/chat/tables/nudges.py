"""Edits notify nobody, so a player whose turn is half gone is mentioned in a message of its own."""

from typing import TYPE_CHECKING

import discord

from bot.chat.failures import FAILURES, diagnose
from bot.chat.layout.markup import countdown
from bot.tables.session import Session
from domain.table.playing import worth_a_nudge
from domain.table.state import Clock

if TYPE_CHECKING:
    from bot.chat.tables.messages import TableMessages


class Nudges:
    def __init__(self, floor: "TableMessages") -> None:
        self._floor = floor
        self._clocks: dict[int, Clock] = {}  # by table: the clock that its nudge is about

    async def send(self, session: Session) -> None:
        clock = session.table.clock
        await self._floor.pacer.wait()
        users = [discord.Object(member) for member in worth_a_nudge(session.table)]
        if clock is None or session.table.clock != clock or not users:
            return
        names = " ".join(f"<@{user.id}>" for user in users)
        t = self._floor.language(session.place)
        text = t("{names}, it is your turn. Time runs out {when}.", names=names, when=countdown(clock.ends))
        only_them = discord.AllowedMentions(everyone=False, roles=False, users=users)
        try:
            message = await self._floor.channel(session.place).send(text, allowed_mentions=only_them)
        except FAILURES as error:
            diagnose(error, session)
            return
        self.tidy(session)
        session.nudge_id, self._clocks[session.place.table_id] = message.id, clock
        await session.save_message_ids()
        self.tidy(session)  # the player may have moved meanwhile

    def tidy(self, session: Session) -> None:
        """Remove the table's nudge if its turn is over."""
        table_id = session.place.table_id
        if session.nudge_id is None or (session.is_open and self._clocks.get(table_id) == session.table.clock):
            return
        self._floor.delete(session.place, session.nudge_id)
        self._clocks.pop(table_id, None)
        session.nudge_id = None
        self._floor.tasks.spawn(session.save_message_ids())
