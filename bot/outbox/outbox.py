"""Delivering the outbox. A feature queues a message with `store.add`, and says here how its kind is delivered."""

import contextlib
import hashlib
import operator
from collections.abc import Awaitable, Callable
from functools import partial, reduce
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import msgspec

from bot.db.database import Transaction
from bot.outbox import store
from bot.outbox.store import Pending, Queued
from bot.runtime.background import Debounce, deferred
from bot.runtime.days import is_impossible
from bot.runtime.limits import LockEach
from bot.runtime.port import Announcement, Attempt, Message, Trouble, Undeliverable
from bot.runtime.runtime import Runtime
from domain.ids import CasinoId

M = TypeVar("M", bound=Message)
Handler = Callable[[Pending, M], Awaitable[None]]

RETRY_AFTER_TROUBLE_SECONDS = 3600
_NOT_YET_SECONDS = 2
_NONCE_LENGTH = 25


class NotYet(Exception):
    """What a message reports is not over, so it is looked at again in a moment."""


class HeldUp(Announcement, frozen=True, tag="held up"):
    """Tells the moderators what they must mend."""

    trouble: Trouble
    about: int | None


class Outbox:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._database, self._clock = runtime, runtime.database, runtime.clock
        self._handlers: dict[type[Message], Handler[Any]] = {}
        self._locks = LockEach[CasinoId]()
        self._debounces = WeakValueDictionary[CasinoId, Debounce]()
        self.posts(HeldUp)
        runtime.database.subscribe(Queued, self._hear)

    def handles(self, kind: type[M], handler: Handler[M]) -> None:
        """The message is done with once `handler` returns. It may raise Transient, NotYet or Undeliverable."""
        self._handlers[kind] = handler

    def posts(self, *kinds: type[Announcement]) -> None:
        """These are posted as they are. One that Discord refuses is dropped, and nobody is told."""

        async def post(pending: Pending, announcement: Announcement) -> None:
            with contextlib.suppress(Undeliverable):
                await self.post(pending, announcement)

        for kind in kinds:
            self.handles(kind, post)

    async def post(self, pending: Pending, announcement: Announcement) -> None:
        """Make the one post of a message."""
        members = await self._database.read(store.members_of, announcement.accounts) if announcement.accounts else {}
        if pending.tried_at is None:
            await self._database.write(store.change, pending.id, tried_at=int(self._clock.now()))
        nonce = hashlib.sha256(f"{pending.casino_id}:{pending.made_at}:{pending.message}".encode()).hexdigest()
        attempt = Attempt(nonce[:_NONCE_LENGTH], pending.tried_at)
        await self._runtime.chat.post(pending.casino_id, announcement, members, attempt)

    async def send(self, casino_id: CasinoId, message: Message) -> None:
        """Queue a message that goes with no other change, in place of any of its kind."""
        await self._database.write(store.replace, casino_id, message, self._clock.now())

    async def wake_all(self) -> None:
        for casino_id in filter(self._runtime.shards.owns, await self._database.read(store.casinos_waiting)):
            self._wake(casino_id)

    async def flush(self, casino_id: CasinoId) -> list[Undeliverable]:
        """Deliver what is due now, for a moderator who waits. Gives what they must mend, and never raises."""
        troubles: list[Undeliverable] = []
        with deferred(f"server={casino_id} The outbox"):
            await self._deliver_all(casino_id, troubles)
        return troubles

    def _hear(self, queued: set[Queued]) -> None:
        for each in queued:
            self._wake(each.casino_id)

    def _wake(self, casino_id: CasinoId) -> None:
        if (debounce := self._debounces.get(casino_id)) is None:
            deliver = partial(self._deliver_all, casino_id, None)
            debounce = self._debounces[casino_id] = Debounce(self._runtime, f"server={casino_id} The outbox", deliver)
        debounce.ask(hurry=True)

    async def _deliver_all(self, casino_id: CasinoId, troubles: list[Undeliverable] | None) -> float:
        """One message that fails does not hold up the others."""
        if not self._runtime.chat.is_reachable(casino_id):
            return 0
        failure, rest = None, 0
        async with self._locks[casino_id]:
            for pending in await self._database.read(store.waiting, casino_id):
                try:
                    await self._deliver(pending, troubles)
                except NotYet:
                    rest = _NOT_YET_SECONDS
                except Exception as error:
                    failure = error
        if failure:
            raise failure
        if rest and (debounce := self._debounces.get(casino_id)):
            debounce.ask()
        return rest

    async def _deliver(self, pending: Pending, troubles: list[Undeliverable] | None) -> None:
        now = int(self._clock.now())
        message: Message = msgspec.json.decode(pending.message, type=reduce(operator.or_, self._handlers))
        is_put_off = now < pending.due_at and not is_impossible(pending.due_at, now)
        if is_put_off and troubles is None:
            return
        try:
            if now - pending.made_at < message.lasts_seconds:
                await self._handlers[type(message)](pending, message)
        except Undeliverable as refused:
            await self._database.write(_put_off, pending, refused, now)
            if troubles is not None:
                troubles.append(refused)
        else:
            await self._database.write(store.remove, pending.id)


def _put_off(db: Transaction, pending: Pending, refused: Undeliverable, now: int) -> None:
    """A refusal is no post, so the next try need not look for one."""
    due_at = now + RETRY_AFTER_TROUBLE_SECONDS
    store.change(db, pending.id, trouble=refused.trouble.value, due_at=due_at, tried_at=pending.tried_at)
    if refused.trouble != pending.trouble:
        store.add(db, pending.casino_id, HeldUp(refused.trouble, refused.about), now)
