"""Stepping away from the game: a break, an export, an erasure, and purging a server that the bot has left."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime

import msgspec

from bot.casinos import store as stored_casinos
from bot.casinos.casinos import Casinos
from bot.db.database import Transaction
from bot.economy.seasons import begin_resets, finish_resets
from bot.ledger.members import Member
from bot.ledger.postings import EntryKind
from bot.ledger.store import accounts, resets
from bot.privacy.features import FEATURES
from bot.privacy.store import erasure, export
from bot.privacy.store.export import Json, Part
from bot.runtime.days import DAY_SECONDS
from bot.runtime.runtime import Runtime
from bot.tables.registry import Tables
from bot.tables.store.edits import TableEdits
from bot.tournaments.tournaments import Tournaments
from domain.ids import InteractionId
from domain.refusal import Refusal

log = logging.getLogger(__name__)

LONGEST_BREAK_DAYS = 365
PURGE_AFTER_DAYS = 30

_LONG_LISTS = {"ledger": export.ledger, "changes_made": export.changes_made, "rounds": export.rounds}


class Privacy:
    def __init__(self, runtime: Runtime, casinos: Casinos, tables: Tables, tournaments: Tournaments) -> None:
        self._runtime, self._casinos, self._tables = runtime, casinos, tables
        self._database, self._tournaments = runtime.database, tournaments

    async def take_break(self, member: Member, days: int, interaction_id: InteractionId) -> datetime:
        """Lock the member out of betting, and unseat them everywhere. Gives the end, which never moves earlier."""
        if not 1 <= days <= LONGEST_BREAK_DAYS:
            raise Refusal("A break lasts from 1 to {most} days.", most=LONGEST_BREAK_DAYS)

        def begin(db: Transaction, edits: TableEdits) -> datetime:
            account = accounts.open_account(db, member, edits.now)
            until = max(account.break_until, int(edits.now) + days * DAY_SECONDS)
            accounts.change(db, account.id, break_until=until)
            for feature in FEATURES:
                if feature.take_break:
                    feature.take_break(db, member, edits)
            return datetime.fromtimestamp(until, UTC)

        until = await self._tables.change_across(member.casino_id, interaction_id, begin)
        await self._tournaments.catch_up()
        return until

    async def export(self, member: Member) -> bytes:
        """All that is stored about the member, as JSON."""
        summary = await self._database.read(_summary, member)
        fields = {name: msgspec.json.format(msgspec.json.encode(value)) for name, value in summary.items()}
        for name, read_part in _LONG_LISTS.items():
            if rows := await self._encoded_rows(read_part, member):
                fields[name] = b"[\n  %b\n]" % b",\n  ".join(rows)
        return b"{\n%b\n}\n" % b",\n".join(b'"%b": %b' % (name.encode(), value) for name, value in fields.items())

    async def _encoded_rows(self, read_part: Callable[[Transaction, Member, int], Part], member: Member) -> list[bytes]:
        """A part at a time. Encoding a long history in one call would stop every table, even from another thread."""
        rows: list[bytes] = []
        after = 0
        while part := await self._database.read(read_part, member, after):
            rows += map(msgspec.json.encode, part.values())
            after = max(part)
        return rows

    async def erase(self, member: Member, interaction_id: InteractionId) -> None:
        await self._tables.change_across(member.casino_id, interaction_id, lambda db, edits: _erase(db, member, edits))
        await self._tournaments.catch_up()
        await finish_resets(self._runtime, member.casino_id)

    async def purge_servers(self) -> None:
        now, owns = self._runtime.clock.now(), self._runtime.shards.owns
        cutoff = now - PURGE_AFTER_DAYS * DAY_SECONDS
        # Asked again before each part, because the bot may be invited back at any moment.
        while casino_id := next(filter(owns, await self._database.read(stored_casinos.removed_before, cutoff)), None):
            if await self._database.write(erasure.purge_some, casino_id, now):
                self._casinos.forget(casino_id)
                log.info("server=%d purged, %d days after the bot was removed", casino_id, PURGE_AFTER_DAYS)


def _summary(db: Transaction, member: Member) -> Json:
    data, account = export.summary(db, member), accounts.find(db, member)
    for feature in FEATURES:
        if feature.export:
            data |= feature.export(db, member, account.id if account else None)
    return data


def _erase(db: Transaction, member: Member, edits: TableEdits) -> None:
    erasure.forget_member(db, member)
    account = accounts.find(db, member)
    for feature in FEATURES:
        if feature.erase:
            feature.erase(db, member, account.id if account else None, edits)
    if account:
        erasure.forget_account(db, member, account, edits.now)
        resets.plan_one(db, account.id, 0, EntryKind.ERASURE)
        begin_resets(db, member.casino_id, edits)
