"""Stepping away from the game: a break, an export, an erasure, and purging a casino that is no longer used."""

import contextlib
import gzip
import io
import logging
from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec

from bot.casinos import store as stored_casinos
from bot.coach import store as coach
from bot.db.database import Transaction
from bot.economy.seasons import begin_resets, finish_resets
from bot.economy.store import honours
from bot.errors import Transient
from bot.ledger.members import Member
from bot.ledger.postings import EntryKind
from bot.ledger.store import accounts, possessions, resets
from bot.privacy.store import erasure, export
from bot.privacy.store.export import Json
from bot.runtime.days import DAY_SECONDS
from bot.runtime.limits import BoundedLock, OneAtATime, RateLimit
from bot.runtime.port import Undeliverable
from bot.runtime.runtime import Runtime
from bot.tables.registry import Tables
from bot.tables.store import edits as table_data
from bot.tables.store.edits import TableEdits
from bot.tournaments import privacy as tournament_data
from bot.tournaments.tournaments import Tournaments
from domain.ids import CasinoId, InteractionId, RoleId, is_chat
from domain.refusal import Refusal

log = logging.getLogger(__name__)

LONGEST_BREAK_DAYS = 365
PURGE_AFTER_DAYS, CHATS_PURGE_AFTER_DAYS = 30, 180
LARGEST_EXPORT_BYTES = 9 << 20
"""As it is sent. A larger one is compressed."""
_STEADY_SECONDS = 15 * 60

_LONG_LISTS = {"ledger": export.ledger, "changes_made": export.changes_made, "rounds": export.rounds}


class Export(NamedTuple):
    content: bytes
    compressed: bool


class Privacy:
    def __init__(self, runtime: Runtime, tables: Tables, tournaments: Tournaments) -> None:
        self._runtime, self._tables, self._tournaments = runtime, tables, tournaments
        self._database, self._clock = runtime.database, runtime.clock
        self.on_purge: list[Callable[[CasinoId], None]] = []
        self._exporting, self._turn = OneAtATime(), BoundedLock()
        self._exports = RateLimit(runtime.clock, burst=3, seconds=600)
        self._clock_set = self._clock.now(), self._clock.monotonic()

    async def take_break(self, member: Member, days: int, interaction_id: InteractionId) -> datetime:
        """Lock the member out of betting and unseat them, here and in every chat. Gives the end."""
        if not 1 <= days <= LONGEST_BREAK_DAYS:
            raise Refusal("A break lasts from 1 to {most} days.", most=LONGEST_BREAK_DAYS)

        def begin(db: Transaction, edits: TableEdits) -> int:
            until = accounts.note_break(db, member, edits.now, days)
            for each in _here_and_in_chats(db, member):
                table_data.take_break(db, each, edits)
                tournament_data.withdraw(db, each, edits)
            return until

        until = await self._tables.change_across(member.casino_id, interaction_id, begin)
        await self._tournaments.catch_up()
        return datetime.fromtimestamp(until, UTC)

    async def export(self, member: Member) -> Export:
        """All that is stored about the member, as JSON. It is compressed as it is read, so its size costs no memory."""
        with self._exporting.slot(member.user_id), self._exports.counting(member.user_id):
            async with self._turn:
                packed = io.BytesIO()
                with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=3) as file:
                    async for piece in self._pieces(member):
                        file.write(piece)
                        if packed.tell() > LARGEST_EXPORT_BYTES:
                            raise Refusal("That file is too large for Discord. Ask whoever hosts the bot for it.")
                    is_small = file.tell() <= LARGEST_EXPORT_BYTES
        return Export(gzip.decompress(packed.getvalue()), False) if is_small else Export(packed.getvalue(), True)

    async def _pieces(self, member: Member) -> AsyncIterator[bytes]:
        """Encoding a long history in one call would stop every table, even from another thread."""
        summary = await self._database.read(_summary, member)
        yield msgspec.json.format(msgspec.json.encode(summary)).removesuffix(b"\n}")
        for name, read_part in _LONG_LISTS.items():
            after, lead = 0, b',\n  "%b": [\n    ' % name.encode()
            while part := await self._database.read(read_part, member, after):
                yield lead + b",\n    ".join(map(msgspec.json.encode, part.values()))
                after, lead = max(part), b",\n    "
            if after:
                yield b"\n  ]"
        yield b"\n}\n"

    async def has_account(self, member: Member) -> bool:
        return await self._database.read(accounts.find, member) is not None

    async def erase(self, member: Member, interaction_id: InteractionId, *, every_chat: bool = False) -> None:
        """The roles that the bot gave are taken back with one try, since afterwards it does not know from whom."""

        def erase(db: Transaction, edits: TableEdits) -> dict[CasinoId, set[RoleId]]:
            places = _here_and_in_chats(db, member) if every_chat else [member]
            return {each.casino_id: erase_member(db, each, edits) for each in places}

        roles = await self._tables.change_across(member.casino_id, interaction_id, erase)
        await self._tournaments.catch_up()
        for casino_id, role_ids in roles.items():
            await finish_resets(self._runtime, casino_id)
            for role_id in role_ids:
                with contextlib.suppress(Transient, Undeliverable, Refusal):
                    await self._runtime.chat.take_role(casino_id, member.user_id, role_id)

    async def purge_casinos(self) -> None:
        if not self._is_clock_steady():
            return
        now, owns = self._clock.now(), self._runtime.shards.owns
        cutoffs = now - PURGE_AFTER_DAYS * DAY_SECONDS, now - CHATS_PURGE_AFTER_DAYS * DAY_SECONDS
        # Asked again before each part, because the bot may be invited back at any moment.
        while casino_id := next(filter(owns, await self._database.read(stored_casinos.unused_since, *cutoffs)), None):
            if await self._database.write(erasure.purge_some, casino_id, now):
                for forget in self.on_purge:
                    forget(casino_id)
                log.info("server=%d purged, because it is no longer used", casino_id)

    def _is_clock_steady(self) -> bool:
        """A clock that is wrong for a few minutes, at the start or later, must not cost anyone their chips."""
        (then, ticks_then), now, ticks = self._clock_set, self._clock.now(), self._clock.monotonic()
        if abs((now - then) - (ticks - ticks_then)) > DAY_SECONDS:
            self._clock_set = now, ticks
        return ticks - self._clock_set[1] >= _STEADY_SECONDS


def _here_and_in_chats(db: Transaction, member: Member) -> list[Member]:
    chats = set(filter(is_chat, accounts.casinos_of(db, member.user_id)))
    return [member._replace(casino_id=casino_id) for casino_id in sorted({member.casino_id, *chats})]


def _summary(db: Transaction, member: Member) -> Json:
    account = accounts.find(db, member)
    own = export.summary(db, member) | coach.export(db, account.id if account else None)
    return own | table_data.export(db, member) | tournament_data.export(db, member)


def erase_member(db: Transaction, member: Member, edits: TableEdits) -> set[RoleId]:
    """Gives the roles that the member had from the bot. A purge needs no such list: it goes by `casino_id`."""
    erasure.forget_member(db, member)
    table_data.erase(db, member, edits)
    tournament_data.erase(db, member, edits)
    if (account := accounts.find(db, member)) is None:
        return set()
    crowns = {won.role_id for won in honours.all_champions(db, member.casino_id) if won.account_id == account.id}
    bought = {RoleId(int(item)) for item in possessions.of(db, account.id) if item.isdecimal()}
    possessions.wear(db, member, account.id, None)
    coach.erase(db, account.id)
    erasure.forget_account(db, member, account, edits.now)
    resets.plan_one(db, account.id, 0, EntryKind.ERASURE)
    begin_resets(db, member.casino_id, edits)
    return set(filter(None, crowns | bought))
