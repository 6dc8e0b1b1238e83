"""A ledger entry, as a moderator reads it."""

from typing import NamedTuple

from domain.ids import MemberId


class Line(NamedTuple):
    at: int
    kind: str
    amount: int
    note: str | None
    user_id: MemberId | None
    name: str | None
    actor_id: int | None
    actor_name: str | None
