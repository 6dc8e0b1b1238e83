"""What members have shared lately, so that neither a double tap nor a pest fills a channel."""

from cachetools import TTLCache

from bot.ledger.members import Member
from bot.runtime.clock import Clock
from domain.ids import CasinoId, MemberId
from domain.refusal import Refusal

_AGAIN_AFTER_SECONDS = 600


class Shares:
    def __init__(self, clock: Clock) -> None:
        self._recent = TTLCache[tuple[CasinoId, MemberId, str], None](4096, _AGAIN_AFTER_SECONDS, clock.monotonic)

    def note(self, member: Member, what: str) -> None:
        """Raises Refusal if they shared the same thing a moment ago."""
        if (key := (member.casino_id, member.user_id, what)) in self._recent:
            raise Refusal("You shared that a moment ago.")
        self._recent[key] = None
