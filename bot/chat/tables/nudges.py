"""Edits notify nobody, so a player whose turn is half gone, or who has lost a seat, is mentioned in a message."""

from collections.abc import Callable, Sequence
from typing import Protocol

import discord

from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, diagnose
from bot.chat.layout.components import only
from bot.chat.layout.markup import countdown, lines, mentions
from bot.locales import N_, Language
from bot.tables.session import Session
from domain.ids import MemberId
from domain.table.events import Unseated, Unseating

_WHY = {
    Unseating.TIMEOUTS: N_("{names}, your time ran out twice, so your seat is free. “Same bet” brings you back."),
    Unseating.MISSED_ROUNDS: N_("{names}, you missed two rounds, so your seat is free. “Same bet” brings you back."),
    Unseating.KNOCKED_OUT: N_("{names}, you are out of tournament chips. Thanks for playing!"),
}


class ShownTable(Protocol):
    """What nudges need of the table's message."""

    bot: BaseClient
    by_channel: bool
    blocked: bool

    @property
    def channel(self) -> discord.PartialMessageable: ...
    @property
    def language(self) -> Language: ...
    @property
    def link(self) -> str: ...
    def delete_soon(self, message_id: int) -> None: ...
    async def save_ids(self) -> None: ...


class Nudges:
    def __init__(self, table: ShownTable, session: Session, message_id: int | None) -> None:
        self._table, self._session, self.message_id = table, session, message_id
        self._deadline: float | None = None  # the one that the nudge is about

    async def send(self) -> None:
        table, session = self._table, self._session
        deadline, members, t = session.view().deadline, session.to_act, table.language
        if deadline is None or not members:
            return
        text = t("{names}, it is your turn. Time runs out {when}.", names=mentions(members), when=countdown(deadline))
        if message_id := await self._post(
            lambda: lines(text, table.link) if session.view().deadline == deadline else "", members
        ):
            self.tidy()
            self.message_id, self._deadline = message_id, deadline
            await table.save_ids()
            self.tidy()  # the player may have moved meanwhile

    def tidy(self) -> None:
        """Remove the nudge if its turn is over."""
        table, session = self._table, self._session
        if self.message_id is None or (session.is_open and self._deadline == session.view().deadline):
            return
        table.delete_soon(self.message_id)
        self.message_id = self._deadline = None
        table.bot.app.runtime.tasks.spawn(table.save_ids())

    async def tell(self, unseated: Sequence[Unseated], *, ping: bool) -> None:
        members = {
            reason: [one.player.member for one in unseated if one.reason is reason and one.player.member]
            for reason in Unseating
        }
        t = self._table.language
        text = lines(*(t(_WHY[reason], names=mentions(told)) for reason, told in members.items() if told))
        await self._post(lambda: text, [member for told in members.values() for member in told] if ping else [])

    async def _post(self, words: Callable[[], str], pinged: Sequence[MemberId]) -> int | None:
        """The words are asked for once it is this post's turn. If there are none by then, it is dropped."""
        table = self._table
        if table.blocked or not table.by_channel:
            return None
        await table.bot.pacer.wait()
        try:
            return (await table.channel.send(text, allowed_mentions=only(pinged))).id if (text := words()) else None
        except FAILURES as error:
            diagnose(error, self._session)
            return None
