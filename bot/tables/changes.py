"""One accepted command on its way to the disk."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.ids import CasinoId, ChannelId, InteractionId, TableId
from domain.table.events import Event
from domain.table.state import Table
from domain.table.transition import Balances


class Place(NamedTuple):
    table_id: TableId
    """The ID of the interaction that opened the table."""
    casino_id: CasinoId
    channel_id: ChannelId
    locale: str
    """The server's, when the table was opened."""


class MessageIds(NamedTuple):
    """Stored for whoever shows the table, so that it finds its messages after a restart."""

    table: int | None = None
    nudge: int | None = None


class TableChange(NamedTuple):
    place: Place
    version: int
    """The version that the command was put to: 0 for a new table."""
    table: Table
    events: Sequence[Event]
    at: float
    interaction_id: InteractionId | None = None


class Conflict(Exception):
    """The stored table is not the version that the change was made to."""


class Unaffordable(Exception):
    """An account cannot pay a stake that play can go on without. The command must be put again with these balances."""

    def __init__(self, balances: Balances) -> None:
        super().__init__()
        self.balances = balances


Verdict = Balances | Exception
"""Saved, with the balances that the table shows; or why not."""
