"""Stores a state as JSON with a format number, and reads every format that a release has written."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

import msgspec

from bot.errors import SetupError
from domain.refusal import Refusal

T = TypeVar("T")

Upgrade = Callable[[Any, int], Any]
"""Turns the plain JSON of one format into that of the next. It is also given the row's ID."""

UNNUMBERED = 0
"""The format of a state that was stored bare, with no number around it."""


class Codec(Generic[T]):
    """Writes `{"format": format, name: state}`. `upgrades` has a step from each earlier format."""

    def __init__(self, name: str, kind: type[T], format: int, upgrades: Mapping[int, Upgrade]) -> None:
        self._name, self._kind, self._format, self._upgrades = name, kind, format, upgrades

    def encode(self, state: T) -> str:
        return msgspec.json.encode({"format": self._format, self._name: state}).decode()

    def decode(self, snapshot: Any, row_id: int) -> T | None:
        """None if it is damaged. One of a later format is refused, since the release that wrote it can go on."""
        try:
            format, state = self._unwrap(snapshot)
            if format > self._format:
                raise SetupError(
                    f"{self._name.capitalize()} {row_id} was saved by a later release of Holecard, so nothing was "
                    "touched. Run that release, or restore a backup from before it."
                )
            if format == self._format:
                return msgspec.json.decode(state, type=self._kind)
            plain = msgspec.json.decode(state)
            for earlier in range(format, self._format):
                plain = self._upgrades[earlier](plain, row_id)
            return msgspec.convert(plain, self._kind)
        except (msgspec.DecodeError, Refusal, ValueError, TypeError, LookupError, AttributeError):
            return None

    def _unwrap(self, snapshot: Any) -> tuple[int, Any]:
        fields = msgspec.json.decode(snapshot, type=dict[str, msgspec.Raw])
        if "format" not in fields:
            return UNNUMBERED, snapshot
        return msgspec.json.decode(fields["format"], type=int), fields.get(self._name, b"")
