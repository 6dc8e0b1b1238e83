"""Casinos in DMs and group chats, and who may begin one. A stranger must not be able to use the host's machine."""

from cachetools import LRUCache

from bot.casinos import store as casinos
from bot.db.database import Transaction
from bot.ledger.members import Member
from bot.ledger.store import accounts
from bot.runtime.runtime import Runtime
from domain.ids import CasinoId, is_chat
from domain.refusal import Refusal

CHATS_A_MEMBER = 5


class Chats:
    def __init__(self, runtime: Runtime, *, enabled: bool) -> None:
        self.enabled = enabled
        self._runtime = runtime
        self._known = LRUCache[CasinoId, None](10_000)

    async def enter(self, member: Member, *, owns_the_bot: bool) -> None:
        """Raises Refusal unless the chat has a casino, or this member may begin one now."""
        if not self.enabled:
            raise Refusal("This bot plays in servers only. Its host can turn on DMs and group chats.")
        casino_id, database = member.casino_id, self._runtime.database
        if casino_id not in self._known and not await database.read(casinos.is_known, casino_id):
            await database.read(_check_founder, member, owns_the_bot)  # so that a stranger costs no write
            await database.write(_found, member, self._runtime.clock.now())
        self._known[casino_id] = None

    def forget(self, casino_id: CasinoId) -> None:
        self._known.pop(casino_id, None)


def _check_founder(db: Transaction, member: Member, owns_the_bot: bool) -> None:
    if not owns_the_bot and all(map(is_chat, accounts.casinos_of(db, member.user_id))):
        raise Refusal("To bring the game to a chat, first play it in a server that has this bot.")


def _found(db: Transaction, member: Member, now: float) -> None:
    founder = accounts.member_hash(accounts.tombstone_key(db), accounts.EVERY_CHAT, member.user_id)
    if casinos.founded_by(db, founder) >= CHATS_A_MEMBER:
        raise Refusal("You have brought the game to {most} chats, which is the limit.", most=CHATS_A_MEMBER)
    casinos.save(db, member.casino_id, founder=founder, removed_at=int(now))
