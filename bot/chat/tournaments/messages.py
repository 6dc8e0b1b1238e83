"""The tournaments as Discord sees them: it hears of every change, and redraws their messages."""

import contextlib
from functools import partial
from typing import Protocol, cast

from bot.chat.base_client import BaseClient
from bot.chat.tournaments.notices import send_notices
from bot.chat.tournaments.publisher import NightPublisher
from bot.errors import StorageError
from bot.runtime.background import Debounce
from bot.runtime.workers import Worker
from bot.tournaments.night import Night
from domain.ids import CasinoId, ChannelId, TournamentId


class TournamentMessages:
    def __init__(self, bot: BaseClient) -> None:
        self._bot, self._tournaments = bot, bot.app.tournaments
        self._publishers: dict[TournamentId, NightPublisher] = {}
        self._tellers: dict[TournamentId, Debounce] = {}
        self._painter = Worker()
        self._tournaments.registry.subscribe(self._hear)

    def of(self, night: Night) -> NightPublisher:
        if night.id not in self._publishers:
            self._publishers[night.id] = NightPublisher(self._bot, night, self._painter)
        return self._publishers[night.id]

    def _hear(self, tournament_id: TournamentId) -> None:
        night = self._tournaments.registry.get(tournament_id)
        if night is None:
            self._publishers.pop(tournament_id, None)
            self._tellers.pop(tournament_id, None)
        elif self._bot.app.runtime.chat.is_reachable(night.casino_id):
            self.of(night).refresh()
            if night.tournament.notices:
                self._teller(night).ask()

    def _teller(self, night: Night) -> Debounce:
        if night.id not in self._tellers:
            self._tellers[night.id] = Debounce(self._bot.app.runtime, night, partial(send_notices, self._bot, night.id))
        return self._tellers[night.id]

    def shard_ready(self) -> None:
        self._tournaments.director.do_what_is_due()
        for night in self._tournaments.registry.all():
            self._hear(night.id)

    async def channel_deleted(self, casino_id: CasinoId, channel_id: ChannelId) -> None:
        for night in self._tournaments.in_channel(casino_id, channel_id):
            with contextlib.suppress(StorageError):  # the next redraw finds out again
                await self._tournaments.lose_channel(night)


class _Client(Protocol):
    tournaments: TournamentMessages


def tournament_messages(bot: BaseClient) -> TournamentMessages:
    """`Holecard.tournaments`, for the handlers, which that class imports."""
    return cast(_Client, bot).tournaments
