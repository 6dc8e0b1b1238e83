"""Edits notify nobody, so a player whose turn is half gone is mentioned in a message of its own."""

import discord

from bot.chat.failures import FAILURES, diagnose
from bot.chat.layout.markup import countdown
from bot.chat.tables.location import Location
from bot.tables.session import Session


class Nudges:
    def __init__(self, location: Location, session: Session) -> None:
        self._location, self._session = location, session
        self._deadline: float | None = None  # the one that the nudge is about

    async def send(self) -> None:
        location, session = self._location, self._session
        deadline = session.table.deadline
        await location.bot.pacer.wait()
        users = [discord.Object(part.player.member) for part in session.table.to_act if part.player.member]
        if deadline is None or session.table.deadline != deadline or not users:
            return
        names = " ".join(f"<@{user.id}>" for user in users)
        t = location.language
        text = t("{names}, it is your turn. Time runs out {when}.", names=names, when=countdown(deadline))
        only_them = discord.AllowedMentions(everyone=False, roles=False, users=users)
        try:
            message = await location.channel.send(text, allowed_mentions=only_them)
        except FAILURES as error:
            diagnose(error, session)
            return
        self.tidy()
        location.nudge_id, self._deadline = message.id, deadline
        await location.save()
        self.tidy()  # the player may have moved meanwhile

    def tidy(self) -> None:
        """Remove the nudge if its turn is over."""
        location, session = self._location, self._session
        if location.nudge_id is None or (session.is_open and self._deadline == session.table.deadline):
            return
        location.delete(location.nudge_id)
        location.nudge_id = self._deadline = None
        location.bot.app.runtime.tasks.spawn(location.save())
