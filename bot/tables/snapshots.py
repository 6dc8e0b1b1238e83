"""A table's state as versioned JSON."""

from typing import Any

import msgspec

from bot.errors import SetupError
from bot.tables.first_format import upgraded
from domain.ids import TableId
from domain.refusal import Refusal
from domain.table.state import Table

FORMAT = 2


class _Snapshot(msgspec.Struct):
    format: int
    table: msgspec.Raw = msgspec.Raw()


def encode(table: Table) -> str:
    return msgspec.json.encode({"format": FORMAT, "table": table}).decode()


def decode(snapshot: Any, table_id: TableId) -> Table | None:
    """None if it is damaged. One of a later format is refused, since the release that wrote it can play it on."""
    try:
        stored = msgspec.json.decode(snapshot, type=_Snapshot)
        if stored.format > FORMAT:
            raise SetupError(
                f"Table {table_id} was saved by a later release of Holecard, so nothing was touched. "
                "Run that release, or restore a backup from before it."
            )
        if stored.format == 1:
            return msgspec.convert(upgraded(msgspec.json.decode(stored.table), table_id), Table)
        return msgspec.json.decode(stored.table, type=Table)
    except (msgspec.DecodeError, Refusal, ValueError, TypeError, LookupError, AttributeError):
        return None
