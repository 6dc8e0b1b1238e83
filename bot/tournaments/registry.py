"""The tournaments of this process's servers. Each change is made to the stored row, and published once it is saved."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.db.database import Transaction
from bot.runtime.runtime import Runtime
from bot.tournaments import changes
from bot.tournaments.changes import Change
from bot.tournaments.night import Night
from bot.tournaments.store import nights
from domain.ids import CasinoId, TournamentId


class Registry:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._database = runtime, runtime.database
        self._nights: dict[TournamentId, Night] = {}
        self._unreadable: set[TournamentId] = set()
        self._subscribers: list[Callable[[TournamentId], None]] = []

    def subscribe(self, subscriber: Callable[[TournamentId], None]) -> None:
        """It is told of each tournament that has changed, or is gone. It must not block."""
        self._subscribers.append(subscriber)

    def publish(self, tournament_id: TournamentId) -> None:
        for subscriber in self._subscribers:
            subscriber(tournament_id)

    def get(self, tournament_id: TournamentId) -> Night | None:
        return self._nights.get(tournament_id)

    def all(self, casino_id: CasinoId | None = None) -> list[Night]:
        return [night for night in self._nights.values() if casino_id in (None, night.casino_id)]

    def keep(self, saved: Iterable[Night]) -> None:
        for night in saved:
            known = self._nights.get(night.id)
            if known is None or known.version < night.version:
                self._nights[night.id] = night
                self.publish(night.id)

    def _drop(self, tournament_id: TournamentId) -> None:
        if self._nights.pop(tournament_id, None):
            self.publish(tournament_id)

    async def change(self, tournament_id: TournamentId, change: Change) -> Night | None:
        """None if there is no such tournament any more."""
        now = self._runtime.clock.now()
        return await self._write(tournament_id, lambda db, night: changes.apply(db, night, change, now))

    async def note_message(self, tournament_id: TournamentId, message_id: int) -> None:
        def note(db: Transaction, night: Night) -> list[Night]:
            nights.save(db, noted := replace(night, message_id=message_id, version=night.version + 1))
            return [noted]

        await self._write(tournament_id, note)

    async def _write(
        self, tournament_id: TournamentId, write: Callable[[Transaction, Night], list[Night]]
    ) -> Night | None:
        def locked(db: Transaction) -> list[Night]:
            night = nights.lock(db, tournament_id)
            return write(db, night) if night else []

        if saved := await self._database.write(locked):
            self.keep(saved)
        else:
            self._drop(tournament_id)
        return self.get(tournament_id)

    async def remove(self, tournament_id: TournamentId) -> None:
        await self._database.write(nights.remove, tournament_id)
        self._drop(tournament_id)

    async def catch_up(self) -> None:
        """Load what this process has not seen saved: all at a start, and later a commit that only seemed to fail."""
        owns, known = self._runtime.shards.owns, {night.id: night.version for night in self.all()}
        stored = await self._database.read(nights.versions)
        newer = {each for each, casino_id, version in stored if owns(casino_id) and version > known.get(each, 0)}
        if unseen := newer - self._unreadable:
            self.keep(await self._database.read(nights.load, unseen))
            self._unreadable |= unseen - self._nights.keys()
        for purged in known.keys() - {each for each, _, _ in stored}:
            self._drop(purged)
