"""Buttons and forms as types. One definition both writes an ID and reads it back.

An ID says all that its handler needs, so that it works after a restart. IDs live on in posted messages: a button may be
added, but none may change its tag or its fields.
"""

import msgspec
from msgspec.structs import astuple

_PREFIX = "hc"


class Button(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Subclass it with a `tag`. Fields are whole numbers or string enums."""

    @property
    def id(self) -> str:
        return ":".join((_PREFIX, str(self.__struct_config__.tag), *map(str, astuple(self))))


def tag_of(custom_id: str) -> str | None:
    """None for an ID that is not ours."""
    prefix, _, rest = custom_id.partition(":")
    return rest.partition(":")[0] if prefix == _PREFIX else None


def read(custom_id: str, kind: type[Button]) -> Button:
    """Raises msgspec.ValidationError if the ID does not fit."""
    return msgspec.convert(custom_id.split(":")[1:], kind, strict=False)


class Cancel(Button, frozen=True, tag="cancel"):
    """Says no to any confirmation."""
