"""What a picture shows, as plain data. Words arrive translated, and names as they were typed."""

from typing import NamedTuple

from domain.table.round_view import HandView


class Seat(NamedTuple):
    name: str
    hands: tuple[HandView, ...] = ()
    bet: int = 0
    chips: int | None = None
    """What the player holds, where that is to be shown."""
    net: int | None = None
    """The round's result, once there is one."""
    active: bool = False
    other_wagers: tuple[str, ...] = ()
    """Insurance and each side bet, in words."""


class Felt(NamedTuple):
    motto: str
    """Printed along the arc in front of the dealer."""
    dealer: HandView | None
    seats: tuple[Seat, ...]


class Place(NamedTuple):
    place: int
    name: str
    chips: int
