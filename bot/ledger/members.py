"""A member of a server, and what they hold."""

from typing import NamedTuple

from domain.badges import Feat
from domain.ids import AccountId, CasinoId, MemberId
from domain.refusal import Refusal


class Member(NamedTuple):
    casino_id: CasinoId
    user_id: MemberId
    name: str


class Chips(NamedTuple):
    free: int
    staked: int


class Dates(NamedTuple):
    """What stops a second claim or an early bet, and so outlives an erasure. Each is 0 until it first happens."""

    break_until: int = 0
    daily_day: int = 0
    gift_day: int = 0
    top_up_at: int = 0
    challenge_day: int = 0
    break_from: int = 0
    break_days: int = 0


class Account(NamedTuple):
    id: AccountId
    name: str | None
    balance: int
    break_until: int
    daily_day: int
    gift_day: int
    gifted: int
    """On `gift_day`."""
    received_day: int
    received: int
    """In gifts, on `received_day`."""
    top_up_at: int
    challenge_day: int
    break_from: int
    break_days: int
    """With `break_from`, it mends a break that was taken while the clock was wrong."""
    streak: int
    """Of daily chips, up to `streak_day`."""
    streak_day: int
    forgiven_day: int
    """When a missed day was last forgiven."""
    challenge_bonus: int
    badge: str | None


class Party(NamedTuple):
    """Someone who would give or receive chips."""

    member: Member
    joined_at: float | None
    """None for someone who is not in the server."""


def check_present(party: Party) -> None:
    if party.joined_at is None:
        raise Refusal("{name} is not in this server.", name=party.member.name)


class BadgeChanged(NamedTuple):
    """Published when a member wears another badge, or earns one."""

    casino_id: CasinoId
    member: MemberId
    worn: str | None
    earned: Feat | None = None
