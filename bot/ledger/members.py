"""A member of a server, and what they hold."""

from typing import NamedTuple

from domain.ids import MemberId, ServerId


class Member(NamedTuple):
    guild_id: ServerId
    user_id: MemberId
    name: str


class Chips(NamedTuple):
    free: int
    staked: int
