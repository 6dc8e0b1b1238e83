"""A table's state as versioned JSON."""

from typing import Literal

import msgspec

from domain.refusal import Refusal
from domain.table.state import Table


class _Snapshot(msgspec.Struct):
    format: Literal[1]
    table: Table


_DECODER = msgspec.json.Decoder(_Snapshot)


def encode(table: Table) -> str:
    return msgspec.json.encode(_Snapshot(1, table)).decode()


def decode(snapshot: object) -> Table | None:
    """None if it cannot be read."""
    try:
        return _DECODER.decode(snapshot).table if isinstance(snapshot, str | bytes) else None
    except (msgspec.DecodeError, UnicodeError, Refusal):
        return None
