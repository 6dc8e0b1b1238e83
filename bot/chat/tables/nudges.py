"""Edits notify nobody, so a player whose turn is half gone is mentioned in a message of its own."""

import discord

from bot.chat.failures import FAILURES, diagnose
from bot.chat.layout.markup import countdown
from bot.chat.tables.location import Location
from bot.tables.session import Session
from domain.table.playing import worth_a_nudge
from domain.table.state import Clock


class Nudges:
    def __init__(self, location: Location, session: Session) -> None:
        self._location, self._session = location, session
        self._clock: Clock | None = None  # the one that the nudge is about

    async def send(self) -> None:
        location, session = self._location, self._session
        clock = session.table.clock
        await location.bot.pacer.wait()
        users = [discord.Object(member) for member in worth_a_nudge(session.table)]
        if clock is None or session.table.clock != clock or not users:
            return
        names = " ".join(f"<@{user.id}>" for user in users)
        t = location.language
        text = t("{names}, it is your turn. Time runs out {when}.", names=names, when=countdown(clock.ends))
        only_them = discord.AllowedMentions(everyone=False, roles=False, users=users)
        try:
            message = await location.channel.send(text, allowed_mentions=only_them)
        except FAILURES as error:
            diagnose(error, session)
            return
        self.tidy()
        location.nudge_id, self._clock = message.id, clock
        await location.save()
        self.tidy()  # the player may have moved meanwhile

    def tidy(self) -> None:
        """Remove the nudge if its turn is over."""
        location, session = self._location, self._session
        if location.nudge_id is None or (session.is_open and self._clock == session.table.clock):
            return
        location.delete(location.nudge_id)
        location.nudge_id = self._clock = None
        location.bot.app.runtime.tasks.spawn(location.save())
