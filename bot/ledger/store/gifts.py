"""The limits on chips that pass between members: gifts, and the stakes of games, which are gifts by other means."""

from datetime import UTC, datetime

from sqlalchemy import Connection, func, select

from bot.casinos import store as casinos
from bot.db.schema import stakes, tournaments
from bot.ledger.members import Account, Party, check_present
from bot.ledger.store import accounts
from bot.runtime.days import DAY_SECONDS, is_used
from domain.casino_settings import CasinoSettings
from domain.ids import AccountId, CasinoId
from domain.refusal import Refusal


def check_may_give(settings: CasinoSettings, giver: Party, now: float) -> None:
    if not settings.transfers:
        raise stakes_are_off()
    check_present(giver)
    settled = (giver.joined_at or 0) + settings.gift_after_days * DAY_SECONDS
    if settings.gift_after_days and settled > now:
        when = datetime.fromtimestamp(settled, UTC)
        raise Refusal("You are new to this server, so you can give chips from {when}.", when=when)


def stakes_are_off() -> Refusal:
    return Refusal("Gifts and stakes are off here. A server's moderators can turn them on with /casino settings.")


class Caps:
    """One casino's caps on one day. Stakes that are in play count as given, and their pots as received."""

    def __init__(self, connection: Connection, casino_id: CasinoId, now: float) -> None:
        self._connection, self._casino = connection, casinos.load(connection, casino_id)
        self._cap, self._today = self._casino.settings.transfer_cap, casinos.calendar(connection, casino_id).today(now)

    def check_giving(self, giver: Account, chips: int) -> None:
        staked, _ = self._in_play(giver.id)
        if chips > (left := self._cap - self._given(giver) - staked):
            raise Refusal(
                "Gifts and stakes are capped at {cap} a day, and {name} has {left} of that left.",
                cap=self._cap,
                name=giver.name or "?",
                left=max(left, 0),
            )
        top_up = self._casino.settings.top_up
        if giver.top_up_at and giver.top_up_at >= self._casino.season_began and 0 <= giver.balance - chips < top_up:
            raise Refusal(
                "A top-up cannot be given away, so this season a gift or a stake must leave {name} {chips}.",
                name=giver.name or "?",
                chips=top_up,
            )

    def check_receiving(self, receiver: Account, chips: int) -> None:
        _, pots = self._in_play(receiver.id)
        if chips > (left := self._cap - self._received(receiver) - pots):
            raise Refusal(
                "Gifts and pots are capped at {cap} a day, and {name} can receive {left} more today.",
                cap=self._cap,
                name=receiver.name or "?",
                left=max(left, 0),
            )

    def count(self, account: Account, gain: int) -> None:
        """Note what the account has received from other members, or below zero, lost to them."""
        if gain > 0:
            received = self._received(account) + gain
            accounts.change(self._connection, account.id, received_day=self._today, received=received)
        elif gain < 0:
            accounts.change(self._connection, account.id, gift_day=self._today, gifted=self._given(account) - gain)

    def _given(self, account: Account) -> int:
        return account.gifted if is_used(account.gift_day, self._today) else 0

    def _received(self, account: Account) -> int:
        return account.received if is_used(account.received_day, self._today) else 0

    def _in_play(self, account_id: AccountId) -> tuple[int, int]:
        """The account's own stakes, and the whole of their pots."""
        pot = stakes.alias()
        pots = select(func.sum(pot.c.amount)).where(pot.c.table_id == stakes.c.table_id).scalar_subquery()
        own = select(stakes.c.amount, pots).join(tournaments, tournaments.c.id == stakes.c.table_id)
        rows = self._connection.execute(own.where(stakes.c.account_id == account_id)).all()
        return sum(staked for staked, _ in rows), sum(int(whole) for _, whole in rows)
