"""The tournaments as Discord sees them. Each has one message: the lobby, then the standings, then the podium."""

import asyncio
from collections.abc import Awaitable, Hashable
from functools import partial
from typing import Protocol, cast

import msgspec

from bot.art.scenes import Place
from bot.chat.base_client import BaseClient
from bot.chat.layout.components import Attachment, Component
from bot.chat.live_message import LiveMessage
from bot.chat.reply import Reply
from bot.chat.tokens import Content
from bot.chat.tournaments.layout import PODIUM_FILE, tournament_message
from bot.chat.tournaments.words import field_text
from bot.runtime.background import deferred
from bot.tournaments.hosted import Hosted
from domain.ids import CasinoId, ChannelId, TournamentId
from domain.tournament import stages
from domain.tournament.state import Phase

_FORBIDDEN_SECONDS = 300
_PODIUM_SECONDS = 10


class TournamentMessage(LiveMessage):
    rest_seconds = 7  # Discord is reported to allow an old message as few as three edits in twenty seconds

    def __init__(self, bot: BaseClient, hosted: Hosted) -> None:
        self._tournaments, self._last_known = bot.app.tournaments, hosted
        super().__init__(bot, hosted.casino_id, hosted.channel_id, hosted.message_id, private=False)

    def __str__(self) -> str:
        return str(self._last_known)

    @property
    def _hosted(self) -> Hosted:
        self._last_known = self._tournaments.registry.get(self._last_known.id) or self._last_known
        return self._last_known

    def _components(self, *, picture: bool = False) -> list[Component]:
        hosted = self._hosted
        t, scores = self.bot.language_of(self.casino_id, hosted.locale), self._tournaments.scores(hosted)
        return tournament_message(t, hosted, scores, self.bot.link_commands, names=self.names, picture=picture)

    def version(self) -> Hashable:
        return msgspec.json.encode(self._components())

    async def draw(self, ready_by: float | None) -> Content:
        hosted, components = self._hosted, self._components()
        tournament, t = hosted.tournament, self.bot.language_of(self.casino_id, hosted.locale)
        if tournament.phase is Phase.FINISHED and self.names and self.pictures and not tournament.plan.duel:
            players = tournament.players
            places = [
                Place(score.place, players[score.account].name, score.chips) for score in stages.podium(tournament)
            ]
            draw = partial(_draw_podium, t("Blackjack night"), field_text(t, tournament), places)
            seconds = _PODIUM_SECONDS if ready_by is None else ready_by - asyncio.get_running_loop().time()
            if picture := await self.bot.painter.paint(self.casino_id, draw, seconds):
                return Content(self._components(picture=True), picture=Attachment(PODIUM_FILE, picture))
        challenged = tournament.challenged if tournament.phase is Phase.SIGN_UP else None
        return Content(components, pinged=[challenged] if challenged else ())

    def moment(self) -> Hashable:
        """A newcomer to the lobby, a stage, or the end. While one table is played, that is what follows the talk."""
        tournament = self._hosted.tournament
        if tournament.reason and not tournament.stages:
            return None
        waiting = any(heat.is_waiting for heat in tournament.heats)
        return tournament.phase, len(tournament.stages) or len(tournament.entrants), waiting

    def is_buried(self, message_id: int) -> bool:
        """Each of a stage's threads writes a line in the channel. A duel's result belongs under its table."""
        tournament = self._hosted.tournament
        is_under_threads = len(heats := tournament.heats) > 1 and all(
            (heat.channel or 0) > message_id for heat in heats
        )
        return is_under_threads or (tournament.plan.duel and tournament.is_over) or super().is_buried(message_id)

    async def moved(self) -> None:
        if self.message_id:
            with deferred(f"{self} Noting its message"):  # the next press names it again
                await self._tournaments.registry.note_message(self._last_known.id, self.message_id)

    def shown(self, version: Hashable) -> None:
        if self._hosted.tournament.is_over and version == self.version():
            self.bot.app.runtime.tasks.spawn(self._retire())

    async def _retire(self) -> None:
        with deferred(f"{self} Forgetting it"):  # it goes a day after its end in any case
            await self._tournaments.retire(self._hosted)

    async def lost(self) -> None:
        await self._tournaments.lose_channel(self._hosted)
        await self._retire()

    async def forbidden(self) -> None:
        self.bot.app.clock.call_later(_FORBIDDEN_SECONDS, self.check)

    def check(self) -> None:
        """Draw it even if nothing has changed, since only an edit reveals that it has been deleted."""
        self.blocked = False
        self.redraw(even_if_current=True)


def _draw_podium(title: str, subtitle: str, places: list[Place]) -> bytes:
    from bot.art.honours import draw_podium  # Pillow is loaded only once a picture is wanted

    return draw_podium(title, subtitle, places)


class TournamentMessages:
    def __init__(self, bot: BaseClient) -> None:
        self._bot, self._tournaments = bot, bot.app.tournaments
        self._messages: dict[TournamentId, TournamentMessage] = {}
        self._answering: set[int] = set()  # the tournaments that an answer is about to draw
        self._tournaments.registry.subscribe(self._hear)

    def of(self, hosted: Hosted) -> TournamentMessage:
        if hosted.id not in self._messages:
            self._messages[hosted.id] = TournamentMessage(self._bot, hosted)
        return self._messages[hosted.id]

    def _hear(self, tournament_id: TournamentId) -> None:
        if (hosted := self._tournaments.registry.get(tournament_id)) is None:
            if gone := self._messages.pop(tournament_id, None):
                gone.finish()
        elif self._bot.app.runtime.chat.is_reachable(hosted.casino_id) and tournament_id not in self._answering:
            message = self.of(hosted)
            message.redraw()
            if not message.is_behind:  # its last table may have been all that kept it
                message.shown(message.version())

    async def open(self, reply: Reply, opening: Awaitable[Hosted]) -> Hosted:
        """Answer with the tournament that a request opens, which takes the request's ID."""
        self._answering.add(reply.id)
        try:
            hosted = await opening
        finally:
            self._answering.discard(reply.id)
        await self.of(hosted).answer_afresh(reply)
        return hosted

    async def press(self, reply: Reply, hosted: Hosted, handling: Awaitable[None]) -> None:
        """Handle a press on its message. Unless the handler answers, the answer is the redraw."""
        self._answering.add(hosted.id)
        self.of(hosted).pictures = reply.interaction.app_permissions.attach_files
        try:
            await handling
            if not reply.is_answered:
                await self.of(hosted).answer_press(reply)
        finally:
            self._answering.discard(hosted.id)
            self._hear(hosted.id)

    def shard_ready(self) -> None:
        self._tournaments.director.do_what_is_due()
        for hosted in self._tournaments.registry.all():
            self._hear(hosted.id)

    async def channel_deleted(self, casino_id: CasinoId, channel_id: ChannelId) -> None:
        for hosted in self._tournaments.in_channel(casino_id, channel_id):
            with deferred(f"{hosted} Losing its channel"):  # the next redraw finds out again
                await self._tournaments.lose_channel(hosted)


class _Client(Protocol):
    tournaments: TournamentMessages


def tournament_messages(bot: BaseClient) -> TournamentMessages:
    """`Holecard.tournaments`, for the handlers, which that class imports."""
    return cast(_Client, bot).tournaments
