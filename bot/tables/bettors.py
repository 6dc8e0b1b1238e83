"""Getting a member into play: turning what they ask for into a command, and finding them a table to put it to."""

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from typing import NamedTuple

from cachetools import TTLCache
from msgspec.structs import replace

from bot.casinos.casinos import Casinos
from bot.db.database import Transaction
from bot.ledger.members import Account, Dates, Member
from bot.ledger.store import accounts, ledger
from bot.locales import choose
from bot.runtime.limits import LockEach, RateLimit
from bot.runtime.runtime import Runtime
from bot.tables.changes import Place
from bot.tables.registry import Tables
from bot.tables.session import Session
from bot.tables.store import tables
from domain.amounts import Share
from domain.game.wagers import WagerKind
from domain.ids import AccountId, CasinoId, ChannelId, InteractionId, MemberId, TableId
from domain.names import tidy
from domain.table.commands import Back, Bet, Leave, Repeat, Sit
from domain.table.flow import solo_terms
from domain.table.seating import NoSeat
from domain.table.state import Player

_OFFER_SECONDS = 15 * 60


class Solo(NamedTuple):
    session: Session
    was_mid_hand: bool = False
    """It was only brought back: no bet was placed, and its rules are unchanged."""


class Bettors:
    def __init__(self, runtime: Runtime, casinos: Casinos, tables: Tables) -> None:
        self._runtime, self._casinos, self._tables = runtime, casinos, tables
        self._solo_locks = LockEach[tuple[CasinoId, MemberId]](runtime.database.breaker)
        self._turned_away = TTLCache[tuple[CasinoId, MemberId], Bet](10_000, _OFFER_SECONDS, runtime.clock.monotonic)
        self._openings: dict[ChannelId, asyncio.Task[Session]] = {}
        self._threads = RateLimit(runtime.clock, burst=3, seconds=120)

    async def make_bet(
        self,
        session: Session | None,
        member: Member,
        amount: int | Share | Repeat,
        typed_name: str | None = None,
        for_round: int | None = None,
        side: Mapping[WagerKind, int] | None = None,
    ) -> Bet:
        """The command for a bet, with the member's account looked up unless their seat already names it."""
        settings = self._casinos.settings(member.casino_id)
        seat = session.seated(member.user_id) if session else None
        player = Player(member.user_id, seat.account, member.name) if seat else _newcomer(member)
        bet = Bet(player, amount, 0, dict(side or {}), typed_name if settings.typed_names else None, for_round)
        if seat and not isinstance(amount, Share):
            return bet
        nowhere = Place(TableId(0), member.casino_id, ChannelId(0), "")
        trial = session or self._tables.draft(nowhere, settings.table_terms(), member.user_id)
        try:
            player, free = await self._player(member, lambda free: trial.rehearse(replace(bet, free=free)))
        except NoSeat as turned_away:
            turned_away.bet = self._turned_away[member.casino_id, member.user_id] = bet
            raise
        return replace(bet, player=player, free=free)

    async def make_back(
        self, session: Session, member: Member, backed: MemberId, amount: int | Share, *, follows: bool
    ) -> Back:
        """As `make_bet`, for a bet behind a player."""
        command = Back(_newcomer(member), backed, amount, follows)
        backer, free = await self._player(member, lambda free: session.rehearse(replace(command, free=free)))
        return replace(command, backer=backer, free=free)

    async def make_sit(self, member: Member) -> Sit:
        player, _ = await self._player(member, lambda _: 0)
        return Sit(player)

    async def _player(self, member: Member, price: Callable[[int], int]) -> tuple[Player, int]:
        """With their free chips. `price` tries the bet out with those, so that one that is refused opens no account."""
        now = self._runtime.clock.now()
        account, free, dates = await self._runtime.database.read(_holdings, member)
        needed = price(free)
        if dates.break_until > now:
            raise ledger.on_a_break(dates.break_until)
        if account is None and needed > free:
            raise ledger.short_balance(needed, free)
        if account is None or account.name != tidy(member.name):
            account = await self._runtime.database.write(accounts.open_account, member, now)
        return Player(member.user_id, account.id, member.name), account.balance

    def turned_away(self, member: Member) -> Bet | None:
        """What the member had typed when a table last had no seat for them. It is given once."""
        return self._turned_away.pop((member.casino_id, member.user_id), None)

    async def bet_again(self, session: Session, member: Member, bet: Bet) -> Bet:
        """The same bet, at another table."""
        return await self.make_bet(session, member, bet.amount, bet.typed_name, side=bet.side)

    async def play_solo(self, place: Place, member: Member, rules: str | None, bet: Bet | None) -> Solo:
        """The member's own table, with `bet` dealt. It is opened if they have none, or ask for other rules."""
        terms = solo_terms(self._casinos.settings(place.casino_id).table_terms(rules), member.user_id)
        request, key = InteractionId(place.table_id), (member.casino_id, member.user_id)
        async with self._solo_locks[key]:
            if self._tables.solo_of(*key) is None:
                await self._tables.adopt(await self._runtime.database.read(tables.solo_of, *key))
            session = self._tables.solo_of(*key)
            if session and session.is_mid_round:
                return Solo(session, was_mid_hand=True)
            if session and (rules is None or terms.rules == session.terms.rules):
                if bet:
                    await session.play(await self.bet_again(session, member, bet), request)
                return Solo(session)
            table = self._tables.draft(place, terms, member.user_id)
            first = await (self.bet_again(table, member, bet) if bet else self.make_sit(member))
            if session:
                await session.play(Leave(member.user_id))
            return Solo(await self._tables.add(table, first, request))

    def table_with_room(self, member: Member, amount: int, is_nearby: Callable[[ChannelId], bool]) -> Session | None:
        """One that the member sits at already, or else the fullest, since blackjack is better in company."""
        suitable = [
            session
            for session in self._tables.public(member.casino_id)
            if not session.view().mode.fixed_seats
            and session.has_room_for(member.user_id)
            and (not amount or session.terms.min_bet <= amount <= session.terms.max_bet)
            and is_nearby(session.place.channel_id)
        ]
        return max(suitable, key=lambda it: (bool(it.seated(member.user_id)), len(it.view().seats)), default=None)

    async def seat_elsewhere(
        self, beside: Place, member: Member, amount: int, is_nearby: Callable[[ChannelId], bool]
    ) -> Session:
        """Seat the member at a table with room, or at a new one in a thread. A crowd shares one new table."""
        sit, here = await self.make_sit(member), beside.channel_id
        while True:
            if session := self.table_with_room(member, amount, is_nearby):
                with contextlib.suppress(NoSeat):  # its last seat went in the same instant
                    await session.play(sit, InteractionId(beside.table_id))
                    return session
            elif opening := self._openings.get(here):
                await asyncio.wait([opening])
            else:
                opening = self._openings[here] = asyncio.create_task(self._open_in_a_thread(beside, member, sit))
                opening.add_done_callback(lambda _: self._openings.pop(here))
                return await opening

    async def _open_in_a_thread(self, beside: Place, opener: Member, sit: Sit) -> Session:
        casino_id, chat = opener.casino_id, self._runtime.chat
        if refusal := self._tables.objection_to_another(casino_id, opener.user_id):
            raise refusal
        settings = self._casinos.settings(casino_id)
        t = choose(settings.language, beside.locale)
        with self._threads.counting((casino_id, opener.user_id)):
            name = t("Blackjack table {number}", number=len(self._tables.public(casino_id)) + 1)
            thread_id = await chat.start_thread(beside.channel_id, name)
        try:
            place = beside._replace(channel_id=thread_id)
            return await self._tables.open(place, settings.table_terms(), opener.user_id, first_bet=sit)
        except Exception:
            await chat.archive_thread(thread_id)
            raise


def typed_bet(member: Member, amount: int | Share) -> Bet:
    """A plain bet whose table is not known yet."""
    return Bet(_newcomer(member), amount)


def _holdings(db: Transaction, member: Member) -> tuple[Account | None, int, Dates]:
    if account := accounts.find(db, member):
        return account, account.balance, Dates(account.break_until)
    return None, accounts.chips(db, member).free, accounts.dates(db, member)


def _newcomer(member: Member) -> Player:
    """The member before their account has been looked up. No account has this ID."""
    return Player(member.user_id, AccountId(-1), member.name)
