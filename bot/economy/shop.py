"""The shop, and the badges that members wear."""

import asyncio
import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from cachetools import LRUCache

from bot.casinos import store as stored_casinos
from bot.casinos.casinos import Casinos
from bot.db.database import Transaction
from bot.economy.store import goods, honours
from bot.ledger.members import BadgeChanged, Member
from bot.ledger.postings import EntryKind, Posting
from bot.ledger.store import accounts, ledger, possessions
from bot.outbox import store as queue
from bot.outbox.outbox import HeldUp, Outbox
from bot.outbox.store import Pending
from bot.runtime.background import deferred
from bot.runtime.days import DAY_SECONDS
from bot.runtime.limits import RateLimit
from bot.runtime.port import Message, Undeliverable
from bot.runtime.runtime import Runtime
from domain.badges import FOR_SALE, Good, without_badges
from domain.ids import AccountId, CasinoId, InteractionId, MemberId, RoleId
from domain.refusal import Refusal

MOST_GOODS = 25
"""On sale at once, which is what a menu holds."""
_MOST_EVER = 100


class SellRole(Message, frozen=True, tag="sell role"):
    """It ends with the member having either the role or their chips back."""

    lasts_seconds = math.inf

    account_id: AccountId
    role_id: RoleId
    price: int
    season: int
    """Its chips cannot come back in a later one."""


class Belongings(NamedTuple):
    items: list[str]
    worn: str | None
    chips: int


class Shop:
    def __init__(self, runtime: Runtime, casinos: Casinos, outbox: Outbox) -> None:
        self._runtime, self._casinos, self._outbox = runtime, casinos, outbox
        self._database, self._clock = runtime.database, runtime.clock
        self._owners_goods: dict[CasinoId, dict[str, Good]] = {}
        self._worn = LRUCache[CasinoId, asyncio.Task[dict[MemberId, str]]](2000)
        self._warnings = RateLimit(
            runtime.clock, burst=1, seconds=DAY_SECONDS
        )  # a member must not make it post at will
        outbox.handles(SellRole, self._sell_role)
        self.subscribe(self._note_worn)

    def subscribe(self, subscriber: Callable[[BadgeChanged], object]) -> None:
        self._database.subscribe(BadgeChanged, lambda changes: list(map(subscriber, changes)))

    async def recover(self) -> None:
        self._owners_goods = await self._database.read(goods.load_all)

    def stock(self, casino_id: CasinoId) -> dict[str, Good]:
        """All that has ever been sold here, by item, cheapest first."""
        settings = self._casinos.settings(casino_id)
        base = max(settings.starting_chips, settings.top_up, 10)
        own = {emoji: Good(emoji, base * tenths // 10) for emoji, tenths in FOR_SALE.items()}
        return dict(sorted((own | self._owners_goods.get(casino_id, {})).items(), key=lambda pair: pair[1].price))

    def on_sale(self, casino_id: CasinoId) -> list[Good]:
        """Raises Refusal if the shop is shut."""
        if not self._casinos.settings(casino_id).shop:
            raise Refusal("The shop is closed here.")
        return [good for good in self.stock(casino_id).values() if good.price]

    def without_badges(self, casino_id: CasinoId, name: str) -> str:
        return without_badges(name, self._owners_goods.get(casino_id, ()))

    def check_room_for(self, casino_id: CasinoId, item: str) -> None:
        others = [good for good in self.stock(casino_id).values() if good.item != item]
        if sum(good.price > 0 for good in others) >= MOST_GOODS or len(others) >= _MOST_EVER:
            raise Refusal("The shop holds {most} things. Take one off sale first, with a price of 0.", most=MOST_GOODS)

    async def put_on_sale(self, casino_id: CasinoId, good: Good) -> None:
        """Or with a price of 0, take it off. Those who have it keep it."""
        if good.price:
            self.check_room_for(casino_id, good.item)

        def save(db: Transaction) -> None:
            stored_casinos.save(db, casino_id)
            goods.save(db, casino_id, good)

        await self._database.write(save)
        self._owners_goods.setdefault(casino_id, {})[good.item] = good

    async def worn(self, casino_id: CasinoId) -> Mapping[MemberId, str]:
        """Each member's badge. It is remembered, because every drawing of a table asks; and nobody's if it fails."""
        if (reading := self._worn.get(casino_id)) is None:
            reading = self._worn[casino_id] = asyncio.create_task(self._read_worn(casino_id))
        return reading.result() if reading.done() else await asyncio.shield(reading)

    async def _read_worn(self, casino_id: CasinoId) -> dict[MemberId, str]:
        with deferred(f"server={casino_id} Reading badges"):
            return await self._database.read(possessions.worn, casino_id)
        self.forget(casino_id)
        return {}

    def _note_worn(self, change: BadgeChanged) -> None:
        reading = self._worn.get(change.casino_id)
        if change.worn and reading and reading.done():
            reading.result()[change.member] = change.worn
        else:
            self.forget(change.casino_id)

    def forget(self, casino_id: CasinoId, *, purged: bool = False) -> None:
        self._worn.pop(casino_id, None)
        if purged:
            self._owners_goods.pop(casino_id, None)

    async def belongings(self, member: Member) -> Belongings:
        def read(db: Transaction) -> Belongings:
            if account := accounts.find(db, member):
                return Belongings(possessions.of(db, account.id), account.badge, account.balance)
            return Belongings([], None, accounts.chips(db, member).free)

        return await self._database.read(read)

    async def wear(self, member: Member, badge: str | None) -> None:
        def wear(db: Transaction) -> None:
            account = accounts.find(db, member)
            if account is None or (badge and (badge.isdecimal() or badge not in possessions.of(db, account.id))):
                raise Refusal("You do not have that badge.")
            possessions.wear(db, member, account.id, badge)

        await self._database.write(wear)

    async def buy(self, member: Member, item: str, price: int, interaction_id: InteractionId) -> None:
        """At the price that the member was shown. A badge is worn at once, and a role has been asked for."""
        casino_id, now, settings = member.casino_id, self._clock.now(), self._casinos.settings(member.casino_id)
        if (good := next((good for good in self.on_sale(casino_id) if good[:2] == (item, price)), None)) is None:
            raise Refusal("That is no longer on sale at that price, so nothing was bought.")
        kept = max(settings.top_up, settings.min_bet)

        def buy(db: Transaction) -> None:
            account = accounts.open_account(db, member, now)
            if not possessions.add(db, casino_id, account.id, item, now):
                raise Refusal("You have that already.")
            if 0 <= account.balance - price < kept:  # or spending everything would earn a top-up
                raise Refusal("A purchase must leave you {chips} to play with.", chips=kept)
            ledger.post(db, Posting(casino_id, account.id, EntryKind.PURCHASE, now, -price))
            if good.role_id:
                queue.add(
                    db,
                    casino_id,
                    SellRole(account.id, good.role_id, price, stored_casinos.load(db, casino_id).season),
                    now,
                )
            else:
                possessions.wear(db, member, account.id, item)

        await self._runtime.write_once(interaction_id, buy)
        if good.role_id:
            await self._outbox.flush(casino_id)

    async def _sell_role(self, pending: Pending, sale: SellRole) -> None:
        casino_id, now = pending.casino_id, self._clock.now()
        buyer = (await self._database.read(queue.members_of, [sale.account_id])).get(sale.account_id)
        if buyer is None:
            return
        role, held_up = await self._database.read(honours.role, sale.role_id), None
        try:
            if await self._runtime.chat.give_role(casino_id, buyer, role):
                return
        except Undeliverable as refused:
            held_up = HeldUp(refused.trouble, refused.about)

        def refund(db: Transaction) -> None:
            if not queue.remove(db, pending.id):
                return
            possessions.remove(db, sale.account_id, str(sale.role_id))
            if stored_casinos.load(db, casino_id).season == sale.season:
                ledger.lock(db, [sale.account_id])
                ledger.record(db, [Posting(casino_id, sale.account_id, EntryKind.RETURN, now, sale.price)])

        await self._database.write(refund)
        if held_up and self._warnings.allows(casino_id):
            await self._outbox.send(casino_id, held_up)
