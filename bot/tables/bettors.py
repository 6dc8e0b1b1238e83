"""Turns what a member asks for into a command that names their account."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.casinos.casinos import Casinos
from bot.ledger.members import Member
from bot.ledger.store import accounts, ledger
from bot.runtime.runtime import Runtime
from domain.amounts import MAX_BET, Share
from domain.game.wagers import WagerKind
from domain.ids import AccountId, MemberId
from domain.table import open_table
from domain.table.betting import back, place_bet
from domain.table.commands import Back, Bet, Repeat, Sit
from domain.table.seating import NoSeat
from domain.table.state import Player, Table
from domain.table.transition import Transition


class Bettors:
    def __init__(self, runtime: Runtime, casinos: Casinos) -> None:
        self._runtime, self._casinos = runtime, casinos

    async def make_bet(
        self,
        table: Table | None,
        member: Member,
        amount: int | Share | Repeat,
        typed_name: str | None = None,
        for_round: int | None = None,
        side: Mapping[WagerKind, int] | None = None,
    ) -> Bet:
        """The command for a bet, with the member's account looked up unless their seat already names it."""
        settings = self._casinos.settings(member.casino_id)
        seat = table.seat_of(member.user_id) if table else None
        name = typed_name if settings.typed_names else None
        bet = Bet(seat.player if seat else _newcomer(member), amount, 0, dict(side or {}), name, for_round)
        if seat and not isinstance(amount, Share):
            return bet
        if seat is None:  # tried out first, so that a newcomer whose bet is refused is not given an account
            context = self._runtime.context()
            trial = Transition(table or open_table(settings.table_terms(), member.user_id, context), context)
            try:
                place_bet(trial, replace(bet, free=MAX_BET))
            except NoSeat as turned_away:
                turned_away.amount = amount if isinstance(amount, int) else None
                raise
        player, free = await self._player(member)
        return replace(bet, player=player, free=free)

    async def make_back(
        self, table: Table, member: Member, backed: MemberId, amount: int | Share, *, follows: bool
    ) -> Back:
        """As `make_bet`, for a bet behind a player."""
        command = Back(_newcomer(member), backed, amount, follows)
        back(Transition(table, self._runtime.context()), command)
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
