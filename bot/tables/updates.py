"""What the tables publish. `Tables.subscribe` delivers it, and a subscriber must not block."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.tables.changes import MessageIds
from bot.tables.session import Session
from domain.ids import InteractionId
from domain.table.events import Event


class Changed(NamedTuple):
    """A change is on the disk, or what the table should show is different for another reason."""

    session: Session
    events: Sequence[Event]
    request: InteractionId | None
    """The interaction that caused it, if one did."""


class Stalling(NamedTuple):
    """Half of a turn has gone by."""

    session: Session


class Restored(NamedTuple):
    """The table has been read back from the disk, with the messages that showed it."""

    session: Session
    messages: MessageIds


class Lost(NamedTuple):
    """The table cannot be read or played on. Its stakes have been handed back, and it is no more."""

    session: Session


class Retired(NamedTuple):
    """The table is closed, and has been forgotten. Nothing more is published about it."""

    session: Session


TableUpdate = Changed | Stalling | Restored | Lost | Retired
