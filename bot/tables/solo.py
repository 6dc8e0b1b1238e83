"""Solo tables: one for each member who wants one, whatever else is being played in the channel."""

from typing import NamedTuple

from bot.casinos.casinos import Casinos
from bot.ledger.members import Member
from bot.runtime.locks import LockEach
from bot.tables.bettors import Bettors
from bot.tables.changes import Place
from bot.tables.registry import Tables
from bot.tables.session import Session
from bot.tables.store import tables
from domain.amounts import Share
from domain.ids import CasinoId, InteractionId, MemberId
from domain.table.commands import Leave
from domain.table.opening import solo_terms


class Solo(NamedTuple):
    session: Session
    was_mid_hand: bool = False
    """It was only brought back: no bet was placed, and its rules are unchanged."""


class SoloTables:
    def __init__(self, casinos: Casinos, registry: Tables, bettors: Bettors) -> None:
        self._casinos, self._registry, self._bettors = casinos, registry, bettors
        self._locks = LockEach[tuple[CasinoId, MemberId]]()

    def of(self, casino_id: CasinoId, member: MemberId) -> Session | None:
        sessions = self._registry.sessions(casino_id)
        return next((one for one in sessions if one.terms.solo_member == member and one.is_open), None)

    async def play(self, place: Place, member: Member, rules: str | None, amount: int | Share | None) -> Solo:
        """The member's table, with `amount` dealt. It is opened if they have none, or ask for other rules."""
        terms = solo_terms(self._casinos.settings(place.casino_id).table_terms(rules), member.user_id)
        request, bettors = InteractionId(place.table_id), self._bettors
        async with self._locks[place.casino_id, member.user_id]:
            session = await self._find(member)
            if session and session.is_mid_round:
                return Solo(session, was_mid_hand=True)
            if session and (rules is None or terms.rules == session.terms.rules):
                if amount is not None:
                    await session.play(await bettors.make_bet(session, member, amount), request)
                return Solo(session)
            table = self._registry.draft(place, terms, member.user_id)
            first = await (bettors.make_sit(member) if amount is None else bettors.make_bet(table, member, amount))
            if session:
                await session.play(Leave(member.user_id))
            return Solo(await self._registry.add(table, first, request))

    async def _find(self, member: Member) -> Session | None:
        registry = self._registry
        if self.of(member.casino_id, member.user_id) is None:
            await registry.adopt(await registry.runtime.database.read(tables.solo_of, member.casino_id, member.user_id))
        return self.of(member.casino_id, member.user_id)
