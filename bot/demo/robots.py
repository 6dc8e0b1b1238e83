"""The simulated members. They read a table from the bot's memory, not from its wording, and press its real buttons."""

import asyncio
import contextlib
import itertools
import random
import re
from collections.abc import MutableMapping, Sequence

from cachetools import TTLCache
from discord import ComponentType

from bot.chat.tables.buttons import BetButton, OpenSeatMenu
from bot.chat.tournaments.buttons import AcceptButton, JoinButton
from bot.demo.chart import chart_move
from bot.demo.member import Member, walk
from bot.demo.model import Answer
from bot.demo.scene import Scene
from bot.tables.session import Session
from domain.game.hand import Move
from domain.game.round import Game, Stage
from domain.game.rules import SEATS
from domain.game.versus import LOWEST_STAND
from domain.ids import ChannelId, MemberId
from domain.odds import strategy_chart
from domain.refusal import Refusal
from domain.tournament.state import Phase

THINKING_SECONDS = (0.5, 1.1)
_RETRY_SECONDS = 5
_GOOD_HAND = 17
_SMALL_TALK = ("👍", "😮", "🍀🍀", "😂", "21!", "🤞", "👀", "🍕?")
_BETS = (1, 2, 2, 3, 5)  # times the table's minimum


class Robot:
    def __init__(self, scene: Scene, member: MemberId) -> None:
        self._app, self._scene, self._id = scene.app, scene, member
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
        for hosted in self._app.tournaments.registry.all():
            tournament = hosted.tournament
            if tournament.phase is not Phase.SIGN_UP or tournament.entrant(self._id):
                continue
            if not tournament.plan.duel:
                await self._press(hosted.channel_id, JoinButton(hosted.id).id)
            elif tournament.challenged == self._id or (tournament.challenged is None and self._is_first):
                await self._press(hosted.channel_id, AcceptButton(hosted.id).id)

    @property
    def _is_first(self) -> bool:
        return self._id == self._scene.robots[0]

    def _sessions(self) -> list[Session]:
        return [it for it in self._app.tables.sessions() if it.is_open and not it.is_private]

    async def _move(self, session: Session) -> bool:
        if self._id not in session.to_act:
            return False
        if session.terms.game is not Game.HOUSE:
            return await self._play_a_friend(session)
        move, round = Move.DECLINE, await session.decision(self._id)
        if round.stage is Stage.PLAYING:
            (box,) = round.boxes
            hand, affordable = box.hands[box.active or 0], session.private_view(self._id).moves
            chart = await asyncio.to_thread(strategy_chart, round.rules, free_hand=hand.stake == 0)
            move = chart_move(chart, hand, round.dealer[0], affordable)
        return await self._play(session, move)

    async def _play_a_friend(self, session: Session) -> bool:
        """From its own cards and what is face up, as anyone must."""
        mine, round = session.private_view(self._id), session.view().round
        points = mine.hands[0].total.points if mine.hands[0].total else 0
        if round and mine.is_banker and LOWEST_STAND <= points < _GOOD_HAND:
            # A seat that has drawn may well be over 21, so it is opened before the banker risks another card.
            drew = [str(seat) for seat in round.shut if len(round.boxes[seat].hands[0].cards) > 2]
            if drew and len(drew) < len(round.shut):
                menu = OpenSeatMenu(session.place.table_id, session.view().round_number).id
                return await self._press(session.place.channel_id, menu, drew[0], drew[:1]) is not None
        enough = LOWEST_STAND if session.terms.game is Game.BANK and not mine.is_banker else _GOOD_HAND
        return await self._play(session, Move.HIT if points < enough else Move.STAND)

    async def _play(self, session: Session, move: Move) -> bool:
        pattern = rf"hc:move:{session.place.table_id}:.*:{move}:\d"
        return await self._press(session.place.channel_id, pattern) is not None

    async def _bet(self, session: Session) -> bool:
        table, channel = session.view(), session.place.channel_id
        if not self._wants_to_bet(session):
            return False
        if not (answer := await self._press(channel, BetButton(session.place.table_id).id, table.round_number)):
            return False
        if answer.form:
            mine = session.private_view(self._id)
            chips, (low, high) = mine.chips, mine.limits
            if chips is not None and chips < low:
                await self._at(channel).run("/daily")
            amount = max(low, min(low * random.choice(_BETS), high, chips or high))
            await self._at(channel).submit(answer.interaction, {"amount": [str(amount)]})
        if not self._has_a_seat():
            await asyncio.sleep(THINKING_SECONDS[0])
            await self._press(channel, "hc:elsewhere:.*")
        return True

    def _wants_to_bet(self, session: Session) -> bool:
        table, seat = session.view(), session.seated(self._id)
        if session.is_mid_round or table.closing or session.private_view(self._id).bets:
            return False
        if table.heat:
            return seat is not None and table.takes_bets and session.private_view(self._id).may_bet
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

    async def _press(
        self, channel: ChannelId, pattern: str, occasion: object = None, chosen: Sequence[str] = ()
    ) -> Answer | None:
        """Press the newest button that fits, if any. `occasion` tells apart the uses of an ID that never changes."""
        member = self._at(channel)
        for message, custom_id in buttons(member, pattern)[:1]:
            if (attempt := f"{custom_id} {occasion}") not in self._tried:
                self._tried[attempt] = True
                kind = ComponentType.select if chosen else ComponentType.button
                return await member.press(message, custom_id, kind.value, chosen)
        return None

    def _at(self, channel: ChannelId) -> Member:
        return Member(self._scene.server, self._id, channel, self._scene.server.locale)


async def chatter(scene: Scene, seconds: float) -> None:
    """A line every so often, to show the table keeping itself in view."""
    for robot in itertools.cycle(scene.robots):
        await asyncio.sleep(seconds)
        if scene.has_visitor:
            scene.server.say(robot, scene.channels[0], random.choice(_SMALL_TALK), ())


def buttons(member: Member, pattern: str) -> list[tuple[int, str]]:
    """The buttons that are on and whose ID fits, each with its message, newest first."""
    return [
        (message.id, part["custom_id"])
        for message in reversed(member.messages())
        for part in walk(message.components)
        if not part.get("disabled") and re.fullmatch(pattern, part.get("custom_id", ""))
    ]
