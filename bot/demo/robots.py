"""The simulated members. They read a table from the bot's memory, not from its wording, and press its real buttons."""

import asyncio
import contextlib
import random
import re
from collections import deque
from collections.abc import Callable, Iterable, MutableMapping

from cachetools import TTLCache

from bot.demo.chart import chart_move
from bot.demo.member import Member, walk
from bot.demo.model import Answer
from bot.demo.scene import Scene
from bot.tables.session import Session
from domain.game.hand import HAND_MOVES, Move
from domain.game.round import Stage
from domain.game.rules import SEATS
from domain.ids import ChannelId, MemberId
from domain.odds import strategy_chart
from domain.refusal import Refusal
from domain.table.state import Phase, Table

THINKING_SECONDS = (0.5, 1.1)
_RETRY_SECONDS = 5
_BETS = (1, 2, 2, 3, 5)  # times the table's minimum


class Robot:
    def __init__(self, scene: Scene, member: MemberId, sessions: Callable[[], Iterable[Session]]) -> None:
        self._scene, self._id, self._sessions = scene, member, sessions
        self._tried: MutableMapping[str, bool] = TTLCache(256, _RETRY_SECONDS)
        """Buttons pressed lately. One that was refused is left alone for a while."""
        self._joined = deque[str](maxlen=64)

    async def play(self) -> None:
        while True:
            await asyncio.sleep(random.uniform(*THINKING_SECONDS))
            with contextlib.suppress(Refusal):  # such as a thread that has just gone
                await self.act()

    async def act(self) -> None:
        """Do the one thing that is most pressing, if there is any."""
        tables = [session for session in self._sessions() if session.is_open]
        for step in self._move, self._bet, self._deal:
            for session in tables:
                if await step(session):
                    return
        await self._join_tournament()

    async def _move(self, session: Session) -> bool:
        table = session.table
        round, part = table.live_round, table.part_of(self._id)
        if round is None or part is None or (index := part.box) not in round.to_act:
            return False
        if round.stage is Stage.INSURANCE:
            wanted = [Move.DECLINE]
        else:
            chart, box = await asyncio.to_thread(strategy_chart, round.rules), round.boxes[index]
            hand, upcard = box.hands[box.active or 0], round.dealer[0]
            allowed = {move for move in HAND_MOVES if round.objection(index, move) is None}
            # The second choice is for when the chips will not stretch to the first.
            wanted = [chart_move(chart, hand, upcard, it) for it in (allowed, allowed - {Move.DOUBLE, Move.SPLIT})]
        for move in wanted:
            if await self._press(session, rf"hc:move:{session.place.table_id}:.*:{move}"):
                return True
        return False

    async def _bet(self, session: Session) -> bool:
        table = session.table
        if not self._wants_to_bet(table) or not (answer := await self._press(session, "hc:bet:.*", table.round_number)):
            return False
        member = self._at(session.place.channel_id)
        if answer.form:
            low = table.terms.min_bet
            most = (session.private_view(self._id).chips or low) if table.heat else table.terms.max_bet
            await member.submit(answer.interaction, {"amount": [str(min(low * random.choice(_BETS), most))]})
        return True

    def _wants_to_bet(self, table: Table) -> bool:
        """With a visitor, a robot bets after them, so it never starts a clock on someone who is still reading."""
        seat = table.seat_of(self._id)
        if table.live_round or table.phase is Phase.LOBBY or table.closing or (seat and seat.bets):
            return False
        if table.heat:
            return seat is not None and table.round_number < table.heat.rounds
        visitors = [it for it in table.seats if it.player.member in self._scene.visitors.values()]
        if not visitors:
            return seat is not None and self._scene.has_visitor
        has_room = len(table.seats) < SEATS and (table.terms.guests is None or self._id in table.terms.guests)
        return any(it.bets for it in visitors) and (seat is not None or has_room)

    async def _deal(self, session: Session) -> bool:
        """The first round waits for its clock, unless someone calls for the cards. The last to sit down does."""
        table = session.table
        robots = [seat.player.member for seat in table.seats if seat.player.member in self._scene.robots]
        everyone_is_in = len(robots) == len(self._scene.robots) or len(table.seats) == SEATS
        if table.live_round or robots[-1:] != [self._id] or not everyone_is_in or table.bettors != table.seats:
            return False
        return await self._press(session, "hc:deal:.*") is not None

    async def _join_tournament(self) -> None:
        for channel in self._scene.channels:
            member = self._at(channel)
            for message, custom_id in buttons(member, "hc:join:.*"):
                if custom_id not in self._joined:
                    self._joined.append(custom_id)
                    await member.press(message, custom_id)
                    return

    async def _press(self, session: Session, pattern: str, occasion: object = None) -> Answer | None:
        """Press a button of a table, if it is on. `occasion` tells apart the uses of an ID that never changes."""
        member = self._at(session.place.channel_id)
        for message, custom_id in buttons(member, pattern):
            if (attempt := f"{custom_id} {occasion}") not in self._tried:
                self._tried[attempt] = True
                return await member.press(message, custom_id)
        return None

    def _at(self, channel: int) -> Member:
        return Member(self._scene.server, self._id, ChannelId(channel))


def buttons(member: Member, pattern: str) -> list[tuple[int, str]]:
    """The buttons that are on and whose ID fits, each with its message, newest first."""
    return [
        (message.id, part["custom_id"])
        for message in reversed(member.messages())
        for part in walk(message.components)
        if not part.get("disabled") and re.fullmatch(pattern, part.get("custom_id", ""))
    ]
