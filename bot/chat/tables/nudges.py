"""Edits notify nobody, so a player whose turn is half gone, or who has lost a seat, is mentioned in a message."""

from collections.abc import Sequence

import discord

from bot.chat.failures import FAILURES, diagnose
from bot.chat.layout.markup import countdown, lines
from bot.chat.tables.location import Location
from bot.locales import N_
from bot.tables.session import Session
from domain.ids import MemberId
from domain.table.events import Unseated, Unseating

_WHY = {
    Unseating.TIMEOUTS: N_("{names}, your time ran out twice, so your seat is free. “Same bet” brings you back."),
    Unseating.MISSED_ROUNDS: N_("{names}, you missed two rounds, so your seat is free. “Same bet” brings you back."),
    Unseating.KNOCKED_OUT: N_("{names}, you are out of tournament chips. Thanks for playing!"),
}


class Nudges:
    def __init__(self, location: Location, session: Session) -> None:
        self._location, self._session = location, session
        self._deadline: float | None = None  # the one that the nudge is about

    async def send(self) -> None:
        location, session = self._location, self._session
        deadline = session.view().deadline
        await location.bot.pacer.wait()
        members = session.to_act
        if deadline is None or session.view().deadline != deadline or not members:
            return
        t = location.language
        text = t("{names}, it is your turn. Time runs out {when}.", names=_mentions(members), when=countdown(deadline))
        if (message_id := await self._post(lines(text, location.link), members)) is None:
            return
        self.tidy()
        location.nudge_id, self._deadline = message_id, deadline
        await location.save()
        self.tidy()  # the player may have moved meanwhile

    def tidy(self) -> None:
        """Remove the nudge if its turn is over."""
        location, session = self._location, self._session
        if location.nudge_id is None or (session.is_open and self._deadline == session.view().deadline):
            return
        location.delete(location.nudge_id)
        location.nudge_id = self._deadline = None
        location.bot.app.runtime.tasks.spawn(location.save())

    async def tell(self, unseated: Sequence[Unseated], *, ping: bool) -> None:
        members = {
            reason: [one.player.member for one in unseated if one.reason is reason and one.player.member]
            for reason in Unseating
        }
        t = self._location.language
        if text := lines(*(t(_WHY[reason], names=_mentions(told)) for reason, told in members.items() if told)):
            await self._location.bot.pacer.wait()
            await self._post(text, [member for told in members.values() for member in told] if ping else [])

    async def _post(self, text: str, pinged: Sequence[MemberId]) -> int | None:
        only_them = discord.AllowedMentions(everyone=False, roles=False, users=list(map(discord.Object, pinged)))
        try:
            message = await self._location.channel.send(text, allowed_mentions=only_them)
        except FAILURES as error:
            diagnose(error, self._session)
            return None
        self._location.last_remark = message.id
        return message.id


def _mentions(members: Sequence[MemberId]) -> str:
    return " ".join(f"<@{member}>" for member in members)
