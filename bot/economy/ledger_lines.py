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
    other_user_id: MemberId | None
    """With `other_name`, a gift's giver or receiver."""
    other_name: str | None
