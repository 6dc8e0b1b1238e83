"""The simulated members. They read a table from the bot's memory, not from its wording, and press its real buttons."""

import asyncio
import contextlib
import random
import re
from collections.abc import MutableMapping

from cachetools import TTLCache

from bot.app import App
from bot.demo.chart import chart_move
from bot.demo.member import Member, walk
from bot.demo.model import Answer
from bot.demo.scene import Scene
from bot.demo.server import SERVER_ID
from bot.tables.session import Session
from domain.game.hand import Move
from domain.game.round import Stage
from domain.game.rules import SEATS
from domain.ids import ChannelId, MemberId
from domain.odds import strategy_chart
from domain.refusal import Refusal
from domain.tournament.state import Phase

THINKING_SECONDS = (0.5, 1.1)
_RETRY_SECONDS = 5
_BETS = (1, 2, 2, 3, 5)  # times the table's minimum


class Robot:
    def __init__(self, app: App, scene: Scene, member: MemberId) -> None:
        self._app, self._scene, self._id = app, scene, member
        self._tried: MutableMapping[str, bool] = TTLCache(256, _RETRY_SECONDS)
        """Buttons pressed lately. One that was refused is left alone for a while."""

    async def play(self) -> None:
        while True:
            await asyncio.sleep(random.uniform(*THINKING_SECONDS))
            with contextlib.suppress(Refusal):  # such as a thread that has just gone
                await self._act()

    async def _act(self) -> None:
        """Do the one thing that is most pressing, if there is any."""
        for step in self._move, self._bet, self._deal:
            for session in self._sessions():
                if await step(session):
                    return
        for night in self._app.tournaments.registry.all(SERVER_ID):
            if night.tournament.phase is Phase.SIGN_UP and not night.tournament.entrant(self._id):
                await self._press(night.channel_id, f"hc:join:{night.id}")

    def _sessions(self) -> list[Session]:
        return [it for it in self._app.tables.sessions(SERVER_ID) if it.is_open and not it.is_private]

    async def _move(self, session: Session) -> bool:
        if self._id not in session.to_act:
            return False
        move, round = Move.DECLINE, await session.decision(self._id)
        if round.stage is Stage.PLAYING:
            (box,) = round.boxes
            hand, affordable = box.hands[box.active or 0], session.private_view(self._id).moves
            chart = await asyncio.to_thread(strategy_chart, round.rules, free_hand=hand.stake == 0)
            move = chart_move(chart, hand, round.dealer[0], affordable)
        return await self._press(session.place.channel_id, rf"hc:move:{session.place.table_id}:.*:{move}") is not None

    async def _bet(self, session: Session) -> bool:
        table, channel = session.view(), session.place.channel_id
        if not self._wants_to_bet(session):
            return False
        if not (answer := await self._press(channel, f"hc:bet:{session.place.table_id}", table.round_number)):
            return False
        if answer.form:
            chips, low = session.private_view(self._id).chips, table.terms.min_bet
            if chips is not None and chips < low:
                await self._at(channel).run("/daily")
            amount = max(low, min(low * random.choice(_BETS), table.terms.max_bet, chips or table.terms.max_bet))
            await self._at(channel).submit(answer.interaction, {"amount": [str(amount)]})
        if not self._has_a_seat():
            await self._press(channel, "hc:elsewhere:.*")
        return True

    def _wants_to_bet(self, session: Session) -> bool:
        table, seat = session.view(), session.seated(self._id)
        if session.is_mid_round or table.closing or session.private_view(self._id).bets:
            return False
        if table.heat:
            return seat is not None and table.round_number < table.heat.rounds
        visitors = [it for it in table.seats if it.member in self._scene.visitors.values() and not it.sitting_out]
        if not visitors:
            return seat is not None and self._scene.has_visitor and not any(it.view().heat for it in self._sessions())
        # After a visitor, so as never to start a clock on someone who is still reading.
        if not any(it.bet for it in visitors) or self._id not in (table.terms.guests or [self._id]):
            return False
        return seat is not None or len(table.seats) < SEATS or not self._has_a_seat()

    def _has_a_seat(self) -> bool:
        return any(session.seated(self._id) for session in self._sessions())

    async def _deal(self, session: Session) -> bool:
        """The first round waits for its clock, unless someone calls for the cards. The last to sit down does."""
        table = session.view()
        robots = [seat.member for seat in table.seats if seat.member in self._scene.robots]
        everyone_is_in = len(robots) == len(self._scene.robots) or len(table.seats) == SEATS
        if table.round or robots[-1:] != [self._id] or not everyone_is_in or not all(seat.bet for seat in table.seats):
            return False
        return await self._press(session.place.channel_id, f"hc:deal:{session.place.table_id}:.*") is not None

    async def _press(self, channel: ChannelId, pattern: str, occasion: object = None) -> Answer | None:
        """Press the newest button that fits, if any. `occasion` tells apart the uses of an ID that never changes."""
        member = self._at(channel)
        for message, custom_id in buttons(member, pattern)[:1]:
            if (attempt := f"{custom_id} {occasion}") not in self._tried:
                self._tried[attempt] = True
                return await member.press(message, custom_id)
        return None

    def _at(self, channel: ChannelId) -> Member:
        return Member(self._scene.server, self._id, channel, self._scene.server.locale)


def buttons(member: Member, pattern: str) -> list[tuple[int, str]]:
    """The buttons that are on and whose ID fits, each with its message, newest first."""
    return [
        (message.id, part["custom_id"])
        for message in reversed(member.messages())
        for part in walk(message.components)
        if not part.get("disabled") and re.fullmatch(pattern, part.get("custom_id", ""))
    ]
