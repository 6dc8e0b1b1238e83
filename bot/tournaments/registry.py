"""The tournaments of this process's servers. Each change is made to the stored row, and published once it is saved."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.db.database import Transaction
from bot.runtime.runtime import Runtime
from bot.tournaments import changes
from bot.tournaments.changes import TournamentChange
from bot.tournaments.hosted import Hosted
from bot.tournaments.store import tournaments
from domain.ids import CasinoId, TournamentId


class Registry:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._database = runtime, runtime.database
        self._hosted: dict[TournamentId, Hosted] = {}
        self._unreadable: set[TournamentId] = set()
        self._subscribers: list[Callable[[TournamentId], None]] = []

    def subscribe(self, subscriber: Callable[[TournamentId], None]) -> None:
        """It is told of each tournament that has changed, or is gone. It must not block."""
        self._subscribers.append(subscriber)

    def publish(self, tournament_id: TournamentId) -> None:
        for subscriber in self._subscribers:
            subscriber(tournament_id)

    def get(self, tournament_id: TournamentId) -> Hosted | None:
        return self._hosted.get(tournament_id)

    def all(self, casino_id: CasinoId | None = None) -> list[Hosted]:
        return [hosted for hosted in self._hosted.values() if casino_id in (None, hosted.casino_id)]

    def keep(self, saved: Iterable[Hosted]) -> None:
        for hosted in saved:
            known = self._hosted.get(hosted.id)
            if known is None or known.version < hosted.version:
                self._hosted[hosted.id] = hosted
                self.publish(hosted.id)

    def _drop(self, tournament_id: TournamentId) -> None:
        if self._hosted.pop(tournament_id, None):
            self.publish(tournament_id)

    async def change(self, tournament_id: TournamentId, change: TournamentChange) -> Hosted | None:
        """None if there is no such tournament any more."""
        now = self._runtime.clock.now()
        return await self._write(tournament_id, lambda db, hosted: changes.apply(db, hosted, change, now))

    async def note_message(self, tournament_id: TournamentId, message_id: int) -> None:
        def note(db: Transaction, hosted: Hosted) -> list[Hosted]:
            tournaments.save(db, noted := replace(hosted, message_id=message_id, version=hosted.version + 1))
            return [noted]

        await self._write(tournament_id, note)

    async def _write(
        self, tournament_id: TournamentId, write: Callable[[Transaction, Hosted], list[Hosted]]
    ) -> Hosted | None:
        def locked(db: Transaction) -> list[Hosted]:
            hosted = tournaments.lock(db, tournament_id)
            return write(db, hosted) if hosted else []

        if saved := await self._database.write(locked):
            self.keep(saved)
        else:
            self._drop(tournament_id)
        return self.get(tournament_id)

    async def remove(self, tournament_id: TournamentId) -> None:
        await self._database.write(tournaments.remove, tournament_id)
        self._drop(tournament_id)

    async def catch_up(self) -> None:
        """Load what this process has not seen saved: all at a start, and later a commit that only seemed to fail."""
        owns, known = self._runtime.shards.owns, {hosted.id: hosted.version for hosted in self.all()}
        stored = await self._database.read(tournaments.versions)
        newer = {each for each, casino_id, version in stored if owns(casino_id) and version > known.get(each, 0)}
        if unseen := newer - self._unreadable:
            self.keep(await self._database.read(tournaments.load, unseen))
            if unreadable := unseen - self._hosted.keys():
                await self._database.write(tournaments.refund_unreadable, unreadable, self._runtime.clock.now())
                self._unreadable |= unreadable
        for purged in known.keys() - {each for each, _, _ in stored}:
            self._drop(purged)
