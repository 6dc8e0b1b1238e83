"""A server's chips away from the tables. Each act is one transaction, done once however often Discord delivers it."""

from typing import NamedTuple

from bot.casinos import store as stored_casinos
from bot.casinos.casinos import Casinos
from bot.db.database import Transaction
from bot.economy import allowances
from bot.economy.allowances import Allowances, Offer
from bot.economy.seasons import begin_resets, finish_resets
from bot.ledger.members import Chips, Member, Party, check_present
from bot.ledger.postings import EntryKind, Line, Posting
from bot.ledger.store import accounts, ledger, resets
from bot.ledger.store.gifts import Caps, check_may_give
from bot.runtime.runtime import Runtime
from bot.tables.registry import Tables
from bot.tables.store.edits import TableEdits
from domain.casino_settings import CasinoSettings
from domain.ids import CasinoId, InteractionId
from domain.refusal import Refusal


class DailyClaim(NamedTuple):
    chips: int
    balance: int
    days_in_a_row: int
    next: Offer | None


class Economy:
    def __init__(self, runtime: Runtime, casinos: Casinos, tables: Tables) -> None:
        self._runtime, self._casinos, self._tables = runtime, casinos, tables
        self._database, self._clock = runtime.database, runtime.clock

    async def chips(self, member: Member) -> Chips:
        return await self._database.read(accounts.chips, member)

    async def allowances(self, member: Member) -> Allowances:
        return await self._database.read(_allowances, member, self._clock.now())

    async def ledger_lines(self, casino_id: CasinoId, member: Member | None, first: int, most: int) -> list[Line]:
        return await self._database.read(ledger.lines, casino_id, member.user_id if member else None, first, most)

    async def claim_daily(self, member: Member, interaction_id: InteractionId) -> DailyClaim:
        now = self._clock.now()

        def claim(db: Transaction) -> DailyClaim:
            allowed, today = _allowances(db, member, now), stored_casinos.calendar(db, member.casino_id).today(now)
            chips, (days, forgiven_day) = allowances.due_daily(allowed), allowed.streak
            streak = {"streak": days, "streak_day": today, "forgiven_day": forgiven_day, "challenge_bonus": 0}
            balance = _grant(db, member, EntryKind.DAILY, chips, now, daily_day=today, **streak)
            return DailyClaim(chips, balance, days, _allowances(db, member, now).daily)

        return await self._runtime.write_once(interaction_id, claim)

    async def top_up(self, member: Member, interaction_id: InteractionId) -> tuple[int, int]:
        """Gives the amount and the new balance."""
        now = self._clock.now()

        def claim(db: Transaction) -> tuple[int, int]:
            chips = allowances.due_top_up(_allowances(db, member, now))
            return chips, _grant(db, member, EntryKind.TOP_UP, chips, now, top_up_at=int(now))

        return await self._runtime.write_once(interaction_id, claim)

    async def try_gift(self, giver: Party, receiver: Party, chips: int) -> bool:
        """Raises Refusal as `give` would, and changes nothing. True if the gift would put the giver's top-ups off."""
        now, settings = self._clock.now(), self._casinos.settings(giver.member.casino_id)
        _check_parties(settings, giver, receiver, now)

        def check(db: Transaction) -> bool:
            if chips > (free := accounts.chips(db, giver.member).free):
                raise ledger.short_balance(chips, free)
            today = stored_casinos.calendar(db, giver.member.casino_id).today(now)
            return bool(settings.top_up) and accounts.dates(db, giver.member).gift_day != today

        return await self._database.read(check)

    async def give(self, giver: Party, receiver: Party, chips: int, interaction_id: InteractionId) -> None:
        casino_id, now = giver.member.casino_id, self._clock.now()
        _check_parties(self._casinos.settings(casino_id), giver, receiver, now)

        def give(db: Transaction) -> None:
            source, target = (accounts.open_account(db, party.member, now) for party in (giver, receiver))
            caps, actor = Caps(db, casino_id, now), accounts.open_actor(db, giver.member)
            caps.check_giving(source, chips)
            caps.check_receiving(target, chips)
            ledger.post(
                db,
                Posting(casino_id, source.id, EntryKind.GIFT, now, -chips, actor_id=actor, other_account_id=target.id),
                Posting(casino_id, target.id, EntryKind.GIFT, now, chips, actor_id=actor, other_account_id=source.id),
            )
            caps.count(source, -chips)
            caps.count(target, chips)

        await self._runtime.write_once(interaction_id, give)

    async def tip(self, member: Member, chips: int, interaction_id: InteractionId) -> None:
        now = self._clock.now()

        def tip(db: Transaction) -> None:
            ledger.post(
                db, Posting(member.casino_id, accounts.open_account(db, member, now).id, EntryKind.TIP, now, -chips)
            )

        await self._runtime.write_once(interaction_id, tip)

    async def adjust(
        self,
        moderator: Member,
        member: Member,
        kind: EntryKind,
        chips: int,
        reason: str,
        interaction_id: InteractionId,
        *,
        can_play: bool = True,
    ) -> int | None:
        """Give, take or set. Gives the new balance, or None if it waits for a hand to be settled.

        A bot, or someone outside the server, cannot play: a balance of theirs can be corrected, but none is opened.
        """

        def adjust(db: Transaction, edits: TableEdits) -> int | None:
            if not can_play and accounts.find(db, member) is None:
                raise Refusal("{name} cannot play in this server, and has no chips here.", name=member.name)
            actor, account = accounts.open_actor(db, moderator), accounts.open_account(db, member, edits.now)
            if kind is EntryKind.SET:
                resets.plan_one(db, account.id, chips, kind, actor, reason)
                begin_resets(db, member.casino_id, edits)
                return None if accounts.chips(db, member).staked else chips
            if kind is EntryKind.TAKE and chips > account.balance:
                raise Refusal("{name} has only {free} to take.", name=member.name, free=account.balance)
            change = -chips if kind is EntryKind.TAKE else chips
            ledger.post(db, Posting(member.casino_id, account.id, kind, edits.now, change, actor_id=actor, note=reason))
            return account.balance + change

        balance = await self._tables.change_across(member.casino_id, interaction_id, adjust)
        await finish_resets(self._runtime, member.casino_id)
        return balance

    async def mend_dates(self) -> None:
        await self._database.write(accounts.mend_breaks, self._clock.now())

    async def finish_interrupted_resets(self) -> None:
        for casino_id in filter(self._runtime.shards.owns, await self._database.read(resets.servers_with_work)):
            await finish_resets(self._runtime, casino_id)


def _check_parties(settings: CasinoSettings, giver: Party, receiver: Party, now: float) -> None:
    check_may_give(settings, giver, now)
    if giver.member.user_id == receiver.member.user_id:
        raise Refusal("You cannot give chips to yourself.")
    check_present(receiver)


def _allowances(db: Transaction, member: Member, now: float) -> Allowances:
    settings, calendar = (
        stored_casinos.load(db, member.casino_id).settings,
        stored_casinos.calendar(db, member.casino_id),
    )
    chips, dates = accounts.chips(db, member), accounts.dates(db, member)
    return allowances.allowances(settings, calendar, chips, dates, accounts.find(db, member), now)


def _grant(db: Transaction, member: Member, kind: EntryKind, chips: int, now: float, **date: int) -> int:
    """Pay free chips, and note the date that stops a second claim. Gives the new balance."""
    account = accounts.open_account(db, member, now)
    ledger.post(db, Posting(member.casino_id, account.id, kind, now, chips))
    accounts.change(db, account.id, **date)
    return account.balance + chips
