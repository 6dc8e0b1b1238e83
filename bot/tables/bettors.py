"""Turns what a member asks for into a command that names their account."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.casinos.casinos import Casinos
from bot.ledger.members import Member
from bot.ledger.store import accounts, ledger
from bot.runtime.runtime import Runtime
from bot.tables.changes import Place
from bot.tables.registry import Tables
from bot.tables.session import Session
from domain.amounts import MAX_BET, Share
from domain.game.wagers import WagerKind
from domain.ids import AccountId, ChannelId, MemberId, TableId
from domain.table.commands import Back, Bet, Repeat, Sit
from domain.table.seating import NoSeat
from domain.table.state import Player


class Bettors:
    def __init__(self, runtime: Runtime, casinos: Casinos, tables: Tables) -> None:
        self._runtime, self._casinos, self._tables = runtime, casinos, tables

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
        name = typed_name if settings.typed_names else None
        bet = Bet(
            Player(member.user_id, seat.account, member.name) if seat else _newcomer(member),
            amount,
            0,
            dict(side or {}),
            name,
            for_round,
        )
        if seat and not isinstance(amount, Share):
            return bet
        if seat is None:  # tried out first, so that a newcomer whose bet is refused is not given an account
            nowhere = Place(TableId(0), member.casino_id, ChannelId(0), "")
            trial = session or self._tables.draft(nowhere, settings.table_terms(), member.user_id)
            try:
                trial.rehearse(replace(bet, free=MAX_BET))
            except NoSeat as turned_away:
                turned_away.amount = amount if isinstance(amount, int) else None
                raise
        player, free = await self._player(member)
        return replace(bet, player=player, free=free)

    async def make_back(
        self, session: Session, member: Member, backed: MemberId, amount: int | Share, *, follows: bool
    ) -> Back:
        """As `make_bet`, for a bet behind a player."""
        command = Back(_newcomer(member), backed, amount, follows)
        session.rehearse(command)
        backer, free = await self._player(member)
        return replace(command, backer=backer, free=free)

    async def make_sit(self, member: Member) -> Sit:
        player, _ = await self._player(member)
        return Sit(player)

    async def _player(self, member: Member) -> tuple[Player, int]:
        now = self._runtime.clock.now()
        account = await self._runtime.database.write(accounts.open_account, member, now)
        if account.break_until > now:
            raise ledger.on_a_break(account.break_until)
        return Player(member.user_id, account.id, member.name), account.balance


def _newcomer(member: Member) -> Player:
    """The member before their account has been looked up. No account has this ID."""
    return Player(member.user_id, AccountId(-1), member.name)
